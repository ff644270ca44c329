"""What every transport does around a call: who is calling, and what a failure looks like."""

import re
from asyncio import to_thread
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from typing import Any

import structlog
from google.protobuf.descriptor import MethodDescriptor

from deckfold_domain.catalog import UnknownGame
from deckfold_domain.errors import InputError
from deckfold_eventstore import Player, StoreError

from .accounts import authenticate
from .open_calls import OpenCalls, Send
from .problems import Problem, invalid
from .referee import Referee
from .services.audit import AuditService
from .services.games import GameService
from .services.matches import MatchService
from .services.players import PlayerService
from .services.replays import ReplayService
from .services.rulings import RulingService
from .settings import Settings

log = structlog.get_logger()


class Api:
    def __init__(self, referee: Referee, settings: Settings, operator_token: str) -> None:
        self._store = referee.store
        self._operator_token = operator_token
        self._open_calls = OpenCalls()
        self.services: list[Any] = [
            GameService(referee),
            PlayerService(referee, self._open_calls),
            MatchService(referee),
            ReplayService(referee),
            RulingService(referee),
            AuditService(referee, settings),
        ]

    @asynccontextmanager
    async def call(
        self, authorization: str, write: Send
    ) -> AsyncIterator[tuple[Player | None, Send]]:
        """Who is calling, and how to stream to them. Revoking their token fails the block."""
        if not authorization:
            yield None, write
            return
        caller = await to_thread(authenticate, self._store, self._operator_token, authorization)
        async with self._open_calls.hold(caller.player_id, write) as send:
            yield caller, send


def calls(service: Any) -> Iterator[tuple[MethodDescriptor, Any]]:
    """Each call that the proto declares, with the method that answers it."""
    for method in service.descriptor.methods:
        yield method, getattr(service, re.sub("(?<!^)(?=[A-Z])", "_", method.name).lower())


def as_problem(error: Exception, call: str) -> Problem:
    """What the caller is told. An exception's own text could hold hidden cards."""
    if isinstance(error, Problem):
        return error
    if isinstance(error, UnknownGame):
        return Problem("NOT_FOUND", "GAME_NOT_FOUND", str(error))
    if isinstance(error, InputError):
        return invalid(str(error))
    if isinstance(error, StoreError):
        log.error("store_failed", call=call, error=str(error))
        message = "The server cannot use its database just now. Send the same request again later."
        return Problem("UNAVAILABLE", "STORE_FAILED", message)
    log.error("call_failed", call=call, exc_info=error)
    return Problem("INTERNAL", "INTERNAL", "The server failed. Its log says why.")
