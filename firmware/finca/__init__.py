"""The rules and notation of Finca. No I/O and no clock: the same files run on the Pico and the host."""

import sys

if sys.implementation.name != "micropython":
    from .aliases import install

    install(__name__)
