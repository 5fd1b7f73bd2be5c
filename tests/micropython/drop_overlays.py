"""Opens set-up and leaves it. Prints what is loaded and how much heap is in use along the way."""

import gc
import json
import sys

from fake_pico import Pico, formatted, recorded

from companion.link.requests import Requests

SETUP = "companion.menus.setup"


def look():
    pico.app.step()
    pico._ms += 5000
    pico.settle()
    gc.collect()
    return {"loaded": SETUP in sys.modules, "used": gc.mem_alloc()}


pico = Pico(formatted(32, False))
header = recorded(2).header
first = sys.modules[SETUP]
seen = {"open": look(), "same": sys.modules.get(SETUP) is first}
del first
pico.start(header)
seen["left"] = look()
pico.app.navigator.offer(__import__(SETUP, None, None, ["start"]).start(pico.session))
seen["again"] = look()
pico.app.press("back")
seen["back"] = look()
pico.app.navigator.offer(__import__(SETUP, None, None, ["start"]).start(pico.session))
pico.app.press("back")
Requests(pico.app).serve("begin", ["ticket"])
seen["at a push"] = SETUP in sys.modules
pico.app.navigator.offer(__import__(SETUP, None, None, ["start"]).start(pico.session))
pico.app.press("ok")
pico.app.press("back")
pico.app.press("back")
pico.app.press("ok")
seen["at the next OK"] = SETUP in sys.modules
print(json.dumps(seen))
