"""What commands share when they go through a server."""

import getpass
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from deckfold_client import BadProof, Client, ClientError, Match
from deckfold_domain.errors import InputError


def player_name(name: str | None) -> str:
    try:
        return getpass.getuser() if name is None else name
    except (KeyError, OSError):  # An account with no name, as in many containers.
        return "player"


@contextmanager
def connect(server: str | None, db: str, name: str, token: str | None = None) -> Iterator[Client]:
    """A client of that server or, with none, of a private one that serves the database."""
    if server:
        with Client(server, name, token=token) as client:
            yield client
        return

    from deckfold_server.logs import configure_logs
    from deckfold_server.serving import serve_in_thread
    from deckfold_server.settings import Settings

    configure_logs("critical")
    with (
        serve_in_thread(Settings(db=db, listen="127.0.0.1:0")) as running,
        # The port is new each time, so the player and receipts are filed under its first key.
        Client(
            running.address, name, token=token, alias=f"own-{running._referee.scribe.keys[0][:16]}"
        ) as client,
    ):
        yield client


@contextmanager
def official(server: str | None, db: str, token: str | None) -> Iterator[Client]:
    """A judge's or the operator's client. Whoever holds the database is its operator."""
    from deckfold_eventstore import open_store
    from deckfold_server.key_lines import own_key
    from deckfold_server.secret_files import load_operator_token

    if server and not token:
        raise InputError("Add --token. The operator's is in the file DB.operator on the server.")
    if not server:
        open_store(db).close()  # A mistyped path must not become a new database.
        with open_store(db, write=True) as store:
            own_key(store, db)  # Before a token is made that no other server would know.
    with connect(server, db, "official", token or load_operator_token(db)) as client:
        yield client


def find_match(client: Client, id_or_prefix: str) -> Match:
    try:
        return client.match(id_or_prefix)
    except ClientError as error:
        # An imported match has another server's signatures, but it is listed like any other.
        if error.code != "NOT_FOUND" and not isinstance(error, BadProof):
            raise
        found = list(islice((m for m in client.matches() if m.id.startswith(id_or_prefix)), 3))
        if not found:
            raise
    if len(found) > 1:
        ids = ", ".join(match.id for match in found)
        raise InputError(f"Several matches start with {id_or_prefix!r}: {ids}. Give more.")
    return found[0]
