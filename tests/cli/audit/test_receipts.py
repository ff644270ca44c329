import json

from deckfold_client import Client, home_folder
from tests.cli.in_process import deckfold as deckfold
from tests.cli.in_process import refusal
from tests.server.verify.disputes import next_prompt, play


def test_receipts_are_listed_found_and_handed_over_with_no_secret(deckfold, server, tmp_path):
    dispute = play(server, tmp_path)
    dispute.receipts[0].with_name("seat-2-damaged.jsonl").write_text("a\nb\n")
    done = deckfold("receipts", "--json")
    listed = sorted(json.loads(done.stdout), key=lambda file: file["seat"])
    assert [(f["seat"], f["refusals"], f["ended"]) for f in listed] == [(0, 1, True), (1, 0, True)]
    assert "seat-2-damaged" in done.stderr
    dispute.receipts[0].with_name("seat-2-damaged.jsonl").unlink()
    start, copy = listed[0]["match_id"][:4], tmp_path / "mine.jsonl"
    assert "Choose with --seat" in refusal("receipts", start, "-o", copy)
    assert "No receipts of match 'zz'" in refusal("receipts", "zz")
    assert "own files" in refusal("receipts", start, "--seat", 1, "-o", dispute.receipts[0])
    assert "warning" not in deckfold("receipts", start, "--seat", 1, "-o", copy).stderr
    assert copy.read_bytes() == dispute.receipts[1].read_bytes()
    players = home_folder().glob("servers/*/players/*.json")
    logins = [login for path in players for login in json.loads(path.read_text())["logins"]]
    secrets = [login[name] for login in logins for name in ("token", "secret")]
    assert len(secrets) == 4 and not any(secret in copy.read_text() for secret in secrets)


def test_handing_over_a_live_match_warns_that_it_shows_the_hand(deckfold, server):
    with Client(server.address) as client:
        seat = client.join(client.create_match("toy", bots={1: "random"}).id)
        next_prompt(seat)
    assert "shows your hand" in deckfold("receipts", seat.match.id, "-o", "mine.jsonl").stderr
