"""deckfold.v1.ReplayService."""

from asyncio import to_thread
from collections.abc import AsyncIterator

from deckfold.v1 import replays_pb2 as pb
from deckfold_eventstore import Player

from ..access import Visit, judges
from ..accounts import signed_in
from ..creation import new_match_id
from ..export import export_bytes
from ..forks import fork_terms
from ..referee import Referee
from .lens import Lens, describe, find_table

_CHUNK_BYTES = 256 * 1024


class ReplayService:
    descriptor = pb.DESCRIPTOR.services_by_name["ReplayService"]

    def __init__(self, referee: Referee) -> None:
        self._referee = referee

    async def get_state(
        self, caller: Player | None, request: pb.GetStateRequest
    ) -> pb.GetStateResponse:
        lens = await Lens.open(self._referee, Visit(caller, "GetState"), request)
        step = lens.step(request.step if request.HasField("step") else None)
        (update,) = [update async for update in lens.updates(step, step)]
        return pb.GetStateResponse(update=update)

    async def stream_steps(
        self, caller: Player | None, request: pb.StreamStepsRequest
    ) -> AsyncIterator[pb.StreamStepsResponse]:
        lens = await Lens.open(self._referee, Visit(caller, "StreamSteps"), request)
        last = lens.step(request.to_step if request.HasField("to_step") else None)
        async for update in lens.updates(lens.step(request.from_step), last):
            yield pb.StreamStepsResponse(update=update)

    async def export_match(
        self, caller: Player | None, request: pb.ExportMatchRequest
    ) -> AsyncIterator[pb.ExportMatchResponse]:
        store = self._referee.store
        table = await find_table(self._referee, request.match_id)
        await self._referee.access.permit(Visit(caller, "ExportMatch"), table, "judge")
        data = await to_thread(
            export_bytes, store, request.match_id, for_judge=judges(caller, table.now.match)
        )
        for start in range(0, len(data), _CHUNK_BYTES):
            yield pb.ExportMatchResponse(data=data[start : start + _CHUNK_BYTES])

    async def fork_match(
        self, caller: Player | None, request: pb.ForkMatchRequest
    ) -> pb.ForkMatchResponse:
        referee, creator = self._referee, signed_in(caller)
        match_id = new_match_id(creator.player_id, request.request_id)
        parent = await find_table(referee, request.match_id)
        terms = await fork_terms(referee, creator, parent, request.step, request.bots)
        table = await referee.create(terms, match_id, creator.player_id)
        return pb.ForkMatchResponse(match=await describe(referee.store, table.now.match))
