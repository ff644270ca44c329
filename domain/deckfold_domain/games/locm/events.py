"""What can happen. Tags and fields are a storage format.

`seat` is always the player to whom, or to whose card, the thing happens.
"""

from typing import Literal

from msgspec import Struct

from .cards import Card, Keyword

HealthCause = Literal["card", "attack", "breakthrough", "drain", "failed_draw", "turn_limit"]


class CardName(Struct, frozen=True):
    """A card on offer or picked, which has no instance id yet."""

    number: int
    name: str


class CardRef(Struct, frozen=True):
    """One copy of a card in the battle, known by its instance id."""

    id: int
    number: int
    name: str


class PoolDrawn(Struct, frozen=True, tag="pool_drawn"):
    """The cards from which the triples will come were drawn. Only judges see this."""

    numbers: tuple[int, ...]


class TripleOffered(Struct, frozen=True, tag="triple_offered"):
    """A round of the draft, counted from 1, offers both seats these cards."""

    round: int
    cards: tuple[CardName, ...]


class CardPicked(Struct, frozen=True, tag="card_picked"):
    """A seat took a card of the triple. Only that seat and judges see which."""

    seat: int
    card: CardName | None


class CardsGenerated(Struct, frozen=True, tag="cards_generated"):
    """In 1.5, these cards were made for the match. Both seats choose their decks from them."""

    cards: tuple[Card, ...]


class DeckChosen(Struct, frozen=True, tag="deck_chosen"):
    """In 1.5, a seat chose its deck. Only that seat and judges see the cards, in its order."""

    seat: int
    cards: tuple[CardName, ...]


class DeckShuffled(Struct, frozen=True, tag="deck_shuffled"):
    """A seat's picks became its deck. Only judges see the cards, listed from the top."""

    seat: int
    cards: tuple[CardRef, ...]


class BattleStarted(Struct, frozen=True, tag="battle_started"):
    """The decks are built. The seat that moves second holds one bonus mana."""

    bonus_seat: int


class BonusLost(Struct, frozen=True, tag="bonus_lost"):
    """A seat ended its last turn with no mana, and so loses its bonus mana for good."""

    seat: int


class TurnStarted(Struct, frozen=True, tag="turn_started"):
    """A seat starts its own `turn`, counted from 1, with full `mana` and its creatures ready.

    `draws` attempts to draw follow, and its next draw returns to 1.
    """

    seat: int
    turn: int
    mana: int
    draws: int


class CardDrawn(Struct, frozen=True, tag="card_drawn"):
    """The top card of a deck went to the hand. Only that seat and judges see which it is."""

    seat: int
    card: CardRef | None
    cause: Literal["deal", "turn"]


class DrawFailed(Struct, frozen=True, tag="draw_failed"):
    """An attempt to draw brought no card."""

    seat: int
    cause: Literal["full_hand", "empty_deck", "turn_limit"]


class CreatureSummoned(Struct, frozen=True, tag="creature_summoned"):
    """A seat paid `cost` and put a creature from its hand into a lane."""

    seat: int
    creature: CardRef
    lane: int
    cost: int
    attack: int
    defense: int
    keywords: tuple[Keyword, ...]
    ready: bool


class CreatureCopied(Struct, frozen=True, tag="creature_copied"):
    """In 1.5, the area of the creature `source`, just summoned, put a free copy into a lane."""

    seat: int
    creature: CardRef
    lane: int
    attack: int
    defense: int
    keywords: tuple[Keyword, ...]
    ready: bool
    source: CardRef


class ItemUsed(Struct, frozen=True, tag="item_used"):
    """A seat paid `cost` and played an item on a creature or, with no target, the other seat."""

    seat: int
    item: CardRef
    target: CardRef | None
    cost: int


class AttackMade(Struct, frozen=True, tag="attack_made"):
    """A seat's creature attacked a creature or, with no target, the other seat."""

    seat: int
    attacker: CardRef
    target: CardRef | None


class CreatureAltered(Struct, frozen=True, tag="creature_altered"):
    """The item `source` left a creature with these figures, before any damage that it deals."""

    seat: int
    creature: CardRef
    attack: int
    defense: int
    keywords: tuple[Keyword, ...]
    source: CardRef


class CreatureReadied(Struct, frozen=True, tag="creature_readied"):
    """The item `source` gave Charge to a creature, which may now attack."""

    seat: int
    creature: CardRef
    source: CardRef


class WardBroken(Struct, frozen=True, tag="ward_broken"):
    """A creature lost Ward in place of taking damage from `source`."""

    seat: int
    creature: CardRef
    source: CardRef


class CreatureDamaged(Struct, frozen=True, tag="creature_damaged"):
    """A creature took `amount` damage from `source`, and has `defense` left."""

    seat: int
    creature: CardRef
    amount: int
    defense: int
    source: CardRef


class CreatureDied(Struct, frozen=True, tag="creature_died"):
    """A creature left the board, with no defense left or struck by a Lethal `source`."""

    seat: int
    creature: CardRef
    cause: Literal["damage", "lethal"]
    source: CardRef


class HealthChanged(Struct, frozen=True, tag="health_changed"):
    """A seat's health moved by `change` and is now `health`. Only an action has a source."""

    seat: int
    change: int
    health: int
    cause: HealthCause
    source: CardRef | None


class RuneBroken(Struct, frozen=True, tag="rune_broken"):
    """A seat lost its highest rune, and adds `draws` to its next draw."""

    seat: int
    rune: int
    draws: int


class DrawEarned(Struct, frozen=True, tag="draw_earned"):
    """In 1.5, a seat has lost `health_lost` since it drew, and adds `draws` to its next draw."""

    seat: int
    health_lost: int
    draws: int


class DrawGained(Struct, frozen=True, tag="draw_gained"):
    """The card `source` added `draws` to a seat's next draw."""

    seat: int
    draws: int
    source: CardRef


class TurnEnded(Struct, frozen=True, tag="turn_ended"):
    """A seat ended its turn."""

    seat: int


class BattleWon(Struct, frozen=True, tag="battle_won"):
    """A seat won, because the other has no health left."""

    seat: int


Event = (
    PoolDrawn
    | TripleOffered
    | CardPicked
    | DeckShuffled
    | BattleStarted
    | BonusLost
    | TurnStarted
    | CardDrawn
    | DrawFailed
    | CreatureSummoned
    | ItemUsed
    | AttackMade
    | CreatureAltered
    | CreatureReadied
    | WardBroken
    | CreatureDamaged
    | CreatureDied
    | HealthChanged
    | RuneBroken
    | DrawGained
    | TurnEnded
    | BattleWon
    | CardsGenerated
    | DeckChosen
    | CreatureCopied
    | DrawEarned
)
