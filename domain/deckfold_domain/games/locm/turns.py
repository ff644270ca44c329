"""The deal and the start of each turn (L7, L9 to L16, L57)."""

from collections.abc import Callable

from deckfold_domain import Emitter, Rng

from .events import (
    BattleStarted,
    BattleWon,
    BonusLost,
    CardDrawn,
    DrawFailed,
    Event,
    HealthChanged,
    RuneBroken,
    TurnEnded,
    TurnStarted,
)
from .fold import evolve
from .state import HAND_SIZE, SEATS, Player, State, ref

OPENING_HANDS = (4, 5)
MAX_MANA = 12
TURN_LIMIT = 50
FATIGUE = 10


def start_battle(
    state: State, last_choice: Event, shuffle: Callable[[State, int, Rng], Event], rng: Rng
) -> list[Event]:
    """All that follows the choice that completes both decks."""
    table = Emitter[State, Event](state, evolve)
    table.emit(last_choice)
    for seat in SEATS:
        table.emit(shuffle(table.state, seat, rng))
    table.emit(BattleStarted(bonus_seat=1))
    for seat, count in enumerate(OPENING_HANDS):
        for copy in table.state.players[seat].deck[:count]:
            table.emit(CardDrawn(seat, ref(copy), "deal"))
    for event in _start_turn(table.state, 0):
        table.emit(event)
    return table.events


def end_turn(state: State, seat: int) -> list[Event]:
    return [TurnEnded(seat), *_start_turn(state, 1 - seat)]


def _start_turn(state: State, seat: int) -> list[Event]:
    player = state.players[seat]
    turn = player.turn + 1
    keeps_bonus = player.bonus and player.mana > 0
    events: list[Event] = [BonusLost(seat)] if player.bonus and not keeps_bonus else []
    events.append(TurnStarted(seat, turn, min(turn, MAX_MANA) + keeps_bonus, player.next_draw))
    draw = _draws_costing_runes if state.version == "1.2" else _draws_costing_health
    draws, health = draw(seat, player, turn)
    return [*events, *draws, BattleWon(1 - seat)] if health <= 0 else events + draws


def _draws_costing_runes(seat: int, player: Player, turn: int) -> tuple[list[Event], int]:
    """The attempts of 1.2, and the health that they leave."""
    events: list[Event] = []
    drawn, health, runes = 0, player.health, iter(player.runes)
    for _ in range(player.next_draw):
        if (too_late := turn > TURN_LIMIT) or drawn == len(player.deck):
            events.append(DrawFailed(seat, "turn_limit" if too_late else "empty_deck"))
            if rune := next(runes, 0):
                events.append(RuneBroken(seat, rune, draws=0))
            if rune != health:
                events.append(HealthChanged(seat, rune - health, rune, "failed_draw", None))
                health = rune
        elif len(player.hand) + drawn >= HAND_SIZE:
            events.append(DrawFailed(seat, "full_hand"))
        else:
            events.append(CardDrawn(seat, ref(player.deck[drawn]), "turn"))
            drawn += 1
    return events, health


def _draws_costing_health(seat: int, player: Player, turn: int) -> tuple[list[Event], int]:
    """The attempts of 1.5, and the health that they leave."""
    events: list[Event] = []
    drawn, health = 0, player.health
    if turn > TURN_LIMIT:
        health -= FATIGUE
        events.append(HealthChanged(seat, -FATIGUE, health, "turn_limit", None))
    for _ in range(player.next_draw):
        if len(player.hand) + drawn >= HAND_SIZE:
            events.append(DrawFailed(seat, "full_hand"))
        elif drawn == len(player.deck):
            health -= FATIGUE
            events.append(DrawFailed(seat, "empty_deck"))
            events.append(HealthChanged(seat, -FATIGUE, health, "failed_draw", None))
        else:
            events.append(CardDrawn(seat, ref(player.deck[drawn]), "turn"))
            drawn += 1
    return events, health
