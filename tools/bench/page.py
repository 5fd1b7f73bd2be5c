"""The time from the device's action to the page, on loopback."""

import statistics
import time

from host_tools.device.client import connect

from .. import browser
from ..presses import p95

_TURN_S = 0.3
# Notes the time at which the page has drawn each action. Browser and Python read the same clock.
_WATCH = """() => {
  window.drawn = {};
  const note = () => (drawn[document.body.dataset.count] ??= Date.now());
  new MutationObserver(note).observe(document.body, { attributeFilter: ["data-count"] });
}"""


def measure() -> dict[str, float]:
    """Milliseconds over a whole game, each from just before the device is asked to play an action.

    So the device's own work and its save are counted too, and the browser's painting is not.
    """
    game = browser.sample(4)
    asked = []
    with browser.chromium() as chromium, browser.simulator() as (device, url):
        browser.load(device, browser.sample(4, 0))
        page = browser.open_page(chromium)
        page.goto(url)
        page.wait_for_selector(".target")
        page.evaluate(_WATCH)
        with connect(device.url) as client:
            game_id = client.request("status", least=1)[0]
            for count in range(game.count):
                asked.append(1000 * time.time())
                client.request("do", game_id, count, game.lines[count])
                time.sleep(_TURN_S)
                browser.wait_for_count(page, count + 1)
        drawn = page.evaluate("drawn")
    delays = [drawn[str(count)] - at for count, at in enumerate(asked, 1)]
    return {
        "actions": len(delays),
        "action_to_page_median_ms": statistics.median(delays),
        "action_to_page_p95_ms": p95(delays),
        "action_to_page_worst_ms": max(delays),
    }
