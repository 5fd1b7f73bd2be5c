"""The serial line, for a host's programs and for a person at a terminal."""
