"""The arena's statistics. A score is 1 for a win, a half for a draw and 0 for a loss."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from math import log, log1p, log10, sqrt
from statistics import NormalDist, fmean, geometric_mean

_Z = NormalDist().inv_cdf(0.975)
_MEAN_RATING = 1500
_ROUNDS = 100_000
_HALVINGS = 40


def interval(scores: Sequence[float]) -> tuple[float, float]:
    """A 95% interval for the mean of independent scores, such as a bot's share of each deal.

    This is Gaffke's interval, which errs wide however few the scores are. If each is 0 or 1 it is
    Clopper and Pearson's, and scores in between narrow it.
    """
    return _lower_bound(scores), 1 - _lower_bound([1 - score for score in scores])


def _lower_bound(scores: Sequence[float]) -> float:
    """The 2.5% point of the mean of the scores and one more 0, under uniformly random weights."""
    counts = Counter([*scores, 0.0])

    def is_ruled_out(mean: float) -> bool:
        # Barndorff-Nielsen's saddlepoint formula for the tail of a sum of gamma variables.
        gaps = [(score - mean, n) for score, n in counts.items()]
        tilt = _last(lambda t: sum(n * gap / (1 + t * gap) for gap, n in gaps) > 0, 1 / mean)
        root = sqrt(2 * sum(n * log1p(tilt * gap) for gap, n in gaps))
        scale = tilt * sqrt(sum(n * (gap / (1 + tilt * gap)) ** 2 for gap, n in gaps))
        return root + log(scale / root) / root > _Z

    return _last(is_ruled_out, sum(scores) / counts.total()) if any(scores) else 0.0


def _last(holds: Callable[[float], bool], high: float) -> float:
    """Where, between 0 and `high`, something stops holding."""
    low = 0.0
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if holds(middle) else (low, middle)
    return low


def ratings(points: Mapping[tuple[str, str], float]) -> dict[str, float]:
    """Bradley-Terry strengths on the Elo scale, given what each bot scored against each other.

    Each pairing gets one imaginary draw, so a bot that won or lost every game stays finite.
    """
    won = {pair: scored + 0.5 for pair, scored in points.items()}
    strength = {bot: 1.0 for bot, _ in won}
    for _ in range(_ROUNDS):
        before = dict(strength)
        for bot, own in before.items():
            # Newman's form of the likelihood equations, which settles sooner than Zermelo's.
            rivals = [(rival, other) for rival, other in strength.items() if rival != bot]
            gained = sum(won[bot, rival] * other / (own + other) for rival, other in rivals)
            strength[bot] = gained / sum(won[rival, bot] / (own + other) for rival, other in rivals)
        middle = geometric_mean(strength.values())
        strength = {bot: own / middle for bot, own in strength.items()}
        if fmean(abs(log10(own / before[bot])) for bot, own in strength.items()) < 1e-12:
            break
    return {bot: _MEAN_RATING + 400 * log10(own) for bot, own in strength.items()}
