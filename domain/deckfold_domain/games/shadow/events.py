"""What can happen to the cards and the heroes. Tags, fields and defaults are a storage format.

`seat` is -1 for the Shadow. `cause` names the card whose effect did it, and is empty when the
rules did. A secret name is redacted to "", and a secret handle to 0.
"""

from typing import Literal

from msgspec import Struct

from .commands import AttackKeyword
from .parts import NO_FACTS, Ending, Facts, Grant, Phase, Ref, Task, Zone

Why = Literal[
    "effect", "random", "spent", "died", "orphaned", "lifeless", "broken", "returned", "inertia"
]


class _Event(Struct, frozen=True, omit_defaults=True):
    pass


class HeroSeated(_Event, frozen=True, tag="hero_seated"):
    """A hero sat down. Only they see the `gear` that they brought."""

    seat: int
    hero: str
    life: int
    gear: tuple[str, ...] = ()


class GearWorn(_Event, frozen=True, tag="gear_worn"):
    """A hero put on weapons and equipment."""

    seat: int
    cards: tuple[str, ...]


class DeckShuffled(_Event, frozen=True, tag="deck_shuffled"):
    """A deck was shuffled. Only judges see `cards`, which run from the top."""

    seat: int
    size: int
    cards: tuple[str, ...] = ()


class DeckArranged(_Event, frozen=True, tag="deck_arranged"):
    """The top `count` cards of a deck were put in the order `cards`, the last `under` beneath.

    Only a hero who did so sees `under` and `cards`. The Shadow puts them all beneath.
    """

    seat: int
    count: int
    under: int
    cards: tuple[str, ...] = ()
    cause: str = ""


class CardsDrawn(_Event, frozen=True, tag="cards_drawn"):
    """A hero drew cards."""

    seat: int
    count: int
    cards: tuple[str, ...] = ()
    cause: str = ""


class PitchReturned(_Event, frozen=True, tag="pitch_returned"):
    """A pitch zone went under its deck, in an order that only its owner sees."""

    seat: int
    count: int
    cards: tuple[str, ...] = ()


class TurnStarted(_Event, frozen=True, tag="turn_started"):
    """A turn began."""

    seat: int
    round: int


class PhaseStarted(_Event, frozen=True, tag="phase_started"):
    """A phase of this seat's turn began."""

    seat: int
    phase: Phase


class AlliesHealed(_Event, frozen=True, tag="allies_healed"):
    """The damage on allies was wiped."""


class TurnEnded(_Event, frozen=True, tag="turn_ended"):
    """Resources, action points and all that lasts for a turn were lost."""

    seat: int


class CardsRevealed(_Event, frozen=True, tag="cards_revealed"):
    """The Shadow turned up the cards that it is about to play."""

    cards: tuple[str, ...]


class CardsShown(_Event, frozen=True, tag="cards_shown"):
    """Cards were shown, and stay where they are."""

    seat: int
    cards: tuple[str, ...]
    cause: str


class CardMoved(_Event, frozen=True, tag="card_moved"):
    """A card went from one of its owner's zones to another."""

    seat: int
    card: str
    origin: Zone
    to: Zone
    handle: int = 0
    why: Why = "effect"
    cause: str = ""


class CardPlayed(_Event, frozen=True, tag="card_played"):
    """A card was played."""

    seat: int
    card: str
    origin: Zone
    handle: int = 0
    facts: Facts = NO_FACTS


class CardPitched(_Event, frozen=True, tag="card_pitched"):
    """A card was pitched for resources."""

    seat: int
    card: str
    handle: int
    resources: int


class Paid(_Event, frozen=True, tag="paid"):
    """A hero spent resources or an action point."""

    seat: int
    resources: int = 0
    actions: int = 0


class Gained(_Event, frozen=True, tag="gained"):
    """A hero gained resources, action points, a shield against damage, or a weapon's attack."""

    seat: int
    resources: int = 0
    actions: int = 0
    shield: int = 0
    swing: Ref | None = None
    cause: str = ""


class AbilityUsed(_Event, frozen=True, tag="ability_used"):
    """An ability was used on demand."""

    seat: int
    card: str
    handle: int
    ability: int


class LimitReached(_Event, frozen=True, tag="limit_reached"):
    """Something that works once a turn has worked."""

    seat: int
    handle: int
    limit: Grant


class BonusGranted(_Event, frozen=True, tag="bonus_granted"):
    """A bonus went to a card, to the attack, to attacks to come, or was kept by a support card."""

    seat: int
    grant: Grant
    to: Literal["card", "attack", "later", "support"]
    text: str
    holder: Ref | None = None


class PowerChanged(_Event, frozen=True, tag="power_changed"):
    """A card gained or lost power: as counters if `lasting`, otherwise for the turn."""

    seat: int
    holder: Ref
    amount: int
    lasting: bool


class Placed(_Event, frozen=True, tag="placed"):
    """An ally, or a Frailty token, was put in front of a hero."""

    card: Ref
    facing: int
    why: Literal["setup", "fewest", "next", "downed", "report"]


class Attached(_Event, frozen=True, tag="attached"):
    """A support card or token went on an ally, at random if `among` several. `bonus` is live."""

    card: Ref
    ally: Ref
    among: int = 1
    bonus: Grant | None = None
    text: str = ""


class Rolled(_Event, frozen=True, tag="rolled"):
    """A die was rolled."""

    sides: int
    result: int
    cause: str


class Picked(_Event, frozen=True, tag="picked"):
    """The Shadow made a choice at random, `among` so many."""

    choice: str
    among: int
    cause: str = ""


class AttackDeclared(_Event, frozen=True, tag="attack_declared"):
    """An attack began on the side in seat `foe`, or on its `target`.

    `power` is as it stands. `base` and `keywords` are the attacker's own, and `bonuses` had been
    waiting for this attack.
    """

    seat: int
    attacker: Ref
    foe: int
    power: int
    base: int
    target: Ref | None = None
    keywords: tuple[AttackKeyword, ...] = ()
    bonuses: tuple[Grant, ...] = ()
    facts: Facts = NO_FACTS


class AttackRetargeted(_Event, frozen=True, tag="attack_retargeted"):
    """The attacked ally has left, so the attack goes on against the Shadow."""


class StackDefended(_Event, frozen=True, tag="stack_defended"):
    """These cards of the attacked ally's stack count as defenders."""

    cards: tuple[Ref, ...]


class Defended(_Event, frozen=True, tag="defended"):
    """A hero's card became a defender."""

    seat: int
    card: str
    origin: Zone
    handle: int
    defence: int


class Blocked(_Event, frozen=True, tag="blocked"):
    """A paper hero blocked and prevented this much of the attack."""

    seat: int
    amount: int


class AttackResolved(_Event, frozen=True, tag="attack_resolved"):
    """The attack reached its damage step with these figures."""

    card: str
    power: int
    defence: int = 0
    keywords: tuple[AttackKeyword, ...] = ()


class AttackHit(_Event, frozen=True, tag="attack_hit"):
    """The attack hit, and perhaps hit a `hero`, which the Shadow is too."""

    card: str
    hero: bool


class AttackEnded(_Event, frozen=True, tag="attack_ended"):
    """The attack is over."""

    card: str
    why: Literal["resolved", "phantasm", "spectra", "stopped"] = "resolved"


class ChainClosed(_Event, frozen=True, tag="chain_closed"):
    """The combat chain closed."""


class GearDented(_Event, frozen=True, tag="gear_dented"):
    """Equipment lost 1 defence for good."""

    seat: int
    gear: Ref


class AllyDamaged(_Event, frozen=True, tag="ally_damaged"):
    """An ally took damage, and has `left` life."""

    ally: Ref
    amount: int
    left: int
    cause: str = ""


class Milled(_Event, frozen=True, tag="milled"):
    """The Shadow took damage, and its top `cards` went to its graveyard."""

    amount: int
    cards: tuple[str, ...]
    left: int
    cause: str = ""


class Prevented(_Event, frozen=True, tag="prevented"):
    """Damage to a hero was stopped."""

    seat: int
    amount: int
    by: Literal["barrier", "shield", "ward", "report"]


class LifeChanged(_Event, frozen=True, tag="life_changed"):
    """A hero's life changed by `amount`, and is now `life`."""

    seat: int
    amount: int
    life: int
    why: Literal["damage", "arcane", "loss", "healing", "revival", "start", "report"]
    cause: str = ""


class TokensCreated(_Event, frozen=True, tag="tokens_created"):
    """Tokens came into play, perhaps `facing` a hero or on an `ally`."""

    seat: int
    token: str
    count: int
    cause: str = ""
    facing: int | None = None
    ally: Ref | None = None


class TokensRemoved(_Event, frozen=True, tag="tokens_removed"):
    """Tokens of one name left play."""

    seat: int
    token: str
    handles: tuple[int, ...]
    cause: str = ""


class Frozen(_Event, frozen=True, tag="frozen"):
    """An ally, or else the Shadow's arsenal, is frozen until this seat's next turn."""

    seat: int
    ally: Ref | None = None
    cause: str = ""


class Thawed(_Event, frozen=True, tag="thawed"):
    """What this seat froze has thawed."""

    seat: int


class Instructed(_Event, frozen=True, tag="instructed"):
    """A paper hero has to do something with their real cards."""

    seat: int
    text: str
    cause: str = ""


class SoulReported(_Event, frozen=True, tag="soul_reported"):
    """A paper hero said whether their soul holds a card."""

    seat: int
    has_soul: bool


class Reported(_Event, frozen=True, tag="reported"):
    """A paper hero made a report. A take-back returns to just before this event."""

    seat: int
    text: str


class TakenBack(_Event, frozen=True, tag="taken_back"):
    """The last report, and all that came of it, was reversed."""

    seat: int
    text: str


class ReportsSealed(_Event, frozen=True, tag="reports_sealed"):
    """No report so far can be taken back."""


class Voted(_Event, frozen=True, tag="voted"):
    """A player voted to concede."""

    seat: int


class GameEnded(_Event, frozen=True, tag="game_ended"):
    """The game is over."""

    reason: Ending


class AgendaChanged(_Event, frozen=True, tag="agenda_changed"):
    """The top `done` tasks left the agenda and others were `added`, the next to do last."""

    done: int = 0
    added: tuple[Task, ...] = ()


Event = (
    HeroSeated
    | GearWorn
    | DeckShuffled
    | DeckArranged
    | CardsDrawn
    | PitchReturned
    | TurnStarted
    | PhaseStarted
    | AlliesHealed
    | TurnEnded
    | CardsRevealed
    | CardsShown
    | CardMoved
    | CardPlayed
    | CardPitched
    | Paid
    | Gained
    | AbilityUsed
    | LimitReached
    | BonusGranted
    | PowerChanged
    | Placed
    | Attached
    | Rolled
    | Picked
    | AttackDeclared
    | AttackRetargeted
    | StackDefended
    | Defended
    | Blocked
    | AttackResolved
    | AttackHit
    | AttackEnded
    | ChainClosed
    | GearDented
    | AllyDamaged
    | Milled
    | Prevented
    | LifeChanged
    | TokensCreated
    | TokensRemoved
    | Frozen
    | Thawed
    | Instructed
    | SoulReported
    | Reported
    | TakenBack
    | ReportsSealed
    | Voted
    | GameEnded
    | AgendaChanged
)
