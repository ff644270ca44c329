"""What a seat can say. Tags and fields are a storage format.

`card` is a name with its colour. `pitch`, `shown` and the like hold handles of cards in hand.
A `target` is the handle of an ally, or 0 for the Shadow itself.
"""

from typing import Literal

from msgspec import Struct

Origin = Literal["hand", "arsenal", "banished"]
AttackKeyword = Literal["go_again", "dominate", "overpower", "phantasm"]
Destination = Literal["graveyard", "banished", "deck", "bottom", "play"]


class _Command(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Wear(_Command, frozen=True, tag="wear"):
    """Choose what to start with, from a list that has more gear than slots."""

    weapons: tuple[str, ...] = ()
    equipment: tuple[str, ...] = ()


class Play(_Command, frozen=True, tag="play"):
    """Play a card. `shown` holds the cards shown for fusion."""

    card: str
    origin: Origin = "hand"
    fused: bool = False
    target: int = 0
    shown: tuple[int, ...] = ()
    pitch: tuple[int, ...] = ()


class Swing(_Command, frozen=True, tag="swing"):
    """Attack with a weapon, or with an aura that counts as one."""

    card: str
    handle: int
    target: int = 0
    pitch: tuple[int, ...] = ()


class Use(_Command, frozen=True, tag="use"):
    """Use a card's ability, counted from 0. A banished card has the handle 0."""

    card: str
    handle: int
    ability: int = 0
    pitch: tuple[int, ...] = ()


class EndTurn(_Command, frozen=True, tag="end_turn"):
    """End the turn. `arsenal` is a card in hand, or 0. The last of `order` goes lowest."""

    arsenal: int = 0
    order: tuple[str, ...] = ()


class Defend(_Command, frozen=True, tag="defend"):
    """Declare cards in hand and equipment as defenders, possibly none."""

    defenders: tuple[int, ...] = ()


class Pass(_Command, frozen=True, tag="pass"):
    """Do nothing more here: no reaction, no barrier, no payment or no further report."""


class Pay(_Command, frozen=True, tag="pay"):
    """Pay `cost` resources, for arcane barriers that stop `stops` or to avoid an effect."""

    cost: int
    stops: int = 0
    pitch: tuple[int, ...] = ()


class Reply(_Command, frozen=True, tag="reply"):
    """Say yes or no."""

    yes: bool


class Choose(_Command, frozen=True, tag="choose"):
    """Choose cards or modes, by their places in the prompt's list."""

    chosen: tuple[int, ...] = ()


class ChooseHero(_Command, frozen=True, tag="choose_hero"):
    """Choose the hero in this seat."""

    seat: int


class ChooseCard(_Command, frozen=True, tag="choose_card"):
    """Choose an ally or a weapon, or none with the handle 0."""

    card: str = ""
    handle: int = 0


class Arrange(_Command, frozen=True, tag="arrange"):
    """Opt: put the cards seen in this `order`, 0 being the top one. The last `under` go under."""

    under: int
    order: tuple[int, ...] = (0,)


class StartAt(_Command, frozen=True, tag="start_at"):
    """A paper hero's starting life."""

    life: int


class ReportAttack(_Command, frozen=True, tag="report_attack"):
    """A paper hero attacked, with this power after all reactions."""

    target: int = 0
    power: int = 0
    keywords: tuple[AttackKeyword, ...] = ()


class ReportBlock(_Command, frozen=True, tag="report_block"):
    """A paper hero blocked and prevented this much, in all."""

    amount: int = 0


class ReportCount(_Command, frozen=True, tag="report_count"):
    """How many cards a paper hero has, where the prompt asks."""

    count: int = 0


class ReportDamage(_Command, frozen=True, tag="report_damage"):
    """A paper hero's effect dealt damage, or made the Shadow lose life."""

    target: int = 0
    amount: int = 0


class ReportHealing(_Command, frozen=True, tag="report_healing"):
    """A paper hero's effect gave life to the hero in this seat."""

    seat: int
    amount: int = 0


class ReportToken(_Command, frozen=True, tag="report_token"):
    """The Shadow gets tokens."""

    token: str = ""
    count: int = 1


class ReportIntimidate(_Command, frozen=True, tag="report_intimidate"):
    """A paper hero intimidated."""


class ReportTaking(_Command, frozen=True, tag="report_taking"):
    """Move cards that nobody chooses: the Shadow's hand, arsenal, top cards or random graveyard."""

    origin: Literal["hand", "arsenal", "top", "graveyard"]
    to: Destination = "graveyard"
    count: int = 1


class ReportFreeze(_Command, frozen=True, tag="report_freeze"):
    """Freeze an ally or, with 0, the Shadow's arsenal."""

    target: int = 0


class Declare(_Command, frozen=True, tag="declare"):
    """A paper hero has something new that the Shadow can attack."""

    thing: str


class SetLife(_Command, frozen=True, tag="set_life"):
    """Set any hero's life."""

    seat: int
    life: int = 0


class ChangePower(_Command, frozen=True, tag="change_power"):
    """Change an ally's power, for this turn or for good."""

    lasting: bool
    target: int = 0
    amount: int = 0


class MoveNamed(_Command, frozen=True, tag="move_named"):
    """Move a card from one of the Shadow's piles. A deck that was searched is shuffled."""

    origin: Literal["graveyard", "banished", "deck"]
    card: str = ""
    to: Destination = "graveyard"


class MoveFromTable(_Command, frozen=True, tag="move_from_table"):
    """Take one of the Shadow's cards off the table."""

    handle: int = 0
    to: Destination = "graveyard"


class MoveToSeat(_Command, frozen=True, tag="move_to_seat"):
    """Put an ally or a Frailty token in front of a hero."""

    handle: int = 0
    seat: int = 0


class MoveToAlly(_Command, frozen=True, tag="move_to_ally"):
    """Put a support card, a Frostbite token or an Inertia token on an ally."""

    handle: int = 0
    target: int = 0


class Remove(_Command, frozen=True, tag="remove"):
    """Remove one of the Shadow's tokens, or something that a paper hero declared."""

    handle: int = 0


class ShuffleShadow(_Command, frozen=True, tag="shuffle_shadow"):
    """Shuffle the Shadow's deck."""


class MoreReports(_Command, frozen=True, tag="more_reports"):
    """Ask for the list of the rarer reports."""


class TakeBack(_Command, frozen=True, tag="take_back"):
    """Reverse the last report, and all that came of it."""


class Confirm(_Command, frozen=True, tag="confirm"):
    """Let the reports so far stand for good."""


Report = (
    ReportAttack
    | ReportDamage
    | ReportHealing
    | ReportToken
    | ReportIntimidate
    | ReportTaking
    | ReportFreeze
    | Declare
    | SetLife
    | ChangePower
    | MoveNamed
    | MoveFromTable
    | MoveToSeat
    | MoveToAlly
    | Remove
    | ShuffleShadow
)
"""What a paper hero can say without answering the question that is open."""

Command = (
    Wear
    | Play
    | Swing
    | Use
    | EndTurn
    | Defend
    | Pass
    | Pay
    | Reply
    | Choose
    | ChooseHero
    | ChooseCard
    | Arrange
    | StartAt
    | ReportBlock
    | ReportCount
    | Report
    | MoreReports
    | TakeBack
    | Confirm
)
