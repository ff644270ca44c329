"""The standard gRPC health service, which follows the store."""

import asyncio
from collections.abc import Sequence

import structlog
from grpc_health.v1 import health
from grpc_health.v1.health_pb2 import HealthCheckResponse

from deckfold_eventstore import Store, StoreError

log = structlog.get_logger()

_LOOK_SECONDS = 0.1
_PROBE_SECONDS = 1.0


class Health:
    def __init__(self, store: Store, services: Sequence[str]) -> None:
        self.servicer = health.aio.HealthServicer()
        self.store_is_up = True
        self._store = store
        self._names = ["", *services]

    async def start(self) -> None:
        await self._set(up=True)
        self._watching = asyncio.create_task(self._watch(self._store.failed_commits))

    async def drain(self) -> None:
        """Say NOT_SERVING from now on."""
        self._watching.cancel()
        await self.servicer.enter_graceful_shutdown()

    async def _watch(self, failures: int) -> None:
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            if self._store.failed_commits != failures:
                log.error("store_down")
                await self._set(up=False)
                await self._probe_until_it_writes()
                failures = self._store.failed_commits
                log.info("store_up")
                await self._set(up=True)

    async def _probe_until_it_writes(self) -> None:
        """A balancer sends no commands to a sick server, so none will show that it is well."""
        while True:
            await asyncio.sleep(_PROBE_SECONDS)
            try:
                return await asyncio.to_thread(self._store.probe)
            except StoreError as error:
                log.debug("probe_failed", error=str(error))

    async def _set(self, *, up: bool) -> None:
        self.store_is_up = up
        status = HealthCheckResponse.SERVING if up else HealthCheckResponse.NOT_SERVING
        for name in self._names:
            await self.servicer.set(name, status)
