"""Whose token a call carries."""

import hmac
from asyncio import to_thread
from collections.abc import Container

from deckfold_domain.framing import digest
from deckfold_eventstore import Player, Store

from .accounts import OPERATOR
from .problems import Problem

_REMEMBERED = 10_000


class Tokens:
    def __init__(self, store: Store, operator_token: str, revoked: Container[str]) -> None:
        """`revoked` holds the players whose tokens are revoked while this server runs."""
        self._store = store
        self._operator_token = operator_token.encode()
        self._revoked = revoked
        self._known: dict[str, Player] = {}

    async def holder(self, authorization: str) -> Player:
        scheme, _, token = authorization.strip().partition(" ")
        if scheme.lower() != "bearer":
            raise Problem("UNAUTHENTICATED", "BAD_TOKEN", "Send 'authorization: Bearer TOKEN'.")
        if hmac.compare_digest(token.strip().encode(), self._operator_token):
            return OPERATOR
        token_hash = digest("token", token.strip())
        if (player := self._known.get(token_hash)) and player.player_id not in self._revoked:
            return player
        if not (player := await to_thread(self._store.player_by_token, token_hash)):
            message = "The token is unknown or revoked. Register again."
            raise Problem("UNAUTHENTICATED", "BAD_TOKEN", message)
        if not self._store.shared:  # Or another server could revoke it unseen.
            if len(self._known) >= _REMEMBERED:
                self._known.clear()
            self._known[token_hash] = player
        return player
