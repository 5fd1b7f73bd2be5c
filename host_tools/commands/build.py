"""write the Pico's files into a folder, compiled"""

import argparse
from pathlib import Path

from ..errors import Failure
from ..files import write_atomically
from ..install import bundle
from ..wording import safe


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        metavar="DIR",
        type=Path,
        help="made if need be; your own files in it are left alone",
    )


def run(args: argparse.Namespace) -> None:
    folder: Path = args.folder
    if folder.exists() and not folder.is_dir():
        raise Failure(f"{folder} is a file: name a folder")
    files = bundle.files()
    earlier = _earlier_build(folder)
    for name in files:
        for taken in {name, bundle.source_of(name)} - earlier:
            path = folder / taken
            if path.exists() and not (path.is_file() and path.read_bytes() == files.get(taken)):
                raise Failure(f"{path} is not from finca build: move it, or name an empty folder")
    for name in earlier - files.keys():
        (folder / name).unlink()
    for name, data in files.items():
        write_atomically(folder / name, data)
    size = sum(map(len, files.values()))
    print(safe(f"Wrote {len(files)} files, {size // 1000} kB, to {folder}"))


def _earlier_build(folder: Path) -> set[str]:
    """The files that a build left here and that nobody has changed since."""
    manifest = folder / bundle.MANIFEST
    listed = bundle.listed(manifest.read_bytes()) if manifest.is_file() else {}
    paths = [folder / name for name in bundle.SCRIPTS]
    paths += [path for package in bundle.PACKAGES for path in (folder / package).rglob("*")]
    found = {path.relative_to(folder).as_posix(): path for path in paths if path.is_file()}
    return ({bundle.MANIFEST} if listed else set()) | {
        name for name, path in found.items() if listed.get(name) == bundle.digest(path.read_bytes())
    }
