import pytest

from deckfold_eventstore import is_url, open_store


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def location(request, tmp_path):
    if request.param == "sqlite":
        return str(tmp_path / "log.db")
    return request.getfixturevalue("postgres_url")


@pytest.fixture
def store(location):
    with open_store(location, write=True) as store:
        yield store


@pytest.fixture
def stored_bytes(request, location, tmp_path):
    """Read the database's files. PostgreSQL's write-ahead log is not among them."""

    def read():
        files = tmp_path.glob("log.db*")
        if is_url(location):
            import psycopg

            with psycopg.connect(location, autocommit=True) as plain:
                plain.execute("CHECKPOINT")
                [(oid,)] = plain.execute(
                    "SELECT oid FROM pg_database WHERE datname = current_database()"
                )
            files = (request.getfixturevalue("postgres").folder / f"data/base/{oid}").iterdir()
        return b"".join(path.read_bytes() for path in files)

    return read
