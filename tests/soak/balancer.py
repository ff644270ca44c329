"""A TCP load balancer on loopback, which gives each connection to the next node that is up."""

import asyncio
from contextlib import asynccontextmanager, closing, suppress
from itertools import count


@asynccontextmanager
async def balancer(nodes):
    """Yields its address."""
    turns, connections = count(), set()

    async def forward(from_client, to_client):
        with closing(to_client), suppress(OSError):
            if up := [node.address for node in nodes if node.address]:
                host, port = up[next(turns) % len(up)].split(":")
                from_node, to_node = await asyncio.open_connection(host, port)
                await asyncio.gather(_pipe(from_client, to_node), _pipe(from_node, to_client))

    def accept(reader, writer):
        connections.add(task := asyncio.create_task(forward(reader, writer)))
        task.add_done_callback(connections.discard)

    with closing(await asyncio.start_server(accept, "127.0.0.1", 0)) as server:
        try:
            yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        finally:
            for task in connections:
                task.cancel()


async def _pipe(reader, writer):
    with closing(writer), suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
