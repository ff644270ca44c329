"""What a legal action does (L17 to L19, L21, L24 to L26, L29 to L34, L54 to L56)."""

from msgspec.structs import replace

from .cards import KEYWORDS, Card
from .events import (
    AttackMade,
    BattleWon,
    CardRef,
    CreatureAltered,
    CreatureCopied,
    CreatureDamaged,
    CreatureDied,
    CreatureReadied,
    CreatureSummoned,
    DrawEarned,
    DrawGained,
    Event,
    HealthCause,
    HealthChanged,
    ItemUsed,
    RuneBroken,
    WardBroken,
)
from .state import LANE_SIZE, Creature, Instance, State, ref

HEALTH_PER_DRAW = 5


class Action:
    """Writes the events of one action by the active seat.

    No action touches a creature twice, so only health is tracked as it goes. That spares `decide`
    from folding events that the caller is about to fold.
    """

    __slots__ = ("_enemy", "_events", "_health", "_lost", "_players", "_seat", "_version")

    def __init__(self, state: State) -> None:
        self._seat, self._enemy = state.active, 1 - state.active
        self._players, self._version = state.players, state.version
        self._health = [state.players[0].health, state.players[1].health]
        self._lost = [state.players[0].health_lost, state.players[1].health_lost]
        self._events: list[Event] = []

    def summon(self, copy: Instance, lane: int) -> list[Event]:
        card, source = copy.card, ref(copy)
        ready = "charge" in card.keywords
        self._events.append(
            CreatureSummoned(
                self._seat, source, lane, card.cost, card.attack, card.defense, card.keywords, ready
            )
        )
        self._on_play(card, source)
        if card.area and (to := copy_lane(card, lane, self._players[self._seat].board)) is not None:
            double = replace(source, id=source.id + 1)
            self._events.append(
                CreatureCopied(
                    self._seat, double, to, card.attack, card.defense, card.keywords, ready, source
                )
            )
            self._on_play(card, double)
        return self._finish()

    def use(self, copy: Instance, target: Creature | None) -> list[Event]:
        item, source = copy.card, ref(copy)
        self._events.append(ItemUsed(self._seat, source, _ref_or_none(target), item.cost))
        if target:
            owner = self._seat if item.kind == "green" else self._enemy
            for creature in affected(item, target, self._players[owner].board):
                self._apply_item(item, source, owner, creature)
                self._on_play(item, source)
        else:
            self._on_play(item, source, aimed_at_enemy=item.defense)
        return self._finish()

    def attack(self, attacker: Creature, target: Creature | None) -> list[Event]:
        source = ref(attacker)
        self._events.append(AttackMade(self._seat, source, _ref_or_none(target)))
        if target:
            dealt = self._strike(attacker, self._enemy, target)
            self._strike(target, self._seat, attacker)
            if "breakthrough" in attacker.keywords and dealt > target.defense:
                self._change_health(self._enemy, target.defense - dealt, "breakthrough", source)
        else:
            dealt = attacker.attack
            self._change_health(self._enemy, -dealt, "attack", source)
        if "drain" in attacker.keywords:
            self._change_health(self._seat, dealt, "drain", source)
        return self._finish()

    def _on_play(self, card: Card, source: CardRef, aimed_at_enemy: int = 0) -> None:
        self._change_health(self._seat, card.own_health, "card", source)
        self._change_health(self._enemy, card.enemy_health + aimed_at_enemy, "card", source)
        if card.draw:
            self._events.append(DrawGained(self._seat, card.draw, source))

    def _apply_item(self, item: Card, source: CardRef, owner: int, target: Creature) -> None:
        after = altered(target, item)
        if after != target:
            self._events.append(
                CreatureAltered(
                    owner, ref(target), after.attack, after.defense, after.keywords, source
                )
            )
        gives_charge = item.kind == "green" and "charge" in item.keywords
        if gives_charge and not (target.ready or target.has_attacked):
            self._events.append(CreatureReadied(owner, ref(target), source))
        self._damage(owner, after, -item.defense, source, lethal=False)

    def _strike(self, striker: Creature, owner: int, target: Creature) -> int:
        lethal = "lethal" in striker.keywords
        return self._damage(owner, target, striker.attack, ref(striker), lethal)

    def _damage(
        self, owner: int, target: Creature, amount: int, source: CardRef, lethal: bool
    ) -> int:
        """Returns the damage dealt."""
        if amount <= 0:
            return 0
        creature = ref(target)
        if "ward" in target.keywords:
            self._events.append(WardBroken(owner, creature, source))
            return 0
        left = target.defense - amount
        self._events.append(CreatureDamaged(owner, creature, amount, left, source))
        if left <= 0 or lethal:
            self._events.append(
                CreatureDied(owner, creature, "damage" if left <= 0 else "lethal", source)
            )
        return amount

    def _change_health(self, seat: int, change: int, cause: HealthCause, source: CardRef) -> None:
        if not change:
            return
        before = self._health[seat]
        health = self._health[seat] = before + change
        self._events.append(HealthChanged(seat, change, health, cause, source))
        for rune in self._players[seat].runes:
            if health <= rune < before:
                self._events.append(RuneBroken(seat, rune, draws=1))
        if self._version == "1.5" and change < 0:
            earned = self._lost[seat] // HEALTH_PER_DRAW
            lost = self._lost[seat] = self._lost[seat] - change
            if draws := lost // HEALTH_PER_DRAW - earned:
                self._events.append(DrawEarned(seat, lost, draws))

    def _finish(self) -> list[Event]:
        if self._health[self._enemy] <= 0:
            self._events.append(BattleWon(self._seat))
        elif self._health[self._seat] <= 0:
            self._events.append(BattleWon(self._enemy))
        return self._events


def copy_lane(card: Card, lane: int, board: tuple[Creature, ...]) -> int | None:
    """Where a copy arrives, if one does, when a card is summoned onto this board."""
    if not card.area:
        return None
    to = lane if card.area == 1 else 1 - lane
    taken = [lane, *(creature.lane for creature in board)]
    return to if taken.count(to) < LANE_SIZE else None


def affected(item: Card, target: Creature, board: tuple[Creature, ...]) -> list[Creature]:
    """The creatures of the target's board on which an item acts."""
    if not item.area:
        return [target]
    return [creature for creature in board if item.area == 2 or creature.lane == target.lane]


def altered(creature: Creature, item: Card) -> Creature:
    """A creature once an item has done all but its damage."""
    if item.kind == "green":
        keywords = [w for w in KEYWORDS if w in creature.keywords or w in item.keywords]
    else:
        keywords = [w for w in creature.keywords if w not in item.keywords]
    return replace(
        creature,
        attack=max(0, creature.attack + item.attack),
        defense=creature.defense + max(0, item.defense),
        keywords=tuple(keywords),
    )


def _ref_or_none(target: Creature | None) -> CardRef | None:
    return ref(target) if target else None
