"""The closed vocabulary in which abilities are written. docs/shadow-cards.md is its manual.

Steps are named Do..., conditions If..., so that none collides with an event in the game's proto.
A step's tag is its word in the notation, and its fields are that word's arguments, in order.
"""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

Trigger = Literal[
    "cost",
    "play",
    "attacks",
    "defended",
    "defends",
    "hit",
    "hit_hero",
    "chain_close",
    "turn_start",
    "turn_end",
    "you_discard",
    "you_attack",
    "weapon_hit",
    "aura_lost",
    "foe_activates",
]
Activated = Literal["action", "instant", "defence_reaction", "banished_action"]
Head = Literal[Trigger, Activated, "static", "from_banished", "weapon_attack"]
Who = Literal["you", "foe", "each_foe", "everyone", "chosen_hero", "hurt"]
Object = Literal["this", "it", "attack", "chosen_weapon"]
Zone = Literal[
    "hand", "deck", "top", "bottom", "arsenal", "arsenal_up", "graveyard", "banished", "soul"
]
Whose = Literal[Who, "any"]
Pick = Literal["random", "choose"]
AmountWord = Literal["all", "some", "half_d6", "defenders", "hurt_count"]
Fact = Literal[
    "always",
    "fused",
    "reprise",
    "attack_has_go_again",
    "attack_boosted",
    "attacker_reacted",
    "own_action_phase",
    "less_life_than_foe",
    "foe_has_soul",
]
CardsTest = Literal["was", "pitched", "played", "attacked_with", "has_banished", "defended_by"]
CountTest = Literal["defenders_below", "hits_this_turn"]
FilterWord = Literal["any", "attack_card", "non_attack", "rune_gated", "blood_debt"]
FilterFigure = Literal["min_power", "min_cost", "max_cost"]


class _Data(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class CardFilter(_Data, frozen=True):
    """Which cards are meant."""

    test: Literal[FilterWord, FilterFigure, "type", "and", "or"]
    n: int = 0  # For a figure.
    word: str = ""  # For "type": a word of the type line, in lower case.
    parts: tuple[CardFilter, ...] = ()  # For "and" and "or".


ANY = CardFilter("any")


class Amount(_Data, frozen=True):
    """The number n or, if there is a word, what that word counts."""

    n: int = 0
    word: AmountWord | None = None


ONE = Amount(1)


class ZoneRef(_Data, frozen=True):
    """A zone and its owner. "this" is the card itself, wherever it is, and only a source."""

    zone: Literal[Zone, "this"]
    whose: Whose = "you"


class IfFact(_Data, frozen=True, tag="fact"):
    fact: Fact


class IfCards(_Data, frozen=True, tag="cards"):
    test: CardsTest
    only: CardFilter


class IfCount(_Data, frozen=True, tag="count"):
    test: CountTest
    n: int


class IfCameFrom(_Data, frozen=True, tag="came_from"):
    zone: Literal["hand", "arsenal", "banished"]


class IfAll(_Data, frozen=True, tag="and"):
    parts: tuple[Condition, ...]


class IfAny(_Data, frozen=True, tag="or"):
    parts: tuple[Condition, ...]


Condition = IfFact | IfCards | IfCount | IfCameFrom | IfAll | IfAny


class Modifiers(_Data, frozen=True):
    """All that one step changes about a card or an attack."""

    power: int = 0
    defence: int = 0
    cheaper: int = 0
    go_again: bool = False
    dominate: bool = False
    overpower: bool = False
    gains: tuple[Ability, ...] = ()


UNCHANGED = Modifiers()


class DoIf(_Data, frozen=True, tag="if"):
    condition: Condition
    steps: tuple[Step, ...]


class DoMay(_Data, frozen=True, tag="may"):
    steps: tuple[Step, ...]


class DoEither(_Data, frozen=True, tag="either"):
    """The owner picks one of these steps."""

    steps: tuple[Step, ...]


class DoAnyOf(_Data, frozen=True, tag="any_of"):
    """The owner picks any of these steps."""

    steps: tuple[Step, ...]


class DoOnce(_Data, frozen=True, tag="once"):
    steps: tuple[Step, ...]


class DoUnlessPays(_Data, frozen=True, tag="unless_pays"):
    n: int
    steps: tuple[Step, ...]


class DoWatch(_Data, frozen=True, tag="watch"):
    ability: Ability


class DoMove(_Data, frozen=True, tag="move"):
    source: ZoneRef
    to: Zone  # Of the cards' owner.
    amount: Amount = ONE
    pick: Pick | None = None
    only: CardFilter = ANY


class DoDraw(_Data, frozen=True, tag="draw"):
    who: Who
    amount: Amount


class DoDiscard(_Data, frozen=True, tag="discard"):
    who: Who
    amount: Amount
    pick: Pick


class DoRevealTop(_Data, frozen=True, tag="reveal_top"):
    pass


class DoShuffle(_Data, frozen=True, tag="shuffle"):
    pass


class DoOpt(_Data, frozen=True, tag="opt"):
    n: int


class DoDamage(_Data, frozen=True, tag="damage"):
    who: Who
    amount: Amount


class DoArcane(_Data, frozen=True, tag="arcane"):
    who: Who
    amount: Amount


class DoLoseLife(_Data, frozen=True, tag="lose_life"):
    who: Who
    amount: Amount


class DoHeal(_Data, frozen=True, tag="heal"):
    who: Who
    amount: Amount


class DoPrevent(_Data, frozen=True, tag="prevent"):
    amount: Amount


class DoToken(_Data, frozen=True, tag="token"):
    who: Who
    name: str
    amount: Amount


class DoIntimidate(_Data, frozen=True, tag="intimidate"):
    pass


class DoFreeze(_Data, frozen=True, tag="freeze"):
    what: Literal["arsenal", "ally"]


class DoResources(_Data, frozen=True, tag="resources"):
    amount: Amount


class DoActionPoint(_Data, frozen=True, tag="action_point"):
    pass


class DoExtraAttack(_Data, frozen=True, tag="extra_attack"):
    pass


class DoAddCounter(_Data, frozen=True, tag="add_counter"):
    pass


class DoClearCounters(_Data, frozen=True, tag="clear_counters"):
    pass


class DoSelf(_Data, frozen=True, tag="self"):
    modifiers: Modifiers


class DoGive(_Data, frozen=True, tag="give"):
    to: Object
    modifiers: Modifiers


class DoNext(_Data, frozen=True, tag="next"):
    only: CardFilter
    modifiers: Modifiers


class DoReact(_Data, frozen=True, tag="react"):
    only: CardFilter
    modifiers: Modifiers = UNCHANGED


class DoEach(_Data, frozen=True, tag="each"):
    only: CardFilter
    modifiers: Modifiers


class DoFirst(_Data, frozen=True, tag="first"):
    only: CardFilter
    modifiers: Modifiers


class DoFoeCards(_Data, frozen=True, tag="foe_cards"):
    modifiers: Modifiers


class DoAurasAttack(_Data, frozen=True, tag="auras_attack"):
    power: int
    cost: int


Step = (
    DoIf
    | DoMay
    | DoEither
    | DoAnyOf
    | DoOnce
    | DoUnlessPays
    | DoWatch
    | DoMove
    | DoDraw
    | DoDiscard
    | DoRevealTop
    | DoShuffle
    | DoOpt
    | DoDamage
    | DoArcane
    | DoLoseLife
    | DoHeal
    | DoPrevent
    | DoToken
    | DoIntimidate
    | DoFreeze
    | DoResources
    | DoActionPoint
    | DoExtraAttack
    | DoAddCounter
    | DoClearCounters
    | DoSelf
    | DoGive
    | DoNext
    | DoReact
    | DoEach
    | DoFirst
    | DoFoeCards
    | DoAurasAttack
)


class Ability(_Data, frozen=True):
    """When something happens, and what."""

    head: Head
    steps: tuple[Step, ...] = ()
    condition: Condition | None = None  # Only for "from_banished".
    cost: int = 0  # Resources, for "weapon_attack" and the activated heads. So are the flags.
    once: bool = False
    destroy: bool = False
    soul: bool = False
