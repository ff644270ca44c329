"""Taking a database for upkeep."""

from deckfold_eventstore import Locked, Store, open_store


def hold(db: str, *, create: bool = False) -> Store:
    """The store, as its one writer. A mistyped path does not become a new database."""
    if not create:
        open_store(db).close()
    try:
        return open_store(db, write=True)
    except Locked:
        raise Locked(
            f"A server is writing to {db}. Stop it, run this again, and start it. "
            "Its matches go on where they were."
        ) from None
