"""What an operator can set."""

from dataclasses import dataclass

DEFAULT_DB = "deckfold.db"
DEFAULT_LISTEN = "127.0.0.1:7470"


@dataclass(frozen=True, kw_only=True)
class Settings:
    db: str = DEFAULT_DB
    listen: str = DEFAULT_LISTEN
    cached_matches: int = 2000
    """Matches kept in memory, besides those that someone is watching."""
    refusals_per_seat: int = 100
    heartbeat_seconds: float = 15
    message_bytes: int = 1024 * 1024
