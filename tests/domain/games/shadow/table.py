"""Builds any position through events, and plays commands by card name.

    table = Table("Rhinar", top=["Unmovable"]).hand("Pack Hunt").ally("Ghostly Visit")
    table.hero_turn(resources=2).play("Pack Hunt", target="Ghostly Visit").resolve()

A name without a colour is the red card, or the only one. Seats count from 0. As in the rules'
scenarios, heroes have 20 life and no cards, and the Shadow's deck is 40 Blood Tribute.

Random choices are scripted by label with `script(die=[2])`, and count from 0: `die`, `card`,
`hero`, `may` (1 is yes), `mode`, `banished`, `attach`, `attacker` and `target` (0 is the hero).
"""

from deckfold_domain import Refused, fill
from deckfold_domain.games.shadow import GAME, powers, rules, siege
from deckfold_domain.games.shadow import commands as do
from deckfold_domain.games.shadow import events as e
from deckfold_domain.games.shadow.cards import PAPER
from deckfold_domain.games.shadow.cards import vocabulary as v
from deckfold_domain.games.shadow.options import Options
from deckfold_domain.games.shadow.parts import SHADOW, Facts, Grant, Task
from deckfold_domain.games.shadow.run import Run
from deckfold_domain.testing import Scenario, ScriptedRng

__all__ = ["PAPER", "SHADOW", "Table"]


class Table(Scenario):
    def __init__(self, *heroes, top=(), size=40, rest="Blood Tribute", cards=None, seed=0, **house):
        """`heroes` are hero names or PAPER. `top` starts the Shadow's deck. `house` is options."""
        heroes = heroes or ("Rhinar",)
        super().__init__(GAME, Options(**house), len(heroes), cards)
        self._seed = seed
        self.script()
        for seat, hero in enumerate(heroes):
            self.given(e.HeroSeated(seat, hero, 20))
        self.deck(*top, *[rest] * (size - len(top)), seat=SHADOW)
        self.given(e.TurnStarted(SHADOW, 1), e.TurnEnded(SHADOW))

    # The position

    def name(self, name):
        known = self.setup.cards.by_name
        colours = [f"{name} ({colour})" for colour in ("red", "yellow", "blue")]
        return next((full for full in (name, *colours) if full in known), name)

    def script(self, **results):
        self._rng = ScriptedRng(results, self._seed)
        return self

    def deck(self, *names, seat=0):
        """A whole deck, from the top."""
        return self.given(e.DeckShuffled(seat, len(names), tuple(map(self.name, names))))

    def put(self, zone, *names, seat=SHADOW):
        """New cards in a zone, such as graveyard, banished, support, arsenal or permanents."""
        for name in map(self.name, names):
            self.deck(name, *self.state.sides[seat].deck, seat=seat)
            self.given(e.CardMoved(seat, name, "deck", zone))
        return self

    def hand(self, *names, seat=0):
        return self.put("hand", *names, seat=seat)

    def gear(self, *names, seat=0):
        return self.put("gear", *names, seat=seat)

    def life(self, life, seat=0):
        return self.given(e.LifeChanged(seat, 0, life, "start"))

    def resources(self, count, seat=0):
        return self.given(e.Gained(seat, resources=count))

    def token(self, name, count=1, seat=SHADOW, facing=None, on=None):
        ally = self.piece(on).ref if on else None
        return self.given(e.TokensCreated(seat, name, count, facing=facing, ally=ally))

    def ally(self, name, facing=0, attached=(), live=(), runes=None):
        """An ally that was not played. Cards in `live` are attached with their bonus.

        A non-attack action's bonus lasts until the next turn ends.
        """
        name = self.name(name)
        self.deck(name, *self.state.shadow.deck, seat=SHADOW)
        self.given(e.CardPlayed(SHADOW, name, "deck", facts=Facts(runes=runes)))
        ally = self.state.shadow.pieces[-1]
        self.given(e.Placed(ally.ref, facing, "setup"))
        for support in attached:
            self.put("support", support).given(e.Attached(self._newest().ref, ally.ref))
        for support in live:
            self.put("support", support)._keep_bonus(self._newest())
            self._run(lambda run: siege.attach_to(run, self._newest(), ally))
        return self

    def _newest(self):
        return self.state.shadow.pieces[-1]

    def _keep_bonus(self, piece):
        card = self.state.cards[piece.name]

        def walk(node, at):
            if isinstance(node, v.DoNext | v.DoReact):
                grant = Grant(card.name, at, card.is_reaction)
                self.given(e.BonusGranted(SHADOW, grant, "support", "", piece.ref))
            for index, step in enumerate(getattr(node, "steps", ())):
                walk(step, (*at, index))

        for index, ability in enumerate(card.abilities):
            walk(ability, (index,))

    # Setting it going. Play then carries on by the rules, up to the first prompt.

    def hero_turn(self, seat=0, resources=0):
        self._turn(seat)
        if resources:
            self.resources(resources, seat)
        return self

    def shadow_turn(self):
        """A whole turn, in round 2. Use `resolve` to pass through its prompts."""
        return self._turn(SHADOW)

    def phases(self, *numbers):
        """Only these of the Shadow's phases (2 includes attaching). Then seat 0 is asked to act.

        That is still within the Shadow's turn unless phase 4 ran: look at the table, and stop.
        """
        ops = {1: ["reinforce"], 2: ["banished_phase", "attach"], 3: ["attack_phase"]}
        tasks = [Task(op) for n in numbers for op in ops.get(n, ["shadow_end"])]
        self._forget()
        self.given(e.TurnStarted(SHADOW, self.state.round + 1))
        return self._begin(*tasks, Task("next_turn", 0) if 4 in numbers else Task("act", 0))

    def _turn(self, seat):
        self._forget()
        return self._begin(Task("next_turn", seat))

    def _forget(self):
        """What the set-up banished or played must not count as having happened this turn."""
        supports = [p for p in self.state.shadow.pieces if p.bonus]
        floating = [side.tally.resources for side in self.state.sides[:-1]]
        self.given(e.TurnEnded(SHADOW))
        for piece in supports:
            for grant in (grant for grant in piece.bonus if not grant.lasting):
                self.given(e.BonusGranted(SHADOW, grant, "support", "", piece.ref))
        for seat, count in enumerate(floating):
            self.resources(count, seat)

    def _begin(self, *tasks):
        self.given(e.AgendaChanged(len(self.state.agenda), tasks[::-1]))
        return self._run(rules.carry_on)

    def _run(self, work):
        run = Run(self.state, self._next_rng())
        work(run)
        return self._take(run.events)

    # Commands, for whichever seat is being asked

    @property
    def asked(self):
        """The open prompt, or None after the end."""
        return next(iter(GAME.prompts(self.state)), None)

    @property
    def labels(self):
        return [option.label for option in self.asked.options]

    def do(self, command):
        """Raises if it is refused. Use `when(seat, command).then_refused(code)` to expect that."""
        self.when(self.asked.seat, command).events  # noqa: B018
        return self

    def answer(self, label, **picked):
        """The first option whose label holds this text. Picks left out take their suggestion.

        A pick is given a number, a card's name, part of a choice's label, or a list of those.
        """
        options = [option for option in self.asked.options if label in option.label]
        assert options, f"{label!r} is not among {self.labels}"
        return self._fill(options[0], picked)

    def offered(self, kind, **fields):
        """The options whose command is of this type and has these values."""
        return [
            option
            for option in self.asked.options
            if isinstance(option.command, kind)
            and all(getattr(option.command, name) == value for name, value in fields.items())
        ]

    def _choose(self, kind, picked, **fields):
        options = self.offered(kind, **fields)
        assert options, f"No {kind.__name__} with {fields} is among {self.labels}"
        return self._fill(options[0], picked)

    def _fill(self, option, picked):
        picked, values = {field: value for field, value in picked.items() if value is not None}, {}
        for pick in option.picks:
            wanted = picked.pop(pick.field, None)
            taken = values.get(pick.disjoint_from, ())
            values[pick.field] = (
                pick.suggested if wanted is None else self._values(pick, wanted, taken)
            )
        assert not any(picked.values()), f"{option.label!r} has no pick for {picked}"
        command = fill(option, values)
        assert not isinstance(command, Refused), command
        return self.do(command)

    def _values(self, pick, wanted, taken):
        values = []
        for item in wanted if isinstance(wanted, list | tuple) else [wanted]:
            if isinstance(item, int):
                values.append(item)
                continue
            free = [c for c in pick.choices if [*taken, *values].count(c.value) < c.copies]
            fits = [c for c in free if c.value == item or c.label.startswith(self.name(item))]
            fits = fits or [c for c in free if item in c.label]
            assert fits, f"{item!r} is not among {[choice.label for choice in free]}"
            values.append(fits[0].value)
        return values

    def play(self, card, target=None, pitch=None, shown=None, origin=None):
        """`target` is an ally's name, or by default the Shadow. With `shown`, it is fused."""
        fields = {"card": self.name(card), "fused": bool(shown)}
        picked = {"target": target or 0, "pitch": pitch, "shown": shown}
        return self._choose(do.Play, picked, **fields, **({"origin": origin} if origin else {}))

    def swing(self, weapon, target=None, pitch=None):
        picked = {"target": target or 0, "pitch": pitch}
        return self._choose(do.Swing, picked, card=self.name(weapon))

    def use(self, card, pitch=None):
        return self._choose(do.Use, {"pitch": pitch}, card=self.name(card))

    def defend(self, *cards):
        return self._choose(do.Defend, {"defenders": cards})

    def barrier(self, cost, pitch=None):
        return self._choose(do.Pay, {"pitch": pitch}, cost=cost)

    def end_turn(self, arsenal=()):
        return self._choose(do.EndTurn, {"arsenal": arsenal})

    def yes(self):
        return self.do(do.Reply(True))

    def no(self):
        return self.do(do.Reply(False))

    def choose(self, *cards):
        """Cards or modes, by name or part of the label."""
        return self._choose(do.Choose, {"chosen": cards})

    def report(self, label, **picked):
        """A paper hero's report, from the prompt itself or from the list of the rarer ones."""
        if not any(label in each for each in self.labels):
            self.do(do.MoreReports())
        return self.answer(label, **picked)

    def skip(self):
        """The default move: pass, defend with nothing, or end the turn."""
        return self.do(GAME.default_move(self.state, self.asked.seat))

    def until(self, *kinds):
        """Make default moves until one of these prompts, or the end."""
        while self.asked and self.asked.kind not in kinds:
            self.skip()
        return self

    def resolve(self):
        """Neither defend, react nor prevent, up to the next `act` or choice."""
        while self.asked and self.asked.kind in ("defend", "react", "barrier"):
            self.skip()
        return self

    # Looking

    def piece(self, name, seat=SHADOW):
        """The oldest card of this name on the table, or in a hand."""
        pieces = [p for p in self.state.sides[seat].pieces if p.name == self.name(name)]
        assert pieces, f"{name} is not there"
        return pieces[0]

    def cards(self, zone, seat=SHADOW):
        """The names in any zone."""
        side = self.state.sides[seat]
        return list(side.piles[zone]) if zone in side.piles else [p.name for p in side.at(zone)]

    def figures(self, ally):
        """An ally's standing power and life, as in "6/3"."""
        piece = self.piece(ally)
        return powers.standing_power(self.state, piece), powers.life(self.state, piece)

    def tokens(self, name, seat=SHADOW):
        return len(self.state.sides[seat].tokens(name))

    def seen(self, kind):
        """Every event of this type so far, the set-up's included."""
        return [event for event in self.history if isinstance(event, kind)]

    @property
    def deck_size(self):
        return len(self.state.shadow.deck)

    @property
    def lives(self):
        return [side.life for side in self.state.sides[:-1]]

    @property
    def facing(self):
        """The seat of each ally, oldest first."""
        return [ally.facing for ally in self.state.allies]

    def story(self, viewer="spectator"):
        state, lines = GAME.initial(self.setup), []
        for event in self.history:
            if (shown := GAME.redact(state, event, viewer)) and (line := GAME.describe(shown)):
                lines.append(line)
            state = GAME.evolve(state, event)
        return lines
