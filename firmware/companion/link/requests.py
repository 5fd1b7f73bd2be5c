"""What a host can ask for. docs/protocol.md describes each request."""

from binascii import crc32, hexlify

from finca.actions import Action
from finca.errors import Illegal, Malformed
from finca.formats import FORMAT
from finca.game import Game
from finca.lexer import number, one_of
from finca.notation import parse
from finca.pieces import COLOURS

from .. import VERSION
from ..app import LOOK, App
from ..input.keys import CONTACTS
from ..menus.navigator import PRESSES
from ..storage.files import CRASH_FILE, SETTINGS_FILE
from . import frames

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .uploads import Push, Trial

_REPLY_LINES = 8
_REPLY_BYTES = 300
_CHUNK = 192
_NAMES_A_PAGE = 16
_CHANGING = ("do", "name", "press", "commit", "configure")

# The least and the most fields that each request takes.
_FIELDS = {
    "hello": (0, 0),
    "status": (0, 0),
    "header": (1, 1),
    "read": (2, 2),
    "do": (3, 3),
    "propose": (3, 3),
    "name": (3, 3),
    "view": (0, 0),
    "press": (2, 2),
    "begin": (1, 1),
    "add": (3, 18),
    "commit": (3, 3),
    "check": (3, 3),
    "games": (1, 1),
    "fetch": (2, 2),
    "settings": (0, 0),
    "configure": (2, 200),
    "facts": (0, 0),
}


def header_sum(game: Game) -> str:
    return "%08x" % crc32("\n".join(game.header_lines()).encode())


class Requests:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._session = app.session
        self._push: "Push | None" = None
        self._trial: "Trial | None" = None
        self.watching = False

    def serve(self, verb: str, fields: list[str]) -> list[str]:
        if verb not in _FIELDS or not _FIELDS[verb][0] <= len(fields) <= _FIELDS[verb][1]:
            raise Malformed("request", verb[:16])
        try:
            reply: list[str] = getattr(self, "_" + verb)(*fields)
        except OSError:
            self.forget()
            raise Illegal("flash")
        except MemoryError:
            if verb in _CHANGING:
                raise  # the game may be half changed, which only a restart mends
            self.forget()
            raise Illegal("memory")
        return reply

    def wish(self, verb: str, fields: list[str]) -> "Action | str":
        """What the main loop is to do for a request, if anything: see `App.asked`."""
        if verb == "do" and len(fields) == 3:
            return self._action(*fields)
        if verb == "press" and len(fields) == 2:
            return self._button(*fields)
        return LOOK if verb == "view" and not fields else ""

    def forget(self) -> None:
        """Drop what a host that has gone left half done."""
        for upload in (self._push, self._trial):
            if upload:
                upload.drop()
        self._push = self._trial = None
        self.watching = False

    def _game(self, game_id: str) -> Game:
        game = self._session.playing()
        if game_id != self._session.game_id():
            raise Illegal("stale")
        return game

    def _hello(self) -> list[str]:
        return [frames.PRODUCT, VERSION, str(frames.PROTOCOL), str(FORMAT)]

    def _status(self) -> list[str]:
        session, game = self._session, self._session.game
        position = ["", "0", "", ""]
        if game:
            position = [session.game_id(), str(game.count), game.digest(), header_sum(game)]
        return position + [" ".join(sorted(session.warnings)), str(self._app.settings_number)]

    def _header(self, game_id: str) -> list[str]:
        return self._game(game_id).header_lines()

    def _read(self, game_id: str, after: str) -> list[str]:
        game = self._game(game_id)
        lines: list[str] = []
        size = 0
        for index in range(number(after, 0, game.count), game.count):
            if len(lines) == _REPLY_LINES or size > _REPLY_BYTES:
                break
            lines.append(game.lines[index])
            size += len(lines[-1])
        return lines

    def _action(self, game_id: str, count: str, line: str) -> Action:
        if count != str(self._game(game_id).count):
            raise Illegal("stale")
        return parse(line)

    def _do(self, game_id: str, count: str, line: str) -> list[str]:
        self._app.play(self._action(game_id, count, line))
        return self._status()

    def _propose(self, game_id: str, count: str, line: str) -> list[str]:
        if count != str(self._game(game_id).count):
            raise Illegal("stale")
        from ..menus import seat

        return list(seat.propose(self._session, line))

    def _name(self, game_id: str, colour: str, name: str) -> list[str]:
        self._game(game_id)
        self._session.rename(one_of(colour, COLOURS), name)
        self._session.save()
        self._app.redraw()
        return self._status()

    def _view(self) -> list[str]:
        self.watching = True
        self._app.check_display()
        prompt = self._app.prompt()
        return [str(self._app.view_number), str(prompt.cursor)] + prompt.rows

    def _button(self, view_number: str, button: str) -> str:
        if view_number != str(self._app.view_number):
            raise Illegal("stale")
        return one_of(button, PRESSES)

    def _press(self, view_number: str, button: str) -> list[str]:
        self._app.press(self._button(view_number, button))
        return self._view()

    def _begin(self, ticket: str) -> list[str]:
        self._app.make_room()
        from .uploads import Push  # only now, to spare the heap

        if self._push:
            self._push.drop()
        self._push = Push(self._session, ticket)
        return []

    def _add(self, ticket: str, after: str, *lines: str) -> list[str]:
        push = self._take_push(ticket)
        try:
            push.add(after, lines)
        except Exception:
            push.drop()
            raise
        self._push = push
        return []

    def _commit(self, ticket: str, count: str, digest: str) -> list[str]:
        push = self._take_push(ticket)
        try:
            push.commit(count, digest)
        finally:
            push.drop()  # only what is still aside
        self._app.game_changed()
        return self._status()

    def _take_push(self, ticket: str) -> "Push":
        """A push goes on only if it is put back, so any refusal ends it."""
        push = self._push
        if push is None or push.ticket != ticket:
            raise Illegal("stale")
        self._push = None
        return push

    def _check(self, ticket: str, after: str, line: str) -> list[str]:
        if after == "0":
            self._app.make_room()
            from .uploads import Trial

            if self._trial:
                self._trial.drop()
            self._trial = Trial(self._session, ticket)
        if self._trial is None or self._trial.ticket != ticket:
            raise Illegal("stale")
        if not line:
            trial, self._trial = self._trial, None
            return [trial.finish()]
        self._trial.add(after, (line,))
        return []

    def _games(self, after: str) -> list[str]:
        return [name for name in self._session.saved_games.names() if name > after][:_NAMES_A_PAGE]

    def _fetch(self, name: str, offset: str) -> list[str]:
        if not offset.isdigit() or len(offset) > 8 or offset.strip("0123456789"):
            raise Malformed("request", "fetch")
        at_root = name in (CRASH_FILE, SETTINGS_FILE)
        folder = self._session.folder if at_root else self._session.saved_games.folder
        try:
            if name.strip("0123456789abcdef-.logn") and not at_root or ".." in name:
                raise OSError
            return [hexlify(folder.read(name, int(offset), _CHUNK)).decode()]
        except OSError:
            raise Illegal("no_file")

    def _settings(self) -> list[str]:
        from ..storage.settings import TABLE

        values = self._session.settings
        return [text for row in TABLE for text in (row[0], values[row[0]])]

    def _configure(self, *pairs: str) -> list[str]:
        if len(pairs) % 2:
            raise Malformed("request", "configure")
        self._session.configure({pairs[i]: pairs[i + 1] for i in range(0, len(pairs), 2)})
        self._app.take_up_settings()
        return self._settings()

    def _facts(self) -> list[str]:
        facts = self._session.hardware.facts()
        facts["screen"] = "yes" if self._app.display.present else "no"
        facts["stuck"] = " ".join([CONTACTS[button] for button in sorted(self._app.keys.stuck)])
        return [text for key in sorted(facts) for text in (key, facts[key])]
