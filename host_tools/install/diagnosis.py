"""What `finca doctor` finds: from the running firmware, and from MicroPython's prompt."""

import dataclasses
from collections.abc import Iterator

from companion import VERSION
from companion.storage.files import CRASH_FILE

from ..device import transfer
from ..device.client import Client
from . import bundle, parts_check, survey
from .repl import Repl

OK, NOTE, FAIL = "ok", "note", "FAIL"
_LOW_FLASH = 32_000
_LOW_HEAP = 20_000  # a sound Pico W, which has the least, stays well above it in any menu
_MAX_CRASH = 4096
_NAMES_SHOWN = 4
_REFLASH = "run `finca flash`, which keeps games and settings"
_WARNINGS = {
    "unsaved": (
        FAIL,
        "game",
        "not saved: keep the power on and run `finca pull`, then make room on the flash",
    ),
    "damaged": (
        NOTE,
        "game",
        "its save was damaged, and it goes on from the last sound line: check it, then Catch up",
    ),
    "set_aside": (
        FAIL,
        "game",
        "it keeps failing and is set aside: keep it with `finca pull`, then replug the Pico",
    ),
    "newer_game": (FAIL, "game", "saved by a newer firmware: update finca, then `finca flash`"),
    "settings": (
        FAIL,
        "settings",
        "some cannot work and have their defaults: set them again with `finca config`",
    ),
    "newer_settings": (FAIL, "settings", "from a newer firmware: update finca, then `finca flash`"),
}


@dataclasses.dataclass(frozen=True)
class Finding:
    """Unless the verdict is OK, `text` ends with the remedy. `quoted` is the device's own text."""

    verdict: str
    subject: str
    text: str
    quoted: str = ""


def of_firmware(client: Client, facts: dict[str, str], warnings: list[str]) -> Iterator[Finding]:
    if client.version == VERSION:
        yield Finding(OK, "firmware", f"{client.version}, running")
    else:
        yield Finding(NOTE, "firmware", f"{client.version}, and finca is {VERSION}: {_REFLASH}")
    yield from (Finding(*found) for found in parts_check.describe(client.pairs("settings"), facts))
    if facts.get("flash", "").isdecimal():
        yield _flash(int(facts["flash"]))
    if facts.get("heap", "").isdecimal():
        remedy = f"replug the Pico; if it stays low, {_REFLASH}"
        yield _room("heap", int(facts["heap"]), _LOW_HEAP, remedy)
    for name in warnings:
        if name in _WARNINGS:
            lines = transfer.settings_left_out(client) if name == "settings" else []
            yield Finding(*_WARNINGS[name], "\n".join(lines))
    yield crash(transfer.last_crash(client), "crashed" in warnings)


def of_files(found: survey.Survey, files: dict[str, bytes]) -> Finding:
    plan = survey.plan(found, files)
    if not (plan.copies or plan.stale):
        return Finding(OK, "files", f"all {len(files)} are as this finca installs them")
    if found.half_installed:
        return Finding(FAIL, "files", "an install was cut short: run `finca flash` again")
    if not found.listed and len(plan.copies) == len(files):
        return Finding(FAIL, "files", "the companion is not installed: run `finca flash`")
    # Against the board's own list, so that a sound older version is not called damaged.
    listed = found.listed or bundle.listed(files[bundle.MANIFEST])
    faults = {
        "missing": [path for path in listed if path not in found.digests],
        "changed": [p for p in listed if found.digests.get(p, listed[p]) != listed[p]],
        "stale": [p for p in plan.stale if p not in listed and found.digests[p]],
    }
    told = "; ".join(f"{kind}: {_some(paths)}" for kind, paths in faults.items() if paths)
    if told:
        return Finding(FAIL, "files", f"{told}: {_REFLASH}")
    return Finding(NOTE, "files", f"whole, but from another build than this finca: {_REFLASH}")


def of_stopped(repl: Repl, found: survey.Survey) -> Iterator[Finding]:
    """What the firmware would have told, had it answered."""
    yield _flash(found.block * found.free_blocks)
    report = repl.call("read", CRASH_FILE, _MAX_CRASH) if CRASH_FILE in found.names else b""
    yield crash(report.decode(errors="replace"), recent=False)


def crash(report: str, recent: bool) -> Finding:
    if recent:
        text = "the firmware has restarted after this: pass it on with `finca pull`, and replug the Pico"
        return Finding(FAIL, "crash", text, report)
    if report:
        return Finding(NOTE, "crash", "the last one on record: pass it on if it recurs", report)
    return Finding(OK, "crash", "none on record")


def _flash(free: int) -> Finding:
    remedy = "remove files of your own from it; old games make room by themselves"
    return _room("flash", free, _LOW_FLASH, remedy)


def _room(subject: str, free: int, least: int, remedy: str) -> Finding:
    text = f"{free // 1000:,} kB free"
    if free < least:
        return Finding(FAIL, subject, f"only {text}: {remedy}")
    return Finding(OK, subject, text)


def _some(paths: list[str]) -> str:
    more = f" and {len(paths) - _NAMES_SHOWN} more" if len(paths) > _NAMES_SHOWN else ""
    return ", ".join(sorted(paths)[:_NAMES_SHOWN]) + more
