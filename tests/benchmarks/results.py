"""What a benchmark found, whether that meets its target, and how it is printed."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from tests.benchmarks.measuring import markdown, spread


@dataclass(frozen=True)
class Comparison:
    """Our figure and theirs in each round. A target bounds our median divided by theirs."""

    work: str
    against: str
    unit: str
    ours: Sequence[float]
    theirs: Sequence[float]
    at_least: float | None = None
    at_most: float | None = None
    form: str = ",.0f"

    @property
    def ratio(self):
        return median(self.ours) / median(self.theirs)

    @property
    def missed(self):
        too_low = self.at_least is not None and self.ratio < self.at_least
        too_high = self.at_most is not None and self.ratio > self.at_most
        return too_low or too_high


@dataclass(frozen=True)
class Figure:
    """A figure in each round, with nothing to compare it to."""

    work: str
    unit: str
    values: Sequence[float]
    form: str = ",.0f"


def report(results):
    """Markdown: one table of the comparisons, and below it one of the other figures."""
    comparisons = [_compared(each) for each in results if isinstance(each, Comparison)]
    figures = [
        [each.work, each.unit, spread(each.values, each.form)]
        for each in results
        if isinstance(each, Figure)
    ]
    tables = [
        (["Work", "Against", "Unit", "Deckfold", "The other", "Ratio", "Target"], comparisons),
        (["Work", "Unit", "Deckfold"], figures),
    ]
    return "\n\n".join(markdown(heads, rows) for heads, rows in tables if rows)


def _compared(row):
    cells = [spread(values, row.form) for values in (row.ours, row.theirs)]
    return [row.work, row.against, row.unit, *cells, f"{row.ratio:.2f}", _verdict(row)]


def _verdict(row):
    bounds = {"at least": row.at_least, "at most": row.at_most}
    target = ", ".join(f"{side} {bound:g}" for side, bound in bounds.items() if bound is not None)
    return target and f"{target}: {'**missed**' if row.missed else 'met'}"
