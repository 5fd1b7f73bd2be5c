"""One serial line: tells a host's frames from a person's typing, and reports each new action."""

from finca.errors import Malformed, Refusal

from ..text.words import printable
from ..ticks import since
from . import frames
from .lines import OUTBOX, Lines
from .requests import Requests

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..app import App
    from ..hardware import Wire

_HOST_GONE_MS = 10_000
_DEBRIS_MS = 300


class Link:
    def __init__(self, app: "App", wire: "Wire") -> None:
        self._app = app
        self._lines = Lines(wire)
        self._requests = Requests(app)
        self._heard: int | None = None
        self._viewed = 0
        self._host = False
        self._person = False
        self._broken_at: int | None = None
        self._answered = (b"", b"")
        # A host's request or a typed line that the main loop is carrying out. The next step answers it.
        self._asking: list[str] | None = None
        self._typed: object = ""
        self._told = self._position()
        self._view = 0

    def is_watching(self) -> bool:
        """Whether a host shows the prompt, and so stands in for the screen."""
        return self._host and self._requests.watching

    def step(self, now: int) -> bool:
        """Serve at most one line, so that the buttons never wait. Return whether there was work."""
        lines = self._lines
        # While answers are going out the next line waits, or a pasted list would overrun them.
        sending = lines.queued and lines.flush()
        waiting = sending or self._typed
        line = self._answered[0] if self._asking else None if waiting else lines.receive(now)
        if self._typed:
            self._answer_typed()
        elif line:
            # Served from here, since a request's work is the deepest that the C stack has to hold.
            fields = self._asking or self._sort(line, now)
            if fields:
                self._answered = (line, b"")
                try:
                    if self._asking:
                        self._asking = None
                        if self._app.refusal:
                            raise self._app.refusal
                        verb, rest = "status" if fields[1] == "do" else "view", fields[:0]
                    else:
                        verb, rest = fields[1], fields[2:]
                        self._app.asked = self._requests.wish(verb, rest)
                        if self._app.asked:
                            self._asking = fields
                            return True
                    reply = ["ok"] + self._requests.serve(verb, rest)
                except Refusal as refusal:
                    reply = ["no", refusal.code, self._reason(refusal)]
                self._answered = (line, frames.encode(frames.FROM_DEVICE, [fields[0][:16]] + reply))
                lines.send(self._answered[1])
        elif self._heard is not None and since(now, self._heard) > _HOST_GONE_MS:
            self._host, self._heard = False, None
            self._requests.forget()
        if (self._host or self._person) and not self._app.session.unwritten:
            self._report()
        return bool(sending or (lines.queued and lines.flush()) or lines.busy)

    def _sort(self, line: bytes, now: int) -> list[str] | None:
        """The fields of a host's new request. Any other line is dealt with here."""
        if line.startswith(b"[") or line.endswith(b"]") or line.startswith(frames.FROM_DEVICE):
            return None  # an echo of the device's own output
        broken_at = None if self._lines.cleared else self._broken_at
        self._lines.cleared, self._broken_at = False, None
        if not (self._host or self._person):
            self._told = self._position()  # nobody was there to be told
        fields = frames.decode(frames.FROM_HOST, line)
        if fields and len(fields) > 1:
            self._hear_host(fields[1], now)
            if line != self._answered[0]:
                return fields
            # A request sent twice gets its first answer again, and is not carried out again.
            self._lines.send(self._answered[1])
            return None
        if line.startswith(frames.FROM_HOST) and line.count(b"|") > 1:
            self._broken_at = now
        try:
            # Just after a frame's head, a line is a piece of it, however much it looks like an action.
            if b"|" in line or (broken_at is not None and since(now, broken_at) <= _DEBRIS_MS):
                raise Malformed("garbled")
            from . import console  # only now, to spare the heap

            self._say(console.answer(self._app, line, later=True))
            self._typed = self._app.asked
            if not self._typed:
                self._host, self._person = False, True
        except Refusal as refusal:
            # A modem's probe or noise ends up here, and does not count as the host having left.
            self._say(["refused: " + self._reason(refusal)])
        return None

    def _answer_typed(self) -> None:
        from . import console

        typed, self._typed = self._typed, ""
        if self._app.refusal:
            self._say(["refused: " + self._reason(self._app.refusal)])
            return
        if isinstance(typed, str):
            self._say(console.screen(self._app))
        self._host, self._person = False, True

    def _hear_host(self, verb: str, now: int) -> None:
        self._host, self._person, self._heard = True, False, now
        if verb in ("view", "press"):
            self._viewed = now
        elif since(now, self._viewed) > _HOST_GONE_MS:
            self._requests.watching = False

    def _reason(self, refusal: Refusal) -> str:
        words = self._app.session.words
        return words.spell_icons(words.refusal(refusal))

    def _position(self) -> tuple[str, int]:
        session = self._app.session
        return session.game_id(), session.game.count if session.game else 0

    def _report(self) -> None:
        app = self._app
        position = self._position()
        if position != self._told:
            if self._lines.queued < OUTBOX // 2:
                self._tell(*position)
            self._told = position
        if self._view != app.view_number and self.is_watching():
            self._view = app.view_number
            self._event(["view", str(self._view)])

    def _tell(self, game_id: str, count: int) -> None:
        if game_id != self._told[0]:
            if self._host:
                self._event(["game", game_id])
            else:
                self._say(["new game " + game_id])
            return
        game = self._app.session.playing()
        for number in range(self._told[1] + 1, count + 1):
            line = game.lines[number - 1]
            if self._host:
                digest = game.digest() if number == count else ""
                self._event(["act", game_id, str(number), line, digest])
            else:
                from . import console

                self._say(console.news(self._app, number, line))

    def _event(self, fields: list[str]) -> None:
        self._lines.send(frames.encode(frames.FROM_DEVICE, [frames.EVENT] + fields))

    def _say(self, lines: list[str]) -> None:
        # The brackets keep any echo, even of half a line, from reading as a command.
        for line in lines:
            self._lines.send(b"[" + printable(line).encode() + b"]\r\n")
