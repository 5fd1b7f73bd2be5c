"""The computer player. It sees what a player sees, and delivers only to revealed tiles."""

from ..header import LEVELS
from .levels import choose, think

__all__ = ["LEVELS", "choose", "think"]
