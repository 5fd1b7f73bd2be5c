import json
from pathlib import Path


def test_a_flow_stays_loaded_while_it_is_open_and_its_heap_is_freed_after(micropython):
    seen = json.loads(micropython(Path(__file__).parent.parent / "micropython/drop_overlays.py"))
    assert seen["same"]
    loaded = [seen[step]["loaded"] for step in ("open", "left", "again", "back")]
    assert loaded == [True, False, True, False]
    assert seen["again"]["used"] - seen["back"]["used"] > 4000
    # These do not wait for a rest.
    assert not seen["at a push"] and not seen["at the next OK"]
