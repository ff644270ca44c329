"""The log of matches: its hash chain, its stores and read-only SQL. It knows no game."""

from .locations import open_store, query
from .records import (
    STATUSES,
    Append,
    Kind,
    Listing,
    Player,
    Record,
    Role,
    Rows,
    SeatSummary,
    Summary,
    Text,
)
from .store import Conflict, Locked, QueryError, Store, StoreError

__all__ = [
    "STATUSES",
    "Append",
    "Conflict",
    "Kind",
    "Listing",
    "Locked",
    "Player",
    "QueryError",
    "Record",
    "Role",
    "Rows",
    "SeatSummary",
    "Store",
    "StoreError",
    "Summary",
    "Text",
    "open_store",
    "query",
]
