"""Where released names are now. finca/aliases.py says how to read this table."""

MOVED = {
    "finca.choices": "finca.retired",
    "finca.tokens": "finca.lexer",
}
