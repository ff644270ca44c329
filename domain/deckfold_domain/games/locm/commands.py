"""What a seat may ask for."""

from typing import Annotated

from msgspec import Meta, Struct

# Any number that a text bot can send (L48), so that a wrong one is refused and logged.
_Number = Annotated[int, Meta(ge=-(2**31), le=2**31 - 1)]


class _Command(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class PickCard(_Command, frozen=True, tag="pick_card"):
    """Take the card at `position` 0, 1 or 2 of the draft's triple."""

    position: Annotated[int, Meta(ge=0, le=2)]


class ChooseDeck(_Command, frozen=True, tag="choose_deck"):
    """In 1.5, make your deck of the 30 `cards` with these numbers, none more than twice.

    Their order gives them their instance ids.
    """

    cards: tuple[_Number, ...]


class Summon(_Command, frozen=True, tag="summon"):
    """Play the creature in your hand whose id is `card` into `lane` 0 (left) or 1 (right)."""

    card: _Number
    lane: _Number


class UseItem(_Command, frozen=True, tag="use_item"):
    """Play the item in your hand whose id is `card` on the creature whose id is `target`.

    A blue item may have no target, and is then aimed at the other player.
    """

    card: _Number
    target: _Number | None = None


class Attack(_Command, frozen=True, tag="attack"):
    """Attack the creature whose id is `target` or, with no target, the other player."""

    attacker: _Number
    target: _Number | None = None


class EndTurn(_Command, frozen=True, tag="end_turn"):
    """End your turn."""


Command = PickCard | ChooseDeck | Summon | UseItem | Attack | EndTurn
