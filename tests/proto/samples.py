"""Structs that between them use every supported form."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

Seat = Annotated[int, Meta(ge=0, le=3, description="Counted from 0.")]


class Pass(Struct, frozen=True, tag="pass"):
    """Do nothing.

    The turn ends.
    """


class Play(Struct, frozen=True, tag="play", forbid_unknown_fields=True):
    seat: Seat
    zone: Literal["hand", "board"] = "hand"
    copies: int = 3
    face_up: bool = True
    from_: str = field(name="from", default="deck")


class Chain(Struct, frozen=True, tag="chain"):
    first: "Pass | Play | Chain"
    rest: "tuple[Pass | Play | Chain, ...]" = ()
    otherwise: "Pass | Play | None" = None


class Table(Struct, frozen=True):
    winner: int | None
    scores: tuple[int, ...]
    hand: tuple[Play, ...] | None = None
    slots: tuple[Play | None, ...] = ()
    marks: tuple[int | None, ...] = ()
    runes: tuple[int, ...] = (25, 20)
    limit: int | None = 30
    lane: Literal[0, 1] | None = None
    last: Pass | None = None
    opener: Play | None = Play(1)
    inner: "Table | None" = None


Command = Pass | Play | Chain
TYPES = [Command, Table]
