"""The log of matches: its hash chain, its stores and read-only SQL. It knows no game."""

from .locations import back_up, open_store, query, restoring
from .records import (
    STATUSES,
    Append,
    Kind,
    Listing,
    Look,
    Player,
    Record,
    Role,
    Rows,
    SeatSummary,
    Summary,
    Text,
    Ticket,
)
from .store import Conflict, Locked, QueryError, Store, StoreError
from .urls import is_url, shown

__all__ = [
    "STATUSES",
    "Append",
    "Conflict",
    "Kind",
    "Listing",
    "Locked",
    "Look",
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
    "Ticket",
    "back_up",
    "is_url",
    "open_store",
    "query",
    "restoring",
    "shown",
]
