"""What a seat may ask for.

Cards in a hand or a pile go by name, since copies are alike. Only troops on the field have handles.
"""

from typing import Annotated

from msgspec import Meta, Struct

from .cards import Name


class _Command(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class ChooseFirst(_Command, frozen=True, tag="choose_first"):
    """Having won the toss, name the seat that goes first."""

    seat: Annotated[int, Meta(ge=0, le=1)]


class PlayTroop(_Command, frozen=True, tag="play_troop"):
    """Play a troop into `slot`: 0 to 3 are the front row from the left, and 4 to 7 the back row.

    An Update goes into the slot of the troop that it replaces.
    """

    card: Name
    slot: Annotated[int, Meta(ge=0, le=7)]


class PlayCheat(_Command, frozen=True, tag="play_cheat"):
    """Play a Cheat on the troop whose handle is `target`."""

    card: Name
    target: Annotated[int, Meta(ge=0, le=999_999_999)]


class PlayMethod(_Command, frozen=True, tag="play_method"):
    """Play a Method."""

    card: Name


class PlaySettings(_Command, frozen=True, tag="play_settings"):
    """Play a Settings card, in place of the current one."""

    card: Name


class EndMain(_Command, frozen=True, tag="end_main"):
    """Stop playing cards. Your troops then attack by themselves."""


class Discard(_Command, frozen=True, tag="discard"):
    """Discard these cards from your hand, down to the limit or because an effect says so."""

    cards: Annotated[tuple[Name, ...], Meta(max_length=100)]


class Retrieve(_Command, frozen=True, tag="retrieve"):
    """Name the card in your discard pile that an effect brings back."""

    card: Name


Play = PlayTroop | PlayCheat | PlayMethod | PlaySettings
Command = ChooseFirst | Play | EndMain | Discard | Retrieve
