"""Why a call failed, in terms that any transport can carry."""

from typing import Literal

from deckfold_domain.errors import InputError

Code = Literal[
    "INVALID_ARGUMENT",
    "NOT_FOUND",
    "ALREADY_EXISTS",
    "PERMISSION_DENIED",
    "UNAUTHENTICATED",
    "RESOURCE_EXHAUSTED",
    "FAILED_PRECONDITION",
    "OUT_OF_RANGE",
    "UNAVAILABLE",
    "INTERNAL",
]


class Problem(InputError):
    """A standard status code, a stable reason for programs, and a message for people."""

    def __init__(self, code: Code, reason: str, message: str) -> None:
        # Status text travels as metadata, which is small.
        super().__init__(message if len(message) <= 1000 else message[:999] + "…")
        self.code = code
        self.reason = reason


def invalid(message: str) -> Problem:
    return Problem("INVALID_ARGUMENT", "INVALID_REQUEST", message)


def no_such_match(match_id: str) -> Problem:
    message = f"There is no match {match_id[:64]!r}. List the matches to find its id."
    return Problem("NOT_FOUND", "MATCH_NOT_FOUND", message)
