"""What the house bots do next. Ids derive from the log, so each move is stored only once."""

from collections.abc import Container

import structlog

from deckfold_domain.framing import digest
from deckfold_domain.match.codec import codec, to_json
from deckfold_domain.match.judge import Order
from deckfold_domain.match.messages import Concede, HouseSeat, Join, Request
from deckfold_domain.rng import Rng

from .commands import command_key
from .history import Moment

log = structlog.get_logger()


def house_order(now: Moment, seed: str, answered: Container[str], at: int) -> Order | None:
    """The next command of a house bot, if one is due and not among those already answered."""
    match = now.match
    if match.ended or not match.has_its_rules:
        return None
    for house in match.header.bots:
        seat = house.seat
        if not match.seats[seat]:
            request = _request(house, "join")
            if command_key(request, seat) not in answered:
                return Order(seat, request, Join("", "", house.bot, "", house.deck), at)
        elif seat in match.prompts and (wait := match.wait(seat)):
            request = _request(house, f"move-{wait.prompt_id}", wait.prompt_id)
            if command_key(request, seat) not in answered and (move := _move(now, seed, house)):
                return Order(seat, request, move, at)
            # The bot failed or was refused. Giving up keeps the match from hanging.
            request = _request(house, f"concede-{wait.prompt_id}")
            if command_key(request, seat) not in answered:
                return Order(seat, request, Concede(), at)
    return None


def _request(house: HouseSeat, command_id: str, prompt: str = "") -> Request:
    return Request(actor=f"bot:{house.bot}", seat=house.seat, id=command_id, prompt=prompt)


def _move(now: Moment, seed: str, house: HouseSeat) -> object:
    match, sight = now.match, now.sight(house.seat)
    assert sight.prompt
    rng = Rng(digest("bot", seed, sight.prompt_id))
    try:
        move = match.game.bots[house.bot](match.setup, sight.view, sight.prompt, rng)
        # Even a refused move is logged, so it must be one that can be read again.
        return codec(match.game).command.decode(to_json(move))
    except Exception:
        log.exception("house_bot_failed", match=match.header.match_id, bot=house.bot)
        return None
