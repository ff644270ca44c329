"""deckfold.v1.ReplayService."""

from asyncio import to_thread
from collections.abc import AsyncIterator

from deckfold.v1 import replays_pb2 as pb
from deckfold_eventstore import Player

from ..access import judges, permit
from ..export import export_bytes
from ..referee import Referee
from .lens import Lens, find_table

_CHUNK_BYTES = 256 * 1024


class ReplayService:
    descriptor = pb.DESCRIPTOR.services_by_name["ReplayService"]

    def __init__(self, referee: Referee) -> None:
        self._referee = referee

    async def get_state(
        self, caller: Player | None, request: pb.GetStateRequest
    ) -> pb.GetStateResponse:
        lens = await Lens.open(self._referee, caller, request)
        step = lens.step(request.step if request.HasField("step") else None)
        (update,) = [update async for update in lens.updates(step, step)]
        return pb.GetStateResponse(update=update)

    async def stream_steps(
        self, caller: Player | None, request: pb.StreamStepsRequest
    ) -> AsyncIterator[pb.StreamStepsResponse]:
        lens = await Lens.open(self._referee, caller, request)
        last = lens.step(request.to_step if request.HasField("to_step") else None)
        async for update in lens.updates(lens.step(request.from_step), last):
            yield pb.StreamStepsResponse(update=update)

    async def export_match(
        self, caller: Player | None, request: pb.ExportMatchRequest
    ) -> AsyncIterator[pb.ExportMatchResponse]:
        store = self._referee.store
        match = (await find_table(self._referee, request.match_id)).now.match
        await permit(store, caller, match, "judge")
        data = await to_thread(
            export_bytes, store, request.match_id, for_judge=judges(caller, match)
        )
        for start in range(0, len(data), _CHUNK_BYTES):
            yield pb.ExportMatchResponse(data=data[start : start + _CHUNK_BYTES])
