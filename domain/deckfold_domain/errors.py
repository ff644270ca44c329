"""The error for input that cannot be used."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(Exception):
    """Somebody's mistake, not ours. The message says where, what, and what to do next."""


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A hint that names the closest known name, or lists them if they are few."""
    names = list(known)
    if close := get_close_matches(name[:200], names, n=1):
        return f"Did you mean {close[0]!r}?"
    return f"Choose from: {', '.join(names)}." if 0 < len(names) <= 12 else ""
