"""deckfold.v1.PlayerService."""

from asyncio import to_thread
from importlib.metadata import version

from deckfold.v1 import players_pb2 as pb
from deckfold_eventstore import Player

from ..accounts import enrol, names, signed_in
from ..referee import Referee


class PlayerService:
    descriptor = pb.DESCRIPTOR.services_by_name["PlayerService"]

    def __init__(self, referee: Referee) -> None:
        self._store = referee.store
        self._server = pb.GetServerResponse(key=referee.scribe.key, version=version("deckfold"))

    async def get_server(self, _: Player | None, __: pb.GetServerRequest) -> pb.GetServerResponse:
        return self._server

    async def register(self, _: Player | None, request: pb.RegisterRequest) -> pb.RegisterResponse:
        player, token = await to_thread(enrol, self._store, request.name, "player", request.key)
        return pb.RegisterResponse(player=_player_message(player, request.name), token=token)

    async def who_am_i(self, caller: Player | None, _: pb.WhoAmIRequest) -> pb.WhoAmIResponse:
        player = signed_in(caller)
        known = await to_thread(names, self._store, [player.name_hash])
        return pb.WhoAmIResponse(player=_player_message(player, known.get(player.name_hash, "")))


def _player_message(player: Player, name: str) -> pb.Player:
    return pb.Player(player_id=player.player_id, name=name, role=player.role, key=player.key)
