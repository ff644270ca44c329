from math import comb, isfinite, log10

import pytest

from deckfold_cli.arena.estimates import interval, ratings


@pytest.mark.parametrize(
    ("wins", "deals", "low", "high"),
    [(0, 10, 0, 0.3208873), (5, 10, 0.2365931, 0.7634069), (10, 10, 0.6791127, 1)],
)
def test_deals_that_are_never_split_get_agresti_and_coulls_interval(wins, deals, low, high):
    assert interval([1] * wins + [0] * (deals - wins)) == pytest.approx((low, high), abs=1e-6)


def test_deals_that_the_seat_decides_narrow_the_interval_but_leave_it_a_width():
    # Only the imaginary deals vary: 0.5 +- 1.96 * sqrt(3.8415 / 4) / 53.8415.
    assert interval([0.5] * 50) == pytest.approx((0.46433, 0.53567), abs=1e-5)


@pytest.mark.parametrize("deals", [5, 20, 50])
@pytest.mark.parametrize(
    ("both", "split"), [(0.25, 0.5), (0.5, 0), (0.1, 0.85), (0.81, 0.18), (0.98, 0), (0.02, 0.3)]
)
def test_the_interval_holds_the_true_rate_about_95_times_in_100(deals, both, split):
    covered = 0
    for won in range(deals + 1):
        for shared in range(deals - won + 1):
            lost = deals - won - shared
            low, high = interval([1] * won + [0.5] * shared + [0] * lost)
            assert low <= (won + shared / 2) / deals <= high
            ways = comb(deals, won) * comb(deals - won, shared)
            chance = ways * both**won * split**shared * (1 - both - split) ** lost
            covered += chance * (low <= both + split / 2 <= high)
    # Five deals have so few outcomes that this interval dips to 90% near a rate of 0 or 1.
    assert covered > (0.9 if deals == 5 else 0.925)


def test_ratings_recover_the_strengths_that_made_the_scores():
    strength = {"a": 1, "b": 2, "c": 4}
    # What each expects from 29 games and the imaginary draw.
    points = {
        (bot, rival): 30 * strength[bot] / (strength[bot] + strength[rival]) - 0.5
        for bot in strength
        for rival in strength
        if bot != rival
    }
    doubling = 400 * log10(2)
    assert ratings(points) == pytest.approx({"a": 1500 - doubling, "b": 1500, "c": 1500 + doubling})


def test_a_bot_that_wins_every_game_has_a_finite_rating():
    rated = ratings({("a", "b"): 100, ("b", "a"): 0})
    assert rated["a"] - rated["b"] == pytest.approx(400 * log10(201))


def test_in_a_strict_pecking_order_each_bot_is_expected_to_score_what_it_did():
    bots = "abcdefgh"
    points = {(a, b): 10_000 * (a < b) for a in bots for b in bots if a != b}
    rated = ratings(points)
    assert all(map(isfinite, rated.values()))
    for bot in bots:
        rivals = [rival for rival in bots if rival != bot]
        expected = sum(10_001 / (1 + 10 ** ((rated[r] - rated[bot]) / 400)) for r in rivals)
        assert expected == pytest.approx(sum(points[bot, r] + 0.5 for r in rivals), abs=1e-4)
