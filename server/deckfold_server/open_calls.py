"""The calls in progress, so that revoking a token can end its holder's."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

from .problems import Problem

Send = Callable[[Any], Awaitable[None]]


class OpenCalls:
    def __init__(self) -> None:
        self._calls: dict[_Call, str] = {}
        self._revoked: set[str] = set()  # For a call whose token was read just before it went.

    @asynccontextmanager
    async def hold(self, player_id: str, write: Send) -> AsyncIterator[Send]:
        """Run a call, which must write through what this yields."""
        if player_id in self._revoked:
            raise _revoked()
        try:
            async with asyncio.timeout(None) as limit:
                call = _Call(limit, write)
                self._calls[call] = player_id
                try:
                    yield call.send
                finally:
                    del self._calls[call]
        except TimeoutError:
            if not limit.expired():
                raise
            raise _revoked() from None

    def holders(self) -> set[str]:
        return set(self._calls.values())

    def end(self, player_id: str) -> None:
        if player_id not in self._revoked:
            self._revoked.add(player_id)
            for call, holder in self._calls.items():
                if holder == player_id:
                    call.end()


class _Call:
    """It is never ended in the middle of a write, after which no status could be sent."""

    def __init__(self, limit: asyncio.Timeout, write: Send) -> None:
        self._limit = limit
        self._write = write
        self._writing = False
        self._ended = False

    def end(self) -> None:
        self._ended = True
        if not self._writing:
            self._limit.reschedule(0)

    async def send(self, message: Any) -> None:
        if not self._ended:
            self._writing = True
            await self._write(message)
            self._writing = False
        if self._ended:
            raise _revoked()


def _revoked() -> Problem:
    return Problem("UNAUTHENTICATED", "BAD_TOKEN", "The operator has revoked this token.")
