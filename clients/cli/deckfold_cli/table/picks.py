"""Asking for the values that an option's template needs."""

import re
from collections.abc import Sequence

from deckfold_domain.offers import Picked, pick_problem
from deckfold_domain.prompt import Choice, Pick, Value

from ..story import with_names
from .menu import numbered
from .screen import Screen

_ROWS = 6


def ask_picks(screen: Screen, picks: Sequence[Pick], names: Sequence[str]) -> Picked | None:
    """Values for every pick, or None if the person goes back."""
    picked: dict[str, Sequence[Value]] = {}
    for pick in picks:
        values = _ask(screen, pick, picked.get(pick.disjoint_from, ()), names)
        if values is None:
            return None
        picked[pick.field] = values
    return picked


def in_words(pick: Pick, values: Sequence[Value]) -> str:
    labels = {choice.value: choice.label for choice in pick.choices}
    return ", ".join(labels.get(value, str(value)) for value in values) or "none"


def _ask(
    screen: Screen, pick: Pick, taken: Sequence[Value], names: Sequence[str]
) -> Sequence[Value] | None:
    choices = [choice for choice in pick.choices if choice.value not in taken]
    default = _default(pick, choices, taken)
    rules = with_names(f"{pick.label}: {_rules(pick)}.", names)
    screen.line(rules, "bold")
    labels = [with_names(_label(pick, choice), names) for choice in choices]
    screen.show(*numbered(labels, screen.width, _ROWS))
    enter = "" if default is None else f"Enter for {with_names(in_words(pick, default), names)}; "
    while (typed := screen.ask(f"({enter}b goes back) > ")) not in ("b", "back"):
        values = _read(typed, pick, choices) if typed else default
        if values is None:
            none = ", or none" if not pick.min and choices else ""
            numbers = (
                f"numbers from 1 to {len(choices)}, with spaces between" if choices else "none"
            )
            screen.line(f"Type {'a number' if pick.number else numbers}{none}. {rules}", "yellow")
        elif problem := pick_problem(pick, values, taken):
            screen.line(f"That will not do: {with_names(problem, names)}", "yellow")
        else:
            return values
    return None


def _default(
    pick: Pick, choices: Sequence[Choice], taken: Sequence[Value]
) -> Sequence[Value] | None:
    """What the game suggests; or else nothing, or the only thing, if that is a legal answer."""
    only = [choices[0].value] if len(choices) == 1 else []
    answers = (pick.suggested, only)
    return next((values for values in answers if not pick_problem(pick, values, taken)), None)


def _read(typed: str, pick: Pick, choices: Sequence[Choice]) -> Sequence[Value] | None:
    if typed == "none":
        return ()
    words = typed.replace(",", " ").split()
    if not all(re.fullmatch(r"-?[0-9]{1,16}", word) for word in words):
        return None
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
