"""Applies events. Bookkeeping only."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast, get_args

from msgspec.structs import replace

from . import events as e
from .parts import SHADOW, Grant, Pile, Spot, Zone
from .state import TAKE_BACKS, Attack, Defender, Piece, Side, State, Tally, Undo

T = TypeVar("T")

_SPOTS = frozenset(get_args(Spot))
_SECRET_SPOTS = ("hand", "arsenal")
_FRESH = Tally()
_FOLDS: dict[type, Callable[[State, Any], State]] = {}


def evolve(state: State, event: e.Event) -> State:
    return _FOLDS[type(event)](state, event)


def _fold(function: Callable[[State, T], State]) -> Callable[[State, T], State]:
    """Registers a function for the events in its annotation: quicker than a long `match`."""
    kinds = function.__annotations__["event"]
    _FOLDS.update(dict.fromkeys(get_args(kinds) or (kinds,), function))
    return function


def _side(state: State, seat: int, **changes: Any) -> State:
    sides = list(state.sides)
    sides[seat] = replace(sides[seat], **changes)
    return replace(state, sides=tuple(sides))


def _tally(state: State, seat: int, **additions: Any) -> State:
    tally = state.sides[seat].tally
    sums = {name: getattr(tally, name) + more for name, more in additions.items()}
    return _side(state, seat, tally=replace(tally, **sums))


def _pile(state: State, seat: int, pile: Pile, cards: tuple[str, ...]) -> State:
    return _side(state, seat, piles={**state.sides[seat].piles, pile: cards})


def _get(state: State, seat: int, handle: int) -> Piece:
    return cast(Piece, state.sides[seat].find(handle))


def _piece(state: State, seat: int, handle: int, **changes: Any) -> State:
    pieces = [replace(p, **changes) if p.handle == handle else p for p in state.sides[seat].pieces]
    return _side(state, seat, pieces=tuple(pieces))


def _attack(state: State, **changes: Any) -> State:
    return replace(state, attack=replace(cast(Attack, state.attack), **changes))


def _add(state: State, seat: int, names: Iterable[str], zone: Spot, **fields: Any) -> State:
    numbered = enumerate(names, state.next_handle)
    new = [Piece(handle, name, seat, zone, state.turn, **fields) for handle, name in numbered]
    state = _side(state, seat, pieces=(*state.sides[seat].pieces, *new))
    return replace(state, next_handle=state.next_handle + len(new))


def _drop(state: State, seat: int, *handles: int) -> State:
    kept = [piece for piece in state.sides[seat].pieces if piece.handle not in handles]
    return _side(state, seat, pieces=tuple(kept))


def _without(items: tuple[T, ...], gone: Iterable[T]) -> tuple[T, ...]:
    left = list(items)
    for item in gone:
        left.remove(item)
    return tuple(left)


def _move(state: State, seat: int, card: str, handle: int, origin: Zone, to: Zone) -> State:
    """A card that lands on a spot is its side's last piece."""
    side = state.sides[seat]
    piece = side.find(handle) if handle else None
    if piece:
        state = _drop(state, seat, handle)
    elif origin == "bottom":
        state = _pile(state, seat, "deck", side.deck[:-1])
    else:
        pile = cast(Pile, origin)
        state = _pile(state, seat, pile, _without(side.piles[pile], (card,)))
    side = state.sides[seat]
    if to in _SPOTS:
        if piece and origin not in _SECRET_SPOTS and to not in _SECRET_SPOTS:
            return _side(state, seat, pieces=(*side.pieces, replace(piece, zone=to)))
        grants = piece.grants if piece and to == "playing" else ()
        return _add(state, seat, (card,), cast(Spot, to), grants=grants)
    if to in ("deck", "bottom"):
        return _pile(
            state, seat, "deck", (card, *side.deck) if to == "deck" else (*side.deck, card)
        )
    state = _pile(state, seat, cast(Pile, to), (*side.piles[cast(Pile, to)], card))
    return _tally(state, seat, banished=(card,)) if to == "banished" else state


@_fold
def _told(state: State, event: e.CardsShown | e.Rolled | e.Picked | e.Instructed) -> State:
    return state


@_fold
def _used(state: State, event: e.AbilityUsed) -> State:
    state = _tally(state, event.seat, used=(Grant(event.card, (event.ability,)),))
    attack = state.attack
    return _attack(state, reacted=True) if attack and attack.seat == event.seat else state


@_fold
def _seated(state: State, event: e.HeroSeated) -> State:
    state = _side(state, event.seat, hero=event.hero, life=event.life)
    return _add(_pile(state, event.seat, "spare", event.gear), event.seat, (event.hero,), "hero")


@_fold
def _worn(state: State, event: e.GearWorn) -> State:
    spare = _without(state.sides[event.seat].piles["spare"], event.cards)
    return _add(_pile(state, event.seat, "spare", spare), event.seat, event.cards, "gear")


@_fold
def _shuffled(state: State, event: e.DeckShuffled) -> State:
    return _pile(state, event.seat, "deck", event.cards)


@_fold
def _arranged(state: State, event: e.DeckArranged) -> State:
    rest, kept = state.sides[event.seat].deck[event.count :], event.count - event.under
    return _pile(state, event.seat, "deck", event.cards[:kept] + rest + event.cards[kept:])


@_fold
def _drawn(state: State, event: e.CardsDrawn) -> State:
    state = _pile(state, event.seat, "deck", state.sides[event.seat].deck[event.count :])
    return _add(state, event.seat, event.cards, "hand")


@_fold
def _pitch_returned(state: State, event: e.PitchReturned) -> State:
    state = _pile(state, event.seat, "deck", state.sides[event.seat].deck + event.cards)
    return _pile(state, event.seat, "pitch", ())


@_fold
def _turn_started(state: State, event: e.TurnStarted) -> State:
    state = replace(state, active=event.seat, round=event.round, turn=state.turn + 1, phase="start")
    return state if event.seat == SHADOW else _tally(state, event.seat, actions=1)


@_fold
def _phase_started(state: State, event: e.PhaseStarted) -> State:
    return replace(state, phase=event.phase, last_placed=None)


@_fold
def _healed(state: State, event: e.AlliesHealed) -> State:
    pieces = [replace(p, damage=0) if p.damage else p for p in state.shadow.pieces]
    return _side(state, SHADOW, pieces=tuple(pieces))


@_fold
def _turn_ended(state: State, event: e.TurnEnded) -> State:
    def expired(piece: Piece) -> Piece:
        grants = tuple(grant for grant in piece.grants if grant.lasting)
        bonus = tuple(grant for grant in piece.bonus if grant.lasting)
        return replace(piece, grants=grants, bonus=bonus, boost=0)

    def rested(side: Side) -> Side:
        foes_turn = (side is state.shadow) != (event.seat == SHADOW)
        effects = tuple(grant for grant in side.effects if grant.lasting and not foes_turn)
        pieces = [expired(p) if p.grants or p.bonus or p.boost else p for p in side.pieces]
        return replace(side, pieces=tuple(pieces), effects=effects, tally=_FRESH)

    return replace(state, sides=tuple(map(rested, state.sides)))


@_fold
def _revealed(state: State, event: e.CardsRevealed) -> State:
    state = _pile(state, SHADOW, "deck", state.shadow.deck[len(event.cards) :])
    return _pile(state, SHADOW, "revealed", event.cards)


@_fold
def _moved(state: State, event: e.CardMoved) -> State:
    return _move(state, event.seat, event.card, event.handle, event.origin, event.to)


@_fold
def _played(state: State, event: e.CardPlayed) -> State:
    seat = event.seat
    state = _move(state, seat, event.card, event.handle, event.origin, "playing")
    state = _piece(state, seat, state.sides[seat].pieces[-1].handle, facts=event.facts)
    if state.attack and state.attack.seat == seat:
        state = _attack(state, reacted=True)
    return _tally(state, seat, played=(event.card,))


@_fold
def _pitched(state: State, event: e.CardPitched) -> State:
    state = _move(state, event.seat, event.card, event.handle, "hand", "pitch")
    return _tally(state, event.seat, resources=event.resources)


@_fold
def _paid(state: State, event: e.Paid) -> State:
    return _tally(state, event.seat, resources=-event.resources, actions=-event.actions)


@_fold
def _gained(state: State, event: e.Gained) -> State:
    return _tally(
        state,
        event.seat,
        resources=event.resources,
        actions=event.actions,
        shield=event.shield,
        swings=(event.swing.handle,) if event.swing else (),
    )


@_fold
def _limited(state: State, event: e.LimitReached) -> State:
    return _tally(state, event.seat, limits=((event.handle, event.limit),))


@_fold
def _granted(state: State, event: e.BonusGranted) -> State:
    seat, grant = event.seat, event.grant
    if event.to == "attack":
        return _attack(state, grants=(*cast(Attack, state.attack).grants, grant))
    if event.holder is None:
        return _side(state, seat, effects=(*state.sides[seat].effects, grant))
    piece = _get(state, seat, event.holder.handle)
    if event.to == "support":
        return _piece(state, seat, piece.handle, bonus=(*piece.bonus, grant))
    return _piece(state, seat, piece.handle, grants=(*piece.grants, grant))


@_fold
def _power_changed(state: State, event: e.PowerChanged) -> State:
    piece = _get(state, event.seat, event.holder.handle)
    if event.lasting:
        return _piece(state, event.seat, piece.handle, counters=piece.counters + event.amount)
    return _piece(state, event.seat, piece.handle, boost=piece.boost + event.amount)


@_fold
def _placed(state: State, event: e.Placed) -> State:
    piece = _get(state, SHADOW, event.card.handle)
    zone = "allies" if piece.zone == "playing" else piece.zone
    state = _piece(state, SHADOW, piece.handle, zone=zone, facing=event.facing)
    return replace(state, last_placed=event.facing) if event.why in ("fewest", "next") else state


@_fold
def _attached(state: State, event: e.Attached) -> State:
    piece = _get(state, SHADOW, event.card.handle)
    zone = "permanents" if piece.zone == "permanents" else "attached"
    bonus = (event.bonus,) if event.bonus else ()
    return _piece(state, SHADOW, piece.handle, zone=zone, host=event.ally.handle, bonus=bonus)


@_fold
def _declared(state: State, event: e.AttackDeclared) -> State:
    seat, (handle, name) = event.seat, (event.attacker.handle, event.attacker.name)
    piece = state.sides[seat].find(handle) or Piece(handle, name, seat, "chain")
    if piece.zone == "playing":
        state = _piece(state, seat, handle, zone="chain")
    elif seat != SHADOW:
        piece = replace(piece, facts=event.facts)
    if event.bonuses:
        state = _side(state, seat, effects=_without(state.sides[seat].effects, event.bonuses))
    target = event.target.handle if event.target else 0
    attack = Attack(piece, event.foe, event.base, target, event.keywords, event.bonuses)
    state = _tally(state, seat, attacked=(piece,))
    return replace(state, attack=attack, chain=(*state.chain, piece))


@_fold
def _retargeted(state: State, event: e.AttackRetargeted) -> State:
    return _attack(state, target=0, defenders=())


@_fold
def _stack_defended(state: State, event: e.StackDefended) -> State:
    return _attack(state, defenders=tuple(Defender(c.handle, c.name, True) for c in event.cards))


@_fold
def _defended(state: State, event: e.Defended) -> State:
    if event.origin == "gear":
        piece = _get(state, event.seat, event.handle)
        state = replace(state, worn=(*state.worn, piece.handle))
    else:
        state = _move(state, event.seat, event.card, event.handle, event.origin, "chain")
        piece = state.sides[event.seat].pieces[-1]
    defender = Defender(piece.handle, piece.name, "hand" in (event.origin, piece.facts.origin))
    return _attack(state, defenders=(*cast(Attack, state.attack).defenders, defender))


@_fold
def _blocked(state: State, event: e.Blocked) -> State:
    return _attack(state, blocked=event.amount)


@_fold
def _resolved(state: State, event: e.AttackResolved) -> State:
    return _attack(state, resolved=True)


@_fold
def _hit(state: State, event: e.AttackHit) -> State:
    piece = cast(Attack, state.attack).piece
    return _tally(state, piece.seat, hits=(piece.handle,))


@_fold
def _attack_ended(state: State, event: e.AttackEnded) -> State:
    return replace(state, attack=None)


@_fold
def _chain_closed(state: State, event: e.ChainClosed) -> State:
    return replace(state, chain=(), worn=())


@_fold
def _dented(state: State, event: e.GearDented) -> State:
    piece = _get(state, event.seat, event.gear.handle)
    return _piece(state, event.seat, piece.handle, dents=piece.dents + 1)


@_fold
def _ally_damaged(state: State, event: e.AllyDamaged) -> State:
    ally = _get(state, SHADOW, event.ally.handle)
    return _piece(state, SHADOW, ally.handle, damage=ally.damage + event.amount)


@_fold
def _milled(state: State, event: e.Milled) -> State:
    state = _pile(state, SHADOW, "deck", state.shadow.deck[len(event.cards) :])
    return _pile(state, SHADOW, "graveyard", state.shadow.piles["graveyard"] + event.cards)


@_fold
def _prevented(state: State, event: e.Prevented) -> State:
    return _tally(state, event.seat, shield=-event.amount) if event.by == "shield" else state


@_fold
def _life_changed(state: State, event: e.LifeChanged) -> State:
    tally = state.sides[event.seat].tally
    hurt = tally.hurt or (event.amount < 0 and event.why != "start")
    return _side(state, event.seat, life=event.life, tally=replace(tally, hurt=hurt))


@_fold
def _tokens_created(state: State, event: e.TokensCreated) -> State:
    names, host = (event.token,) * event.count, event.ally.handle if event.ally else 0
    return _add(state, event.seat, names, "permanents", facing=event.facing, host=host)


@_fold
def _tokens_removed(state: State, event: e.TokensRemoved) -> State:
    return _drop(state, event.seat, *event.handles)


@_fold
def _frozen(state: State, event: e.Frozen) -> State:
    if event.ally:
        return _piece(state, SHADOW, event.ally.handle, frozen_by=event.seat)
    return replace(state, frozen_by=event.seat)


@_fold
def _thawed(state: State, event: e.Thawed) -> State:
    for ally in state.allies:
        if ally.frozen_by == event.seat:
            state = _piece(state, SHADOW, ally.handle, frozen_by=None)
    return replace(state, frozen_by=None) if state.frozen_by == event.seat else state


@_fold
def _soul_reported(state: State, event: e.SoulReported) -> State:
    tally = replace(state.sides[event.seat].tally, has_soul=event.has_soul)
    return _side(state, event.seat, tally=tally)


@_fold
def _reported(state: State, event: e.Reported) -> State:
    undo = Undo(event.seat, event.text, replace(state, undos=()))
    return replace(state, undos=(*state.undos, undo)[-TAKE_BACKS:])


@_fold
def _taken_back(state: State, event: e.TakenBack) -> State:
    before = state.undos[-1].before
    return replace(before, undos=state.undos[:-1], votes=state.votes, next_handle=state.next_handle)


@_fold
def _sealed(state: State, event: e.ReportsSealed) -> State:
    return replace(state, undos=())


@_fold
def _voted(state: State, event: e.Voted) -> State:
    return replace(state, votes=(*state.votes, event.seat))


@_fold
def _ended(state: State, event: e.GameEnded) -> State:
    return replace(state, ending=event.reason)


@_fold
def _agenda_changed(state: State, event: e.AgendaChanged) -> State:
    return replace(state, agenda=state.agenda[: len(state.agenda) - event.done] + event.added)
