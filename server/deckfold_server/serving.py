"""Starting and stopping a server."""

import asyncio
import re
import socket
import threading
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import Future
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from deckfold.payloads import PayloadError
from deckfold_domain.catalog import Catalog
from deckfold_domain.errors import InputError
from deckfold_eventstore import open_store

from .commands import payloads
from .edge import Api
from .grpc_adapter import add_api
from .key_lines import publish
from .referee import Referee
from .scribe import Scribe
from .secret_files import load_key_file, load_operator_token
from .settings import Settings


@dataclass(frozen=True)
class Running:
    address: str  # With the real port, if 0 was asked for.
    key: str
    referee: Referee
    loop: asyncio.AbstractEventLoop


@asynccontextmanager
async def serve(settings: Settings, catalog: Catalog | None = None) -> AsyncIterator[Running]:
    """Serve until the block ends; then end the streams and finish what is in flight."""
    catalog = catalog or Catalog()
    for game in catalog.games():
        try:
            payloads(game)  # Makes the game's messages known to reflection.
        except PayloadError as error:
            catalog.set_aside(game.id, f"The game {game.id!r} cannot be served: {error}")
    host = _check_address(settings.listen)
    with open_store(settings.db, write=True) as store:
        publish(store, own := load_key_file(settings.db))
        referee = Referee(store, catalog, Scribe(own.signer, own.successions), settings)
        api = Api(referee, settings, load_operator_token(settings.db))
        server = await _grpc_server(settings, api)
        try:
            port = server.add_insecure_port(settings.listen)
        except RuntimeError:
            raise _cannot_listen(settings.listen, "the address is in use") from None
        await referee.start()
        await server.start()
        try:
            yield Running(f"{host}:{port}", referee.scribe.key, referee, asyncio.get_running_loop())
        finally:
            await asyncio.gather(referee.stop(), server.stop(grace=2))
            await referee.stop()  # Commands that arrived meanwhile.


@contextmanager
def serve_in_thread(settings: Settings, catalog: Catalog | None = None) -> Iterator[Running]:
    """`serve` for programs that are not asynchronous."""
    started: Future[Running] = Future()
    stop: Future[None] = Future()

    async def run() -> None:
        try:
            async with serve(settings, catalog) as running:
                started.set_result(running)
                await asyncio.wrap_future(stop)
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)

    thread = threading.Thread(target=lambda: asyncio.run(run()), name="deckfold-server")
    thread.start()
    try:
        yield started.result()
    finally:
        stop.set_result(None)
        thread.join()


async def _grpc_server(settings: Settings, api: Api) -> grpc.aio.Server:
    server = grpc.aio.server(
        options=[
            ("grpc.so_reuseport", 0),  # Otherwise two servers share a port without complaint.
            ("grpc.max_receive_message_length", settings.message_bytes),
            ("grpc.http2.min_ping_interval_without_data_ms", 5000),
            ("grpc.keepalive_permit_without_calls", 1),
        ]
    )
    add_api(server, api)
    names = [service.descriptor.full_name for service in api.services]
    checker = health.aio.HealthServicer()
    health_pb2_grpc.add_HealthServicer_to_server(checker, server)
    for name in ["", *names]:
        await checker.set(name, health_pb2.HealthCheckResponse.SERVING)
    reflection.enable_server_reflection(
        [*names, health.SERVICE_NAME, reflection.SERVICE_NAME], server
    )
    return server


def _check_address(listen: str) -> str:
    """The host. Binding is tried first, since gRPC reports a failure in a page of noise."""
    found = re.fullmatch(r"(\[[0-9a-fA-F:.]+\]|[\w.-]+):(\d{1,5})", listen, re.ASCII)
    if not found or int(found[2]) > 65535:
        raise InputError(f"--listen {listen!r} is not HOST:PORT. Try 127.0.0.1:7470.")
    family = socket.AF_INET6 if ":" in found[1] else socket.AF_INET
    try:
        socket.create_server((found[1].strip("[]"), int(found[2])), family=family).close()
    except (OSError, TypeError, UnicodeError) as error:
        why = (getattr(error, "strerror", None) or "bad host name").partition(" (while")[0]
        raise _cannot_listen(listen, why.lower()) from None
    return found[1]


def _cannot_listen(listen: str, why: str) -> InputError:
    return InputError(f"Cannot listen on {listen}: {why}. Choose another with --listen.")
