"""The deal and the start of each turn (L7, L9 to L16)."""

from deckfold_domain import Emitter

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
from .state import HAND_SIZE, Player, State, ref

OPENING_HANDS = (4, 5)
MAX_MANA = 12
LAST_TURN_WITH_DRAWS = 50


def start_battle(table: Emitter[State, Event]) -> None:
    table.emit(BattleStarted(bonus_seat=1))
    for seat, count in enumerate(OPENING_HANDS):
        for copy in table.state.players[seat].deck[:count]:
            table.emit(CardDrawn(seat, ref(copy), "deal"))
    for event in _start_turn(0, table.state.players[0]):
        table.emit(event)


def end_turn(state: State, seat: int) -> list[Event]:
    return [TurnEnded(seat), *_start_turn(1 - seat, state.players[1 - seat])]


def _start_turn(seat: int, player: Player) -> list[Event]:
    turn = player.turn + 1
    keeps_bonus = player.bonus and player.mana > 0
    events: list[Event] = [BonusLost(seat)] if player.bonus and not keeps_bonus else []
    events.append(TurnStarted(seat, turn, min(turn, MAX_MANA) + keeps_bonus, player.next_draw))
    return events + _draws(seat, player, turn)


def _draws(seat: int, player: Player, turn: int) -> list[Event]:
    events: list[Event] = []
    drawn, health, runes = 0, player.health, iter(player.runes)
    for _ in range(player.next_draw):
        if (too_late := turn > LAST_TURN_WITH_DRAWS) or drawn == len(player.deck):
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
    if health <= 0:
        events.append(BattleWon(1 - seat))
    return events
