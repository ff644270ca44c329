"""The rules: what may be done, and what follows. They change nothing, and answer with events."""

from collections.abc import Sequence

from deckfold_domain import Deck, Emitter, Option, Outcome, Prompt, Refused, Result, Rng, offered

from .messages import Bid, BidPlaced, Dealt, Event, PrizeTurned, RoundSettled, Shuffled
from .state import State, evolve
from .wording import stakes


def start(state: State, decks: Sequence[Deck], rng: Rng) -> list[Event]:
    out: Emitter[State, Event] = Emitter(state, evolve)
    out.emit(Shuffled(rng.shuffled("stock", state.stock), rng.shuffled("prizes", state.prizes)))
    for seat in range(len(state.players)):
        out.emit(Dealt(seat, tuple(sorted(out.state.stock[: state.options.rounds]))))
    out.emit(_next_prize(out.state))
    return out.events


def prompts(state: State) -> list[Prompt[Bid]]:
    """Everyone who has yet to bid is asked at once."""
    return [
        Prompt(seat, "bid", stakes(state.pot), _bids(player.hand))
        for seat, player in enumerate(state.players)
        if player.hand and player.bid is None
    ]


def decide(state: State, seat: int, command: Bid, rng: Rng) -> list[Event] | Refused:
    # Judging by the prompt keeps what is offered and what is accepted the same.
    prompt = next((prompt for prompt in prompts(state) if prompt.seat == seat), None)
    if prompt is None:
        return Refused("already_bid", "You have bid. Wait for the others.")
    if isinstance(offered(prompt, command), Refused):
        return Refused("not_in_hand", f"You hold no {command.card}.")

    out: Emitter[State, Event] = Emitter(state, evolve)
    out.emit(BidPlaced(seat, command.card))
    bids = tuple(player.bid for player in out.state.players if player.bid is not None)
    if len(bids) == len(state.players):
        out.emit(RoundSettled(bids, _taker(bids, state.pot), state.pot))
        if state.round < state.options.rounds:
            out.emit(_next_prize(out.state))
    return out.events


def outcome(state: State) -> Outcome | None:
    if any(len(player.spent) < state.options.rounds for player in state.players):
        return None
    gold = [player.gold for player in state.players]
    richest: Result = "win" if gold.count(max(gold)) == 1 else "draw"
    return Outcome(tuple(richest if mine == max(gold) else "loss" for mine in gold), "gold")


def default_move(state: State, seat: int) -> Bid:
    return Bid(state.players[seat].hand[0])


def _bids(hand: Sequence[int]) -> tuple[Option[Bid], ...]:
    return tuple(Option(f"Bid {card}", Bid(card)) for card in sorted(set(hand)))


def _next_prize(state: State) -> PrizeTurned:
    return PrizeTurned(state.prizes[0])


def _taker(bids: Sequence[int], pot: int) -> int | None:
    """Equal bids cancel. Of the rest, the highest takes gold and the lowest takes a curse."""
    alone = [bid for bid in bids if bids.count(bid) == 1]
    if not alone:
        return None
    return bids.index(min(alone) if pot < 0 else max(alone))
