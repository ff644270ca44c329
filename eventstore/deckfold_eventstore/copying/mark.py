"""The line among a target's key lines that keeps it from use until its copy is finished."""

from .. import Store, StoreError, shown

MARK = "unfinished copy"


def refuse_unfinished(store: Store, location: str) -> None:
    if store.key_line(MARK) is not None:
        raise StoreError(
            f"{shown(location)} is a copy that is not finished. Stop the servers of its source, "
            "and run the same `deckfold copy` again."
        )
