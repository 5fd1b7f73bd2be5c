"""Which format of the record a line needs. A record claims no later format than its lines do."""

FORMAT = 2

# How the lines begin, as the companion writes them, that format 1 lacks.
_FORMAT_2 = ("mode island", "computer ", "set drought ", "set left ", "set scores ", "mend ")


def format_of(line: str) -> int:
    for start in _FORMAT_2:
        if line.startswith(start):
            return 2
    return 1
