import pytest

from tests.soak.kills import survive_failures, survive_kills


@pytest.mark.slow
def test_every_receipt_outlives_sigkill_and_every_match_verifies(tmp_path):
    counts = survive_kills(tmp_path, kills=3)
    assert counts["matches"] >= 6
    assert counts["receipts"] >= 15


@pytest.mark.slow
def test_nothing_is_lost_or_doubled_when_nodes_and_postgresql_die(tmp_path, postgres):
    counts = survive_failures(tmp_path, postgres, failures=5)
    assert counts["matches"] >= 6
    assert counts["rows followed"] > counts["receipts"] >= 25
