"""The kit for making a game: its scaffold, and every check that a game should pass."""

from .checking import assert_conforms

__all__ = ["assert_conforms"]
