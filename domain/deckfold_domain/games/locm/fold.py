"""How each event changes the table. Bookkeeping only: the rules have already spoken."""

from typing import TypeVar, cast, get_args

from msgspec.structs import replace

from . import events as e
from .state import Creature, Instance, Player, State

_Copy = TypeVar("_Copy", Instance, Creature)
_TableEvent = (
    e.TurnStarted
    | e.TripleOffered
    | e.TurnEnded
    | e.DrawFailed
    | e.PoolDrawn
    | e.BattleStarted
    | e.BattleWon
    | e.CardsGenerated
)
_PlayerEvent = (
    e.CardPicked
    | e.CardDrawn
    | e.AttackMade
    | e.HealthChanged
    | e.CreatureSummoned
    | e.CreatureDamaged
    | e.CreatureDied
    | e.RuneBroken
    | e.ItemUsed
    | e.DrawGained
    | e.CreatureAltered
    | e.WardBroken
    | e.CreatureReadied
    | e.DeckShuffled
    | e.BonusLost
    | e.DeckChosen
    | e.CreatureCopied
    | e.DrawEarned
)
_TABLE_EVENTS = frozenset(get_args(_TableEvent))


def evolve(state: State, event: _TableEvent | _PlayerEvent) -> State:
    if type(event) in _TABLE_EVENTS:  # Trying their cases first would slow every other event.
        return _evolve_table(state, cast("_TableEvent", event))
    event = cast("_PlayerEvent", event)
    player = _evolve_player(state, state.players[event.seat], event)
    return replace(state, players=_seated(state, event.seat, player))


def _evolve_table(state: State, event: _TableEvent) -> State:
    match event:
        case e.TurnStarted():
            return _start_turn(state, event)
        case e.TripleOffered():
            triple = tuple([state.cards[card.number] for card in event.cards])
            return replace(state, triples=(*state.triples, triple))
        case e.TurnEnded() | e.DrawFailed():
            return state
        case e.PoolDrawn():
            return replace(state, pool=event.numbers)
        case e.BattleStarted():
            holder = replace(state.players[event.bonus_seat], bonus=True, mana=1, max_mana=1)
            return replace(state, phase="battle", players=_seated(state, event.bonus_seat, holder))
        case e.BattleWon():
            return replace(state, phase="over", winner=event.seat)
        case e.CardsGenerated():
            return replace(state, cards={card.number: card for card in event.cards})


def _evolve_player(state: State, player: Player, event: _PlayerEvent) -> Player:
    match event:  # The commonest first.
        case e.CardPicked():
            assert event.card is not None, "A redacted event cannot be folded."
            return replace(player, picks=(*player.picks, state.cards[event.card.number]))
        case e.CardDrawn():
            return replace(player, deck=player.deck[1:], hand=(*player.hand, player.deck[0]))
        case e.AttackMade():
            return _with_creature(player, event.attacker, ready=False, has_attacked=True)
        case e.HealthChanged():
            lost = -event.change if event.source and event.change < 0 else 0
            return replace(player, health=event.health, health_lost=player.health_lost + lost)
        case e.CreatureSummoned():
            return replace(
                player,
                mana=player.mana - event.cost,
                hand=_without(player.hand, event.creature),
                board=(*player.board, _arrival(state, event)),
            )
        case e.CreatureDamaged():
            return _with_creature(player, event.creature, defense=event.defense)
        case e.CreatureDied():
            return replace(player, board=_without(player.board, event.creature))
        case e.RuneBroken():
            return replace(player, runes=player.runes[1:], next_draw=player.next_draw + event.draws)
        case e.ItemUsed():
            hand = _without(player.hand, event.item)
            return replace(player, mana=player.mana - event.cost, hand=hand)
        case e.DrawGained() | e.DrawEarned():
            return replace(player, next_draw=player.next_draw + event.draws)
        case e.CreatureAltered():
            return _with_creature(
                player,
                event.creature,
                attack=event.attack,
                defense=event.defense,
                keywords=event.keywords,
            )
        case e.WardBroken():
            before = player.board[_place(player.board, event.creature)].keywords
            keywords = tuple([word for word in before if word != "ward"])
            return _with_creature(player, event.creature, keywords=keywords)
        case e.CreatureReadied():
            return _with_creature(player, event.creature, ready=True)
        case e.DeckShuffled():
            deck = tuple([Instance(card.id, state.cards[card.number]) for card in event.cards])
            return replace(player, deck=deck)
        case e.BonusLost():
            return replace(player, bonus=False)
        case e.CreatureCopied():
            return replace(player, board=(*player.board, _arrival(state, event)))
        case e.DeckChosen():
            return replace(player, picks=tuple([state.cards[card.number] for card in event.cards]))


def _arrival(state: State, event: e.CreatureSummoned | e.CreatureCopied) -> Creature:
    id, card = event.creature.id, state.cards[event.creature.number]
    return Creature(id, card, event.lane, event.attack, event.defense, event.keywords, event.ready)


def _start_turn(state: State, event: e.TurnStarted) -> State:
    active, enemy = state.players[event.seat], state.players[1 - event.seat]
    active = replace(
        active,
        turn=event.turn,
        mana=event.mana,
        max_mana=event.mana,
        next_draw=1,
        health_lost=0,
        board=tuple([replace(c, ready=True, has_attacked=False) for c in active.board]),
    )
    enemy = replace(enemy, board=tuple([replace(c, ready=False) for c in enemy.board]))
    players = (enemy, active) if event.seat else (active, enemy)
    return replace(state, active=event.seat, players=players)


def _seated(state: State, seat: int, player: Player) -> tuple[Player, Player]:
    return (state.players[0], player) if seat else (player, state.players[1])


def _with_creature(player: Player, which: e.CardRef, **changes: object) -> Player:
    board = list(player.board)
    place = _place(player.board, which)
    board[place] = replace(board[place], **changes)
    return replace(player, board=tuple(board))


def _without(copies: tuple[_Copy, ...], which: e.CardRef) -> tuple[_Copy, ...]:
    place = _place(copies, which)
    return copies[:place] + copies[place + 1 :]


def _place(copies: tuple[_Copy, ...], which: e.CardRef) -> int:
    for place, copy in enumerate(copies):
        if copy.id == which.id:
            return place
    raise LookupError(f"The event names card {which.id}, which is not there.")
