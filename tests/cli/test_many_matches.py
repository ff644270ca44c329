"""The large runs, through the real commands."""

import json

import pytest

pytestmark = pytest.mark.slow


def simulate_and_verify(deckfold, game, *flags):
    done = deckfold("simulate", game, "--matches", 1000, "--json", *flags, timeout=850)
    assert done.returncode == 0, done.stderr
    checked = json.loads(deckfold("verify", "--db", "deckfold.db", "--json", timeout=850).stdout)
    totals = checked["totals"]
    assert (totals["matches"], totals["failed"], totals["unfinished"]) == (1000, 0, 0)
    assert totals["rules_not_checked"] == 0
    return json.loads(done.stdout)


def test_1000_dataclysm_matches_end_and_verify_and_play_every_card(deckfold):
    report = simulate_and_verify(deckfold, "dataclysm")
    assert len(report["win_rates"]["card"]) >= 60
    assert report["never_played"] == []
