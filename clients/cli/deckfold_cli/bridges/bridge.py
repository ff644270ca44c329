from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Protocol

from deckfold_client import Answer, Update
from deckfold_client.values import JsonObject
from deckfold_domain import Refused


class MalformedReply(Exception):
    """A line that the protocol does not allow. The message says why, for the bot's author."""


@dataclass(frozen=True)
class Question:
    """What a bot is sent, and how long it has to reply."""

    text: str  # Exactly what the bot reads.
    limit_ms: float
    fails_after: int | None = None  # A seat that is asked too, and is the one to lose if both fail.


@dataclass(frozen=True)
class Action:
    """One thing that a reply asks for."""

    text: str  # As the bot would write it.
    decision: Answer | JsonObject


class Bridge(Protocol):
    """Words one seat's updates for a bot, and reads its replies. It does no input or output."""

    def __init__(self, time_scale: float) -> None: ...

    def see(self, update: Update) -> None:
        """Take note of each update in turn, from step 0."""

    def turn(self, update: Update) -> Hashable:
        """What a prompt is part of. One reply's actions answer the prompts of one turn."""

    def ask(self, update: Update, refusal: Refused | None) -> Question:
        """The question for a prompt. If it was asked before, `refusal` is what the reply met."""

    def read(self, update: Update, line: str) -> Sequence[Action]:
        """The actions to try, in order: at least one. Raises MalformedReply."""

    def farewell(self, update: Update) -> Question | None:
        """What the bot is sent after the last update. Its reply counts for nothing."""
