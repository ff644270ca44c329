import pytest

from tests.soak.kills import survive_kills


@pytest.mark.slow
def test_every_receipt_outlives_sigkill_and_every_match_verifies(tmp_path):
    counts = survive_kills(tmp_path, kills=3)
    assert counts["matches"] >= 6
    assert counts["receipts"] >= 15
