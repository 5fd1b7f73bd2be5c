"""Seeded chance that is the same on every Python, which `random` is not."""

_WORD = 0xFFFFFFFF


class Lot:
    def __init__(self, seed: int) -> None:
        self.state = seed & _WORD

    def below(self, limit: int) -> int:
        """A number from 0 up to the limit, which is left out."""
        mixed = self.state = (self.state + 0x9E3779B9) & _WORD
        for _ in range(2):
            mixed = ((mixed ^ mixed >> 16) * 0x45D9F3B) & _WORD
        return (mixed ^ mixed >> 16) % limit
