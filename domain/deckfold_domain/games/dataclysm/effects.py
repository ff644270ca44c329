"""Resolves effects, one step at a time, and queues those that they trigger (D25, D31)."""

from collections.abc import Sequence
from typing import Literal

from deckfold_domain import Emitter, Rng

from . import cards as c
from . import events as e
from .field import group, holds, standing
from .fold import evolve
from .legal import Retrieving, discarding, retrieving, scaled, steps_of
from .state import SEATS, State, Troop

MAX_CHAIN = 200


class Resolver(Emitter[State, e.Event]):
    def __init__(self, state: State, rng: Rng) -> None:
        super().__init__(state, evolve)
        self.rng = rng
        self._triggered: list[e.Effect] = []  # Since the last `settle`, and so "together".

    def resolve(self) -> bool:
        """Take the first effect in the queue one step on. False if it waits for a choice."""
        effect = self.state.queue[0]
        steps = steps_of(self.state, effect)
        if effect.trigger is not None and self.state.chain >= MAX_CHAIN:
            self.emit(e.GameEnded(None, "endless_chain"))
        elif effect.step == len(steps):
            if effect.trigger is None:
                self.emit(e.CardSpent(effect.seat, effect.card))
                self.settle()
            self.emit(e.EffectFinished())
            self.check_losses()
        elif not holds(self.state, effect.seat, steps[effect.step].condition):
            self.emit(e.EffectAdvanced())
        elif self._do(effect, steps[effect.step]):
            self.emit(e.EffectAdvanced())
            self.settle()
        else:
            return False
        return True

    def settle(self) -> None:
        """Destroy the troops at 0 HP (D13), then queue all that has been triggered (D31)."""
        while True:
            stats = standing(self.state)
            if not (dead := [t for t in self.state.troops if stats[t.handle].hp <= 0]):
                break
            self._destroy(dead, "")
        if not self._triggered:
            return
        active = self.state.active
        self._triggered.sort(key=lambda t: (t.seat != active, t.source.slot if t.source else -1))
        # The queue is first in, first out, so nothing past the one that ends the match matters.
        waiting = sum(effect.trigger is not None for effect in self.state.queue)
        for effect in self._triggered[: MAX_CHAIN + 1 - self.state.chain - waiting]:
            self.emit(e.EffectQueued(effect))
        self._triggered.clear()

    def check_losses(self) -> None:
        players = self.state.players
        if losers := [seat for seat in SEATS if players[seat].hp <= 0 or players[seat].overdrawn]:
            winner = 1 - losers[0] if len(losers) == 1 else None
            by_hp = any(players[seat].hp <= 0 for seat in losers)
            self.emit(e.GameEnded(winner, "hp" if by_hp else "empty_deck"))

    def trigger(self, troop: Troop, when: c.Moment) -> None:
        """Something has happened to this troop."""
        for index, trigger in enumerate(troop.card.triggers):
            if trigger.when == when:
                self._triggered.append(e.Effect(troop.seat, troop.card.name, index, troop.ref))

    def announce(self, seat: int, when: c.Moment, ally: Troop | None = None) -> None:
        """Something has happened to a seat, or to its `ally`: tell its troops and the Settings."""
        state, target = self.state, ally.handle if ally else None
        listeners: list[tuple[c.Settings | c.TroopCard, Troop | None]] = [
            (t.card, t) for t in state.players[seat].troops if t.handle != target
        ]
        if state.settings:
            listeners.append((state.settings, None))
        for card, troop in listeners:
            for index, trigger in enumerate(card.triggers):
                if trigger.when == when and (ally is None or c.fits(ally.card, trigger.only)):
                    source = troop.ref if troop else None
                    self._triggered.append(e.Effect(seat, card.name, index, source, target))

    def arrive(self, event: e.TroopPlayed | e.TroopMade | e.TroopRevived) -> None:
        self.emit(event)
        troop = self.state.players[event.troop.seat].at(event.troop.slot)
        assert troop is not None
        self.trigger(troop, "enter")
        self.announce(troop.seat, "ally_enters", troop)

    def newcomer(self, seat: int, slot: int, name: str) -> e.TroopRef:
        return e.TroopRef(seat, slot, self.state.next_handle, name)

    def draw(self, seat: int, amount: int, cause: str = "") -> None:
        deck = self.state.players[seat].deck
        for card in deck[:amount]:
            self.emit(e.CardDrawn(seat, card, cause))
        if amount > len(deck):
            self.emit(e.DrawFailed(seat, cause))

    def retrieve(self, choice: Retrieving, name: str) -> None:
        if not choice.to_field:
            self.emit(e.CardRecalled(choice.seat, name, choice.cause))
        elif troop := self._place(self.state.queue[0], name):
            self.arrive(e.TroopRevived(troop, choice.cause))

    def _do(self, effect: e.Effect, step: c.Step) -> bool:
        """False if a player must choose. Whether one must depends only on public facts."""
        match step:
            case c.ForceDiscard():
                wanted = discarding(self.state, effect, step)
                hand = self.state.players[wanted.seat].hand
                if 0 < wanted.amount < len(hand):
                    return False
                if wanted.amount:
                    self.emit(e.CardsDiscarded(wanted.seat, tuple(sorted(hand)), effect.card))
            case c.Recall() | c.Revive():
                choice = retrieving(self.state, effect, step)
                if len(choice.cards) > 1:
                    return False
                for name in choice.cards:
                    self.retrieve(choice, name)
            case c.Make():
                for _ in range(step.amount):
                    if troop := self._place(effect, step.card):
                        self.arrive(e.TroopMade(troop, effect.card))
            case c.Purge():
                for seat in self._seats(effect, step.to):
                    if self.state.players[seat].discard:
                        self.emit(e.PilePurged(seat, effect.card))
            case c.Boost():
                for t in self._troops(effect, step.to, step.only):
                    self.emit(e.TroopBoosted(t.ref, step.atk, step.hp, step.abilities, effect.card))
            case c.Destroy():
                self._destroy(self._troops(effect, step.to, step.only), effect.card)
            case c.Void() | c.Return():
                how: Literal["voided", "returned"]
                how = "voided" if isinstance(step, c.Void) else "returned"
                for t in self._troops(effect, step.to, step.only):
                    self.emit(e.TroopLeft(t.ref, how, t.placeholder, effect.card))
            case _:
                if amount := scaled(self.state, effect.seat, step.amount, step.per):
                    for seat in self._seats(effect, step.to):
                        self._on_player(step, seat, amount, effect.card)
                    if isinstance(step, c.Damage | c.Heal):
                        for t in self._troops(effect, step.to, step.only):
                            self._on_troop(step, t, amount, effect.card)
        return True

    def _on_player(
        self,
        step: c.Damage | c.Heal | c.Curse | c.Cleanse | c.Draw | c.Mill,
        seat: int,
        amount: int,
        cause: str,
    ) -> None:
        player = self.state.players[seat]
        match step:
            case c.Damage():
                self.emit(e.HpChanged(seat, -amount, cause))
            case c.Heal():
                self.emit(e.HpChanged(seat, amount, cause))
            case c.Curse():
                self.emit(e.CurseChanged(seat, amount, cause))
            case c.Cleanse() if player.curse:
                self.emit(e.CurseChanged(seat, -min(amount, player.curse), cause))
            case c.Draw():
                self.draw(seat, amount, cause)
            case c.Mill() if player.deck:
                self.emit(e.CardsMilled(seat, player.deck[:amount], cause))

    def _on_troop(self, step: c.Damage | c.Heal, troop: Troop, amount: int, cause: str) -> None:
        if isinstance(step, c.Damage):
            self.emit(e.TroopDamaged(troop.ref, amount, cause))
            self.trigger(troop, "damaged")
        elif troop.damage:
            self.emit(e.TroopHealed(troop.ref, min(amount, troop.damage), cause))

    def _destroy(self, troops: Sequence[Troop], cause: str) -> None:
        for troop in troops:
            self.emit(e.TroopLeft(troop.ref, "destroyed", troop.placeholder, cause))
        for troop in troops:
            self.trigger(troop, "destroyed")
            self.announce(troop.seat, "ally_destroyed", troop)

    def _place(self, effect: e.Effect, name: str) -> e.TroopRef | None:
        """A troop in the slot that the effect's own has left, or else in the first free one."""
        if not (free := self.state.players[effect.seat].free_slots()):
            return None
        slot = effect.source.slot if effect.source and effect.source.slot in free else free[0]
        return self.newcomer(effect.seat, slot, name)

    def _seats(self, effect: e.Effect, to: c.Anything) -> Sequence[int]:
        you, active = effect.seat, self.state.active
        seats = {"you": [you], "opponent": [1 - you], "both_players": [active, 1 - active]}
        return seats.get(to, [])

    def _troops(self, effect: e.Effect, to: c.Anything, only: str) -> Sequence[Troop]:
        state = self.state
        match to:
            case "you" | "opponent" | "both_players":
                return []
            case "target" | "newcomer":
                return [
                    t for t in state.troops if t.handle == effect.target and c.fits(t.card, only)
                ]
            case "random_ally" | "random_enemy":
                side: c.Group = "allies" if to == "random_ally" else "enemies"
                return self.rng.sample("effect", group(state, effect.seat, None, side, only), 1)
            case _:
                return group(state, effect.seat, effect.source, to, only)
