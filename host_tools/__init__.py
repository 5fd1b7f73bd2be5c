"""The `finca` command and all that it needs on a computer."""

from finca.aliases import install

install(__name__)
