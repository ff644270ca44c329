"""What an operator can set."""

import time
from collections.abc import Callable
from dataclasses import dataclass

DEFAULT_DB = "deckfold.db"
DEFAULT_LISTEN = "127.0.0.1:7470"


def wall_clock() -> int:
    return time.time_ns() // 1_000_000


@dataclass(frozen=True, kw_only=True)
class Settings:
    db: str = DEFAULT_DB
    listen: str = DEFAULT_LISTEN
    cached_matches: int = 2000
    """Matches kept in memory, besides those that someone is watching."""
    refusals_per_seat: int = 100
    join_seconds: float = 3600
    """A table at which nobody sits down for this long is void. 0 is never, as below."""
    reveal_seconds: float = 300
    """A seat that does not reveal its entropy in this time forfeits."""
    idle_seconds: float = 86_400
    """A match with no clock in which nobody moves for this long is void."""
    heartbeat_seconds: float = 15
    message_bytes: int = 1024 * 1024
    clock: Callable[[], int] = wall_clock
