import sqlite3
from contextlib import closing

from deckfold_client import Client
from tests.client.helpers import next_prompt, sit, sql
from tests.server.upkeep.running import deckfold
from tests.server.verify import disputes


def test_a_rebuild_gives_the_same_projections_with_no_game_installed(server, tmp_path):
    disputes.play(server, tmp_path)
    with (
        Client(server.address) as client,
        Client(server.address, token=server.operator_token) as op,
    ):
        client.create_match("toy")
        next_prompt(sit(client))
        op.rule(client.create_match("toy").id, "void", "A mistake")
    assert "Stop it" in deckfold("rebuild", "--db", server.db, expect=2).said
    server.stop()

    def projections():
        return [sql(server, f"select * from {table}") for table in ("summaries", "listed")]

    before = projections()
    assert {row[3] for row in before[0]} == {"finished", "waiting", "playing", "void"}
    with closing(sqlite3.connect(server.db)) as db:
        db.executescript("""
            update summaries set status = 'void', seats = 'junk';
            delete from summaries where position = 1;
            insert into summaries values (9999, 'ghost', 'toy', 'void', 1, '', '', '[]');
        """)
    deckfold("rebuild", "--db", server.db)  # The toy game has no entry point.
    assert projections() == before
    deckfold("rebuild", "--db", tmp_path / "slip.db", expect=2)
    assert not (tmp_path / "slip.db").exists()
