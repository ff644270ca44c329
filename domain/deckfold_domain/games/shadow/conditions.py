"""Whether a card's condition holds (part D)."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from .cards import Card, matches
from .cards import vocabulary as v
from .parts import SHADOW, Task
from .state import Defender, Piece, State


def attacker_matches(state: State, only: v.CardFilter, piece: Piece) -> bool:
    card = state.cards[piece.name]
    if piece.zone == "permanents":  # An aura attacks only as a weapon.
        card = replace(card, types=(*card.types, "weapon"))
    return matches(only, card, piece.facts.runes is not None)


def defenders(state: State) -> list[Defender]:
    """The cards that are still defending the attack."""
    if (attack := state.attack) is None:
        return []
    return [card for card in attack.defenders if state.sides[attack.foe].find(card.handle)]


def faced(state: State, task: Task) -> int | None:
    """The hero that a Shadow card's effect aims at, if that is not left to chance (S43)."""
    piece = state.shadow.find(task.handle)
    if piece and piece.host:
        piece = state.shadow.find(piece.host)
    if piece and piece.facing is not None:
        return piece.facing
    attack = state.attack
    return attack.foe if attack and attack.piece.handle == task.handle else None


def souls_read(state: State, task: Task) -> list[int]:
    """The seats whose soul `foe_has_soul` looks at."""
    seat = faced(state, task) if task.seat == SHADOW else None
    return state.foes(task.seat) if seat is None else [seat]


def tests_in(condition: v.Condition) -> Iterator[str]:
    match condition:
        case v.IfAll() | v.IfAny():
            for part in condition.parts:
                yield from tests_in(part)
        case v.IfFact():
            yield condition.fact
        case v.IfCards():
            yield condition.test


def holds(state: State, task: Task, condition: v.Condition, sprung: Collection[str] = ()) -> bool:
    """`sprung` holds the trap conditions that the attack meets, which need its figures."""
    match condition:
        case v.IfAll():
            return all(holds(state, task, part, sprung) for part in condition.parts)
        case v.IfAny():
            return any(holds(state, task, part, sprung) for part in condition.parts)
        case v.IfCameFrom():
            return task.facts.origin == condition.zone
        case v.IfFact():
            return condition.fact in sprung or _fact(state, task, condition.fact)
        case v.IfCount(test="hits_this_turn"):
            return state.sides[task.seat].tally.hits.count(task.handle) == condition.n
        case v.IfCount():
            return sum(not card.is_gear for card in _defending(state)) < condition.n
        case v.IfCards(test="attacked_with"):
            attacked = state.sides[task.seat].tally.attacked
            return any(attacker_matches(state, condition.only, piece) for piece in attacked)
        case v.IfCards(test="defended_by"):
            return any(matches(condition.only, card) for card in _defending(state))
        case v.IfCards():
            tally = state.sides[task.seat].tally
            names = {
                "was": task.was,
                "pitched": task.facts.pitched,
                "played": tally.played,
                "has_banished": tally.banished,
            }[condition.test]
            return any(matches(condition.only, state.cards[name]) for name in names)


def _defending(state: State) -> list[Card]:
    return [state.cards[card.name] for card in defenders(state)]


def _fact(state: State, task: Task, fact: v.Fact) -> bool:
    match fact:
        case "fused":
            return task.facts.fused
        case "reprise":
            return any(card.from_hand for card in defenders(state))
        case "own_action_phase":
            return state.active == task.seat and state.phase not in ("setup", "start", "end")
        case "less_life_than_foe":
            return task.seat != SHADOW  # S40
        case "foe_has_soul":
            sides = [state.sides[seat] for seat in souls_read(state, task)]
            return any(side.piles["soul"] or side.tally.has_soul for side in sides)
    return fact == "always"
