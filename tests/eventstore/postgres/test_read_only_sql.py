from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from deckfold_eventstore import QueryError, Rows, query
from tests.waiting import wait_for

pytestmark = pytest.mark.slow

COUNT_UP = "WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up)"
ENDLESS = f"{COUNT_UP} SELECT count(*) FROM up"


def ask(url, sql, **limits):
    return query(url, sql, **{"max_rows": 100, "seconds": 60} | limits)


def running(plain):
    return plain.execute(
        "SELECT FROM pg_stat_activity WHERE datname = current_database()"
        " AND state = 'active' AND query LIKE '%AS measured%' AND pid != pg_backend_pid()"
    ).rowcount


def test_values_come_as_sqlite_gives_them(url):
    sql = "SELECT true AS a, sum(steps) AS a, 0.5 AS b, 'x'::bytea AS c FROM matches; -- Done."
    found = ask(url, sql)
    assert found.columns == ("a", "a_2", "b", "c") and repr(found.rows) == "[(1, 2, 0.5, b'x')]"


def test_truncated_says_whether_rows_were_left_out(url):
    assert ask(url, f"{COUNT_UP} SELECT n FROM up", max_rows=2) == Rows(("n",), [(1,), (2,)], True)
    assert not ask(url, f"{COUNT_UP} SELECT n FROM up LIMIT 2", max_rows=2).truncated


def test_anything_but_one_select_is_refused_and_changes_nothing(url, plain):
    for sql in (
        "DELETE FROM tokens",
        "WITH gone AS (DELETE FROM tokens RETURNING *) SELECT * FROM gone",
        "SELECT 1; COMMIT; DELETE FROM tokens",
        "SELECT write_change('revoke', '[\"p1\"]')",
        "SELECT * INTO other FROM tokens",
        "SELECT * FROM tokens FOR UPDATE",
        "SELECT pg_advisory_lock(1)",
        "SELECT set_config('statement_timeout', '0', false)",
        "DROP TABLE tokens",
        " -- nothing",
    ):
        with pytest.raises(QueryError, match="Queries only read"):
            ask(url, sql)
    assert plain.execute("TABLE tokens").rowcount == 1


def test_bad_or_giant_sql_gets_one_clear_line(url):
    for sql, message in (
        ("SELECT nope FROM matches", '"nope" does not exist'),
        ('SELECT * FROM "a\x1b"', "does not exist"),
        ("SELECT 1\0", "NUL"),
        ("SELECT repeat('x', 17000000)", "A row is larger"),
        (f"{COUNT_UP} SELECT repeat('x', 100000) FROM up", "The result is larger"),
    ):
        with pytest.raises(QueryError, match=message) as caught:
            ask(url, sql, max_bytes=2**20)
        assert str(caught.value).isprintable()


def test_a_query_that_runs_on_is_stopped(url, plain):
    with pytest.raises(QueryError, match=r"stopped after 0\.3 s"):
        ask(url, ENDLESS, seconds=0.3)
    wait_for(lambda: not running(plain))


def test_a_cancelled_query_stops_in_the_database_too(url, plain):
    with ThreadPoolExecutor(1) as pool:
        asked = pool.submit(ask, url, ENDLESS, stop=(stop := Event()))
        wait_for(lambda: running(plain))
        stop.set()
        with pytest.raises(QueryError, match="cancelled"):
            asked.result()
    wait_for(lambda: not running(plain))
