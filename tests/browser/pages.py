"""What several of the page's tests start from or do."""

from pathlib import Path

from finca.game import Game
from finca.record import Reader


def download(page, link):
    with page.expect_download() as started:
        page.click(link)
    return Path(started.value.path()).read_bytes()


START = """finca 1
players red blue
option farmers 1
mill fig grape collector lemon grape orange lemon wild fig olive almond almond
collector 7"""


def played(*lines) -> Game:
    reader = Reader()
    for line in (*START.splitlines(), *lines):
        reader.feed(line)
    return reader.game()
