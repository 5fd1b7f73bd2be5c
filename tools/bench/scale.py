"""How the host's time and memory grow with the length of a game and the size of the history."""

import os
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

from host_tools import records
from host_tools.device import transfer
from host_tools.device.replica import Mirror
from host_tools.history.archive import Archive

from ..autoplay import long_game, random_game
from ..rig import Rig

USUAL_ACTIONS = 150
HISTORY_SIZES = (100, 1000)
_REPEATS = 3


def measure() -> dict[str, float]:
    """Keys end in their unit. `_ms` is this process's CPU time; `_kb` is Python's peak allocation."""
    figures: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for actions in (USUAL_ACTIONS, 10 * USUAL_ACTIONS):
            figures |= _game(actions, Path(scratch, f"flash-{actions}"))
        for games in HISTORY_SIZES:
            figures |= _history(games, Path(scratch, "history"))
    return figures


def _game(actions: int, flash: Path) -> dict[str, float]:
    """The link's figures count both its ends, on the in-memory cable."""
    game = long_game(1, actions)
    data, client = game.record().encode(), Rig(flash).client()
    return (
        _cost(f"replay_{actions}_actions", lambda: records.parse_record(data))
        | _cost(f"push_{actions}_actions", lambda: transfer.push(client, game))
        | _cost(f"catch_up_{actions}_actions", lambda: Mirror().sync(client))
    )


def _history(games: int, folder: Path) -> dict[str, float]:
    """A first listing replays every file. A later one, in a new process too, reads the index."""
    folder.mkdir(exist_ok=True)
    for seed in range(len(list(folder.glob("*.finca"))), games):
        (folder / f"{seed}.finca").write_text(random_game(seed).record(), encoding="utf-8")
    for path in folder.iterdir():
        os.utime(path)

    def listing() -> None:
        if len(Archive(folder).listing().entries) != games:
            raise RuntimeError("the history has lost a game")

    first = {f"first_history_{games}_games_ms": _cpu_ms(listing)}
    return first | _cost(f"history_{games}_games", listing)


def _cost(name: str, work: Callable[[], object]) -> dict[str, float]:
    ms = min(_cpu_ms(work) for _ in range(_REPEATS))
    tracemalloc.start()
    try:
        work()
        return {f"{name}_ms": ms, f"{name}_kb": tracemalloc.get_traced_memory()[1] / 1000}
    finally:
        tracemalloc.stop()


def _cpu_ms(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return 1000 * (time.process_time() - began)
