"""Chooses the ring's scene from moment to moment, and sends each frame that differs from the last."""

from finca.state import OVER, State

from .menus.navigator import Navigator
from .ring import scenes
from .ring.colours import HUES, RED, SOFT
from .ring.leds import Leds
from .session import Session
from .ticks import since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .hardware import Scene

TICK_MS = 100
_IDLE_TICKS = 80
_WARN_EVERY = 50


class Animator:
    def __init__(self, session: Session, navigator: Navigator) -> None:
        self._session = session
        self._navigator = navigator
        self._settings: dict[str, str] = {}
        self._trial: dict[str, str] | None = None
        self._leds = Leds(session.settings)
        self._scene: "Scene" = scenes.refusal
        self._idle: "Scene | None" = None
        self._began = 0
        self._tick = -1
        self._shown = b""
        self._flash: "tuple[int, Scene] | None" = None

    def restart(self, now: int) -> None:
        """The menu or the game has changed: show it at once."""
        navigator = self._navigator
        menu = navigator.menu()
        trial = menu.trial()
        if self._settings is not self._session.settings or trial != self._trial:
            self._settings, self._trial = self._session.settings, trial
            tried = dict(self._settings)
            tried.update(trial or {})
            self._leds = Leds(tried)
            self._shown = b""
        self._scene = scenes.filling if navigator.holding else menu.scene(menu.option())
        self._flash, navigator.flash = navigator.flash, None
        self._idle = None
        self._began, self._tick = now, -1
        self.step(now)

    def step(self, now: int) -> bool:
        tick = since(now, self._began) // TICK_MS
        if tick == self._tick:
            return False
        self._tick = tick
        frame = self._frame(tick)
        # Sent again once a second even if unchanged, to repair a glitch or a replugged ring.
        if frame != self._shown or tick % 10 == 0:
            self._shown = frame
            self._session.hardware.light(frame)
        return True

    def _frame(self, tick: int) -> bytes:
        menu, game = self._navigator.menu(), self._session.game
        single = menu.single_led(tick)
        if single:
            return self._leds.single(*single)
        paints = self._paints(tick, game.state if game else None)
        if game is None or game.state.phase == OVER or not menu.shows_turn:
            return self._leds.frame(paints)
        # The turn mark winks. Where it has to borrow a slot's only LED, it is mostly away.
        winking = tick % 12 > 9
        if winking != (self._leds.each == 1):
            return self._leds.frame(paints)
        colour = game.state.colour()
        return self._leds.frame(paints, scenes.home_slot(colour), HUES[colour] + SOFT)

    def _paints(self, tick: int, state: State | None) -> list[int]:
        if self._flash:
            if tick < self._flash[0]:
                return self._flash[1](tick)
            self._flash = None
        if tick % _WARN_EVERY in (20, 22) and "unsaved" in self._session.warnings:
            return [RED + SOFT] * 12
        if tick < _IDLE_TICKS or state is None or not self._navigator.at_rest():
            return self._scene(tick)
        if self._idle is None:
            parts = [(50, scenes.crowds(state)), (40, self._scene)]
            if state.collector:
                parts += [(30, scenes.island(state)), (40, self._scene)]
            self._idle = scenes.sequence(parts)
        return self._idle(tick - _IDLE_TICKS)
