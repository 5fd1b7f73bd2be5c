"""Runs each target under Atheris for a while. An input that fails is kept in tests/fixtures/fuzz."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import atheris

FOUND = Path(__file__).parents[2] / "tests" / "fixtures" / "fuzz"
NAMES = ("record", "settings", "device", "host")
_GUIDED_BY = ["finca", "companion", "host_tools"]
_DRAWING = [
    f"companion.{name}"
    for name in ("screen.raster", "screen.display", "ring.leds", "ring.scenes", "text.phrasebook")
]


def fuzz(name: str, seconds: int, seed: int, corpus: Path) -> None:
    """Does not return: libFuzzer ends the process."""
    os.fsync = lambda fd: None  # the flash is scratch, and waiting for the disk is slow
    with atheris.instrument_imports(include=_GUIDED_BY, exclude=_DRAWING):
        from .targets import TARGETS, WORDS

    target, first_inputs = TARGETS[name]
    for number, data in enumerate(first_inputs()):
        (corpus / str(number)).write_bytes(data)
    words = corpus / ".words"
    words.write_text("".join(f'"{word}"\n' for word in WORDS))
    FOUND.mkdir(exist_ok=True)
    flags = {"max_total_time": seconds, "seed": seed, "dict": words, "max_len": 3000, "timeout": 30}
    flags |= {"artifact_prefix": FOUND / f"{name}-", "print_final_stats": 1}
    atheris.Setup([name, str(corpus), *[f"-{key}={value}" for key, value in flags.items()]], target)
    atheris.Fuzz()


def main() -> int:
    parser = argparse.ArgumentParser("make fuzz ARGS=", description=__doc__)
    parser.add_argument("--target", choices=NAMES, action="append", help="default: all")
    parser.add_argument("--seconds", type=int, default=60, help="for each target")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--corpus", type=Path, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.corpus:
        fuzz(args.target[0], args.seconds, args.seed, args.corpus)
    failed = False
    for name in args.target or NAMES:
        with tempfile.TemporaryDirectory() as corpus:
            options = [f"--target={name}", f"--seconds={args.seconds}", f"--seed={args.seed}"]
            command = [sys.executable, "-m", "tools.fuzz", *options, f"--corpus={corpus}"]
            done = subprocess.run(
                command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
            )
        if done.returncode:
            failed = True
            print("\n".join(done.stdout.splitlines()[-40:]))
        runs = re.search(r"number_of_executed_units: (\d+)", done.stdout)
        verdict = "FAILED" if done.returncode else "nothing found"
        print(f"{name}: {runs[1] if runs else 0} inputs, {verdict}", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
