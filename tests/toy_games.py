"""High Card: a small, complete game for testing whatever must know no game.

Each seat brings six cards and holds three. In each round all seats commit a card at the same time,
face down; the highest rank alone scores a point, and everyone draws. An empty deck is refilled by
shuffling the discards, which get new handles. Most points after the last round wins. Once a match,
a seat may first swap one or two cards, or flash one. Plant a fault with `dataclasses.replace`.
"""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from deckfold_domain import (
    Choice,
    Deck,
    DeckCard,
    DeckProblem,
    Emitter,
    Game,
    Option,
    Outcome,
    Pick,
    Prompt,
    Refused,
    offered,
)

DECK_SIZE = 6
HAND_SIZE = 3


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    rounds: Annotated[int, Meta(ge=1)] = 5


class Cards(Struct, frozen=True, forbid_unknown_fields=True):
    names: tuple[str, ...] = ("Ant", "Bee", "Cat", "Dog", "Elk", "Fox")  # Lowest rank first.


class Card(Struct, frozen=True):
    handle: str
    name: str


class Commit(Struct, frozen=True, tag="commit", forbid_unknown_fields=True):
    handle: str


class Swap(Struct, frozen=True, tag="swap", forbid_unknown_fields=True):
    handles: tuple[str, ...] = ()


class Flash(Struct, frozen=True, tag="flash", forbid_unknown_fields=True):
    handle: str = ""


class Shuffled(Struct, frozen=True, tag="shuffled"):
    seat: int
    deck: tuple[Card, ...] = ()


class Drew(Struct, frozen=True, tag="drew"):
    seat: int
    card: Card | None = None


class Committed(Struct, frozen=True, tag="committed"):
    seat: int
    card: Card | None = None


class Swapped(Struct, frozen=True, tag="swapped"):
    seat: int
    cards: tuple[Card, ...]


class Flashed(Struct, frozen=True, tag="flashed"):
    seat: int
    card: Card


class RoundEnded(Struct, frozen=True, tag="round_ended"):
    cards: tuple[Card, ...]
    winner: int | None


class Player(Struct, frozen=True):
    deck: tuple[Card, ...] = ()
    hand: tuple[Card, ...] = ()
    committed: Card | None = None
    discards: tuple[Card, ...] = ()
    points: int = 0
    shuffles: int = 0
    has_trick: bool = True


class State(Struct, frozen=True):
    names: tuple[str, ...]
    rounds_left: int
    players: tuple[Player, ...]


class PlayerView(Struct, frozen=True):
    points: int
    deck_size: int
    hand_size: int
    has_committed: bool
    has_trick: bool
    discards: tuple[Card, ...]
    hand: tuple[Card, ...]
    committed: Card | None
    deck: tuple[Card, ...]


class View(Struct, frozen=True):
    rounds_left: int
    players: tuple[PlayerView, ...]


def initial(setup):
    return State(setup.cards.names, setup.options.rounds, (Player(),) * setup.seats)


def start(state, decks, rng):
    out = Emitter(state, evolve)
    for seat, deck in enumerate(decks):
        _shuffle(out, seat, deck.names(), rng)
        _refill(out, seat, rng)
    return out.events


def decide(state, seat, command, rng):
    prompt = next((p for p in prompts(state) if p.seat == seat), None)
    if prompt is None:
        return Refused("not_asked", "Wait until you are asked.")
    if isinstance(command := offered(prompt, command), Refused):
        return command
    hand = {card.handle: card for card in state.players[seat].hand}
    out = Emitter(state, evolve)
    match command:
        case Flash(handle):
            out.emit(Flashed(seat, hand[handle]))
        case Swap(handles):
            out.emit(Swapped(seat, tuple(hand[handle] for handle in handles)))
            _refill(out, seat, rng)
        case Commit(handle):
            out.emit(Committed(seat, hand[handle]))
            if all(player.committed for player in out.state.players):
                _end_round(out, rng)
    return out.events


def _end_round(out, rng):
    cards = tuple(player.committed for player in out.state.players)
    ranks = [out.state.names.index(card.name) for card in cards]
    out.emit(RoundEnded(cards, ranks.index(max(ranks)) if ranks.count(max(ranks)) == 1 else None))
    if out.state.rounds_left:
        for seat in range(len(cards)):
            _refill(out, seat, rng)


def _refill(out, seat, rng):
    while len((player := out.state.players[seat]).hand) < HAND_SIZE:
        if player.deck:
            out.emit(Drew(seat, player.deck[0]))
        else:
            _shuffle(out, seat, [card.name for card in player.discards], rng)


def _shuffle(out, seat, names, rng):
    prefix = f"s{seat}-{out.state.players[seat].shuffles}"
    order = enumerate(rng.shuffled(f"deck/{seat}", names))
    out.emit(Shuffled(seat, tuple(Card(f"{prefix}-{place}", name) for place, name in order)))


def evolve(state, event):
    if isinstance(event, RoundEnded):
        players = tuple(
            replace(
                player,
                committed=None,
                discards=(*player.discards, player.committed),
                points=player.points + (seat == event.winner),
            )
            for seat, player in enumerate(state.players)
        )
        return replace(state, rounds_left=state.rounds_left - 1, players=players)
    players = list(state.players)
    players[event.seat] = _evolve_player(players[event.seat], event)
    return replace(state, players=tuple(players))


def _evolve_player(player, event):
    match event:
        case Shuffled(deck=deck):
            return replace(player, deck=deck, discards=(), shuffles=player.shuffles + 1)
        case Drew(card=card):
            return replace(player, deck=player.deck[1:], hand=(*player.hand, card))
        case Committed(card=card):
            return replace(player, hand=tuple(c for c in player.hand if c != card), committed=card)
        case Swapped(cards=cards):
            hand = tuple(card for card in player.hand if card not in cards)
            return replace(player, hand=hand, discards=player.discards + cards, has_trick=False)
        case Flashed():
            return replace(player, has_trick=False)


def prompts(state):
    return [
        Prompt(seat, "commit", "Commit a card, face down.", _options(player))
        for seat, player in enumerate(state.players)
        if state.rounds_left and player.hand and not player.committed
    ]


def _options(player):
    options = [Option(f"Commit {card.name}", Commit(card.handle)) for card in player.hand]
    if player.has_trick:
        choices = tuple(Choice(card.handle, card.name) for card in player.hand)
        options.append(Option("Swap", Swap(), (Pick("handles", "Cards to swap", choices, max=2),)))
        options.append(Option("Flash", Flash(), (Pick("handle", "Card to show", choices),)))
    return tuple(options)


def outcome(state):
    if state.rounds_left:
        return None
    points = [player.points for player in state.players]
    best = "win" if points.count(max(points)) == 1 else "draw"
    return Outcome(tuple(best if mine == max(points) else "loss" for mine in points), "points")


def view(state, viewer):
    players = tuple(
        PlayerView(
            points=player.points,
            deck_size=len(player.deck),
            hand_size=len(player.hand),
            has_committed=player.committed is not None,
            has_trick=player.has_trick,
            discards=player.discards,
            hand=player.hand if viewer in (seat, "judge") else (),
            committed=player.committed if viewer in (seat, "judge") else None,
            deck=player.deck if viewer == "judge" else (),
        )
        for seat, player in enumerate(state.players)
    )
    return View(state.rounds_left, players)


def redact(state, event, viewer):
    if viewer == "judge" or isinstance(event, Swapped | Flashed | RoundEnded):
        return event
    if viewer == event.seat and isinstance(event, Drew | Committed):
        return event
    return type(event)(event.seat)


def describe(event):
    match event:
        case Shuffled(seat):
            return f"Seat {seat} shuffles."
        case Drew(seat, card):
            return f"Seat {seat} draws {card.name if card else 'a card'}."
        case Committed(seat, card):
            return f"Seat {seat} commits {card.name if card else 'a card'}."
        case Swapped(seat, cards):
            return f"Seat {seat} discards {' and '.join(card.name for card in cards)}."
        case Flashed(seat, card):
            return f"Seat {seat} flashes {card.name}."
        case RoundEnded(cards, winner):
            scorer = "Nobody" if winner is None else f"Seat {winner}"
            return f"{' against '.join(card.name for card in cards)}. {scorer} scores."


def default_move(state, seat):
    return Commit(state.players[seat].hand[0].handle)


def twin(state, viewer, rng):
    players = []
    for seat, player in enumerate(state.players):
        if viewer == seat:
            player = replace(player, deck=rng.shuffled("twin", player.deck))
        elif viewer != "judge":
            face_down = (player.committed,) if player.committed else ()
            pile = list(rng.shuffled("twin", player.deck + player.hand + face_down))
            committed = pile.pop() if face_down else None
            hand, deck = pile[: len(player.hand)], pile[len(player.hand) :]
            player = replace(player, deck=tuple(deck), hand=tuple(hand), committed=committed)
        players.append(player)
    return replace(state, players=tuple(players))


def check_deck(deck, setup):
    problems = [
        DeckProblem(f"No card is called {entry.card!r}.", entry.card)
        for entry in deck.cards
        if entry.card not in setup.cards.names
    ]
    if (size := sum(entry.count for entry in deck.cards)) != DECK_SIZE:
        problems.append(DeckProblem(f"A deck holds {DECK_SIZE} cards, not {size}."))
    return problems


def decks(cards=None):
    return {
        "ladder": Deck(tuple(DeckCard(name, 1) for name in Cards().names)),
        "pairs": Deck(tuple(DeckCard(name, 2) for name in ("Ant", "Dog", "Fox"))),
    }


TOY = Game(
    id="toy",
    title="High Card",
    summary="Commit a card face down; the highest scores.",
    rules_version=1,
    seats=range(2, 4),
    command_type=Commit | Swap | Flash,
    event_type=Shuffled | Drew | Committed | Swapped | Flashed | RoundEnded,
    view_type=View,
    options_type=Options,
    cards=Cards,
    initial=initial,
    start=start,
    decide=decide,
    evolve=evolve,
    prompts=prompts,
    outcome=outcome,
    view=view,
    redact=redact,
    describe=describe,
    default_move=default_move,
    twin=twin,
    reveals=(Flashed,),
    check_deck=check_deck,
    decks=decks,
    card_names=lambda cards: cards.names,
)
