"""Released names that the firmware has no more use for. Only CPython reads this file: see moved.py."""

from operator import attrgetter

from . import supervisor

shelf = property(attrgetter("saved_games"))
# An App made without `connect` serves its hardware's wires, as the first release's did.
own_links = staticmethod(supervisor.connect)
