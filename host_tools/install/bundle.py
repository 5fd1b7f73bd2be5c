"""The Pico's files, with the Python compiled by mpy-cross."""

import hashlib
import re
import subprocess
import tempfile
from pathlib import Path

import mpy_cross

import companion
import finca
from companion.text import phrasebook

from .. import resources
from ..errors import Failure

PACKAGES = ("board", "companion", "finca")
SCRIPTS = ("boot.py", "main.py")
# Lists every other file with its digest, so that a later version can tell its own from the user's.
MANIFEST = "installed.txt"
OLDEST_MICROPYTHON = (1, 25)
# Bytecode version 6 is what MicroPython loads from 1.19 on; none of it is native code.
MPY_VERSION = 6
_LANGUAGES = "companion/text/lang"
_HOST_ONLY = (
    "companion/hardware.py",
    "finca/aliases.py",
    *(f"{package}/{name}.py" for package in PACKAGES for name in ("moved", "retired")),
)


def files() -> dict[str, bytes]:
    """Each file's content, by its path on the Pico."""
    folders = {
        "board": resources.pico_only() / "board",
        "companion": Path(companion.__file__).parent,
        "finca": Path(finca.__file__).parent,
    }
    bundle = {}
    for package, folder in folders.items():
        for source in sorted(folder.rglob("*")):
            name = f"{package}/{source.relative_to(folder).as_posix()}"
            if source.name.startswith("."):
                continue
            if source.suffix == ".py" and name not in _HOST_ONLY:
                bundle[name.removesuffix(".py") + ".mpy"] = _compile(source, name)
    for language in phrasebook.languages():
        texts = bundle[f"{_LANGUAGES}/{language}.txt"] = phrasebook.for_device(language)
        bundle[f"{_LANGUAGES}/{language}.idx"] = phrasebook.index(texts)
    bundle |= {name: (resources.pico_only() / name).read_bytes() for name in SCRIPTS}
    listing = "".join(f"{digest(data)} {name}\n" for name, data in sorted(bundle.items()))
    return bundle | {MANIFEST: listing.encode()}


def digest(data: bytes) -> str:
    """The Pico computes the same, in install/agent.py."""
    return hashlib.sha256(data).hexdigest()[:16]


def listed(manifest: bytes) -> dict[str, str]:
    """The digest of each file that a manifest names."""
    rows = re.findall(r"^([0-9a-f]{16}) (\S+)", manifest.decode(errors="replace"), re.MULTILINE)
    return {name: checksum for checksum, name in rows}


def source_of(name: str) -> str:
    """The file that MicroPython would import in place of this compiled one, if it were there."""
    return re.sub(r"\.mpy$", ".py", name)


def _compile(source: Path, name: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        target = Path(folder) / "out.mpy"
        command = [mpy_cross.mpy_cross, "-s", name, "-o", str(target), str(source)]
        try:
            done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        except OSError as error:
            raise Failure(
                f"cannot run mpy-cross ({error.strerror}): pip install --force-reinstall mpy-cross"
            ) from None
        if done.returncode:
            raise Failure(f"mpy-cross cannot compile {name}: {' '.join(done.stderr.split())}")
        data = target.read_bytes()
    if data[1] != MPY_VERSION:
        raise Failure(f"this mpy-cross writes bytecode {data[1]}: install mpy-cross 1.25 to 1.29")
    return data
