"""Higher: the game that every side of a comparison plays. boardgame/game.js is the same.

Two seats each hold five hidden cards, and take turns to play one on the pile. It scores a point if
it is higher than the card that it covers, and its place is filled from an endless pack.
"""

from msgspec import Struct
from msgspec.structs import replace

from deckfold_domain import Game, Nothing, Option, Outcome, Prompt, Refused

HAND_SIZE = 5
RANKS = 13
HIDDEN = 0


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    moves: int = 20


class Play(Struct, frozen=True, tag="play", forbid_unknown_fields=True):
    place: int


class Played(Struct, frozen=True, tag="played"):
    seat: int
    place: int
    rank: int
    scores: bool


class Drew(Struct, frozen=True, tag="drew"):
    seat: int
    rank: int


class State(Struct, frozen=True):
    moves_left: int
    hands: tuple[tuple[int, ...], ...] = ((), ())
    points: tuple[int, ...] = (0, 0)
    top: int = 0
    turn: int = 0


class View(Struct, frozen=True):
    moves_left: int
    hand: tuple[int, ...]
    points: tuple[int, ...]
    top: int


def start(state, decks, rng):
    return [_draw(seat, rng) for seat in (0, 1) for _ in range(HAND_SIZE)]


def decide(state, seat, command, rng):
    if seat != state.turn:
        return Refused("not_your_turn", "Wait for your turn.")
    if not 0 <= command.place < HAND_SIZE:
        return Refused("not_in_hand", "You have no card in that place.")
    rank = state.hands[seat][command.place]
    return [Played(seat, command.place, rank, rank > state.top), _draw(seat, rng)]


def _draw(seat, rng):
    return Drew(seat, 1 + rng.below("pack", RANKS))


def evolve(state, event):
    seat, hand = event.seat, state.hands[event.seat]
    if isinstance(event, Drew):
        return replace(state, hands=_with(state.hands, seat, (*hand, event.rank)))
    hands = _with(state.hands, seat, hand[: event.place] + hand[event.place + 1 :])
    points = _with(state.points, seat, state.points[seat] + event.scores)
    return State(state.moves_left - 1, hands, points, event.rank, 1 - seat)


def _with(pair, seat, value):
    return (pair[0], value) if seat else (value, pair[1])


def prompts(state):
    if not state.moves_left:
        return []
    hand = enumerate(state.hands[state.turn])
    options = tuple(Option(f"Play {rank}", Play(place)) for place, rank in hand)
    return [Prompt(state.turn, "play", "Play a card.", options)]


def outcome(state):
    if state.moves_left:
        return None
    first, second = state.points
    if first == second:
        return Outcome(("draw", "draw"), "points")
    return Outcome(("win", "loss") if first > second else ("loss", "win"), "points")


def view(state, viewer):
    if viewer == "judge":
        hand = state.hands[0] + state.hands[1]
    else:
        hand = () if viewer == "spectator" else state.hands[viewer]
    return View(state.moves_left, hand, state.points, state.top)


def redact(state, event, viewer):
    if isinstance(event, Played) or viewer in (event.seat, "judge"):
        return event
    return Drew(event.seat, HIDDEN)


def describe(event):
    if isinstance(event, Played):
        return f"Seat {event.seat} plays {event.rank}."
    return f"Seat {event.seat} draws {event.rank or 'a card'}."


def twin(state, viewer, rng):
    hands = tuple(
        hand if viewer in (seat, "judge") else tuple(_draw(seat, rng).rank for _ in hand)
        for seat, hand in enumerate(state.hands)
    )
    return replace(state, hands=hands)


HIGHER = Game(
    id="higher",
    title="Higher",
    summary="Cover the top card with a higher one to score.",
    rules_version=1,
    seats=range(2, 3),
    command_type=Play,
    event_type=Played | Drew,
    view_type=View,
    options_type=Options,
    cards=Nothing,
    initial=lambda setup: State(setup.options.moves),
    start=start,
    decide=decide,
    evolve=evolve,
    prompts=prompts,
    outcome=outcome,
    view=view,
    redact=redact,
    describe=describe,
    default_move=lambda state, seat: Play(0),
    twin=twin,
)
