"""Asking for the values that an option's template needs."""

from collections.abc import Sequence

from msgspec.structs import replace
from rich.text import Text

from deckfold_domain.offers import Picked, pick_problem
from deckfold_domain.prompt import Choice, Pick, Value

from ..story import with_names
from .menu import numbered
from .screen import Screen
from .typed import NUMBER, Unclear, answers, words_of

_ROWS = 6


def ask_picks(
    screen: Screen, picks: Sequence[Pick], names: Sequence[str], given: Picked, settled: Picked
) -> Picked | None:
    """Values for every pick after the `settled` ones, or None if the person goes back.

    Whoever has `given` some answers with the choice accepts the suggestions for the rest,
    except that a payment is always shown.
    """
    picked = dict(settled)
    for pick in picks[len(settled) :]:
        said, values = given.get(pick.field), None
        blank = Blank(screen, _narrowed(pick, said), names, picked.get(pick.disjoint_from, ()))
        if isinstance(said, Unclear):
            screen.line("That could mean more than one of the choices.", "yellow")
        elif said is not None:
            values = blank.legal(said)
        elif not pick.pay and (given or blank.forced):
            values = blank.default
        if values is None and (values := blank.ask()) is None:
            return None
        picked[pick.field] = values
    return picked


def _narrowed(pick: Pick, said: Sequence[Value] | None) -> Pick:
    """Whoever half named one choice is asked only which they meant."""
    if not isinstance(said, Unclear) or pick.max > 1:
        return pick
    return replace(pick, choices=tuple(c for c in pick.choices if c.value in said), suggested=())


def in_words(pick: Pick, values: Sequence[Value]) -> str:
    labels = {choice.value: choice.label for choice in pick.choices}
    return ", ".join(labels.get(value, str(value)) for value in values) or "none"


class Blank:
    """One pick, as it is put to a person."""

    def __init__(
        self, screen: Screen, pick: Pick, names: Sequence[str], taken: Sequence[Value] = ()
    ) -> None:
        self._screen, self._pick, self._names, self._taken = screen, pick, names, taken
        self._choices = choices = [choice for choice in pick.choices if choice.value not in taken]
        self._rules = with_names(f"{pick.label}: {_rules(pick)}.", names)
        # What the game suggests; or else nothing, or the only thing, if that is a legal answer.
        only = [choices[0].value] if len(choices) == 1 else []
        legal = (tuple(v) for v in (pick.suggested, only) if not pick_problem(pick, v, taken))
        self.default: Sequence[Value] | None = next(legal, None)
        self.forced = len(choices) == 1 and pick.min == pick.max

    def rows(self, room: int = _ROWS) -> list[Text]:
        labels = [with_names(_label(self._pick, choice), self._names) for choice in self._choices]
        return [Text(self._rules, "bold"), *numbered(labels, self._screen.width, room - 1)]

    @property
    def enter(self) -> str:
        if self.default is None:
            return ""
        return f"Enter for {with_names(in_words(self._pick, self.default), self._names)}; "

    def ask(self) -> Sequence[Value] | None:
        self._screen.show(*self.rows())
        while (typed := self._screen.ask(f"({self.enter}b goes back) > ")) not in ("b", "back"):
            if (values := self.read(typed)) is not None:
                return values
        return None

    def read(self, typed: str) -> Sequence[Value] | None:
        """The legal answer that was typed. If there is none, say what to type."""
        pick, count = self._pick, len(self._choices)
        if (values := self._values(typed)) is not None:
            return self.legal(values)
        wanted = (
            f"numbers from 1 to {count}, with spaces between, or words that fit one choice"
            if count
            else "none"
        )
        none = ", or none" if not pick.min and count else ""
        self._screen.line(
            f"Type {'a number' if pick.number else wanted}{none}. {self._rules}", "yellow"
        )
        return None

    def legal(self, values: Sequence[Value]) -> Sequence[Value] | None:
        if problem := pick_problem(self._pick, values, self._taken):
            self._screen.line(f"That will not do: {with_names(problem, self._names)}", "yellow")
            return None
        return values

    def _values(self, typed: str) -> Sequence[Value] | None:
        if typed in ("", "none") or (typed == "0" and not self._pick.number):
            return () if typed else self.default
        pick, choices, words = self._pick, self._choices, typed.replace(",", " ").split()
        if not all(map(NUMBER.fullmatch, words)):
            named = answers([replace(pick, choices=tuple(choices))], self._names, words_of(typed))
            said = named.get(pick.field) if named and choices else None
            return None if isinstance(said, Unclear) else said
        numbers = [int(word) for word in words]
        if pick.number:
            return numbers
        if not all(1 <= number <= len(choices) for number in numbers):
            return None
        return [choices[number - 1].value for number in numbers]


def _rules(pick: Pick) -> str:
    if span := pick.number:
        return f"a number from {span.low} to {span.high}"
    count = pick.min if pick.min == pick.max else f"{pick.min} to {pick.max}"
    rules = [f"pick until {pick.pay} is paid" if pick.pay else f"pick {count}"]
    if pick.ordered and pick.max > 1:
        rules.append("in order")
    return ", ".join(rules + [f"at most {cap.max} {cap.group}" for cap in pick.caps])


def _label(pick: Pick, choice: Choice) -> str:
    notes = [cap.group for cap in pick.caps if cap.group in choice.groups]
    if pick.pay:
        notes.append(f"pays {choice.weight}")
    if choice.copies > 1:
        notes.append(f"up to {choice.copies} times")
    return f"{choice.label} ({', '.join(notes)})" if notes else choice.label
