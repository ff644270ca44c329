"""The queue that pairs players who ask for the same terms. It lives in memory only."""

import asyncio
import secrets
from collections.abc import AsyncGenerator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from .creation import Terms, new_header, new_match_id, terms_of
from .problems import Problem
from .referee import Referee
from .table import Table

MAX_WAITING = 1000
_HEARTBEAT_SECONDS = 15
_POLL_SECONDS = 0.5  # How soon a waiting call notices that the server is stopping.


@dataclass
class _Ticket:
    wanted: tuple[object, ...]
    table: Table | None = None
    settled: asyncio.Event = field(default_factory=asyncio.Event)


class Pairing:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._waiting: dict[str, _Ticket] = {}  # By player, oldest first.
        self._pairing = asyncio.Lock()

    async def find(self, player_id: str, terms: Terms) -> AsyncGenerator[Table | None]:
        """None on joining the queue and as a heartbeat, and then the table."""
        header, _ = await asyncio.to_thread(new_header, terms, "", player_id, 0)
        ticket = _Ticket((*terms_of(header), header.clock))
        try:
            async with self._pairing:
                await self._enter(player_id, ticket, terms, header.seats)
            while not ticket.settled.is_set():
                yield None
                await self._wait(ticket)
        finally:
            if self._waiting.get(player_id) is ticket:
                del self._waiting[player_id]
        if not ticket.table:
            message = "You asked for an opponent again elsewhere, and that call took this place."
            raise Problem("ALREADY_EXISTS", "ASKED_AGAIN", message)
        yield ticket.table

    async def _enter(self, player_id: str, ticket: _Ticket, terms: Terms, seats: int) -> None:
        self._referee.check_running()
        # The newer call wins, because the older may be on a connection that has died unnoticed.
        if earlier := self._waiting.pop(player_id, None):
            earlier.settled.set()
        alike = [(who, t) for who, t in self._waiting.items() if t.wanted == ticket.wanted]
        party = dict([(player_id, ticket), *alike[: seats - 1]])
        if len(party) < seats:
            if len(self._waiting) >= MAX_WAITING:
                message = f"{MAX_WAITING:,} players are waiting already. Ask again later."
                raise Problem("RESOURCE_EXHAUSTED", "QUEUE_FULL", message)
            self._waiting[player_id] = ticket
            return
        # The others keep their places until the match is stored, in case that fails.
        order = tuple(secrets.SystemRandom().sample(list(party), seats))
        table = await self._referee.create(
            replace(terms, reserved_for=order), new_match_id(player_id, ""), player_id
        )
        for who, paired in party.items():
            self._waiting.pop(who, None)
            paired.table = table
            paired.settled.set()

    async def _wait(self, ticket: _Ticket) -> None:
        """Until the ticket is settled or a heartbeat is due."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_HEARTBEAT_SECONDS):
                while not ticket.settled.is_set():
                    self._referee.check_running()
                    with suppress(TimeoutError):
                        async with asyncio.timeout(_POLL_SECONDS):
                            await ticket.settled.wait()
