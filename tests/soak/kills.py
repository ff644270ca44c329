"""Kill a real `deckfold serve` with SIGKILL, again and again, while real clients play."""

import asyncio
import itertools
import random
import re
import signal
import sys
from contextlib import asynccontextmanager

from tests.soak.audit import audit, require
from tests.soak.crowd import Crowd

_TABLES = 6
_STUCK_SECONDS = 300


def survive_kills(folder, kills, progress=lambda line: None):
    counts = audit(folder / "kills.db", asyncio.run(_play_and_kill(folder, kills, progress)))
    return {"kills": kills, **counts}


async def _play_and_kill(folder, kills, progress):
    async with _server(folder, "127.0.0.1:0") as address:
        crowd = Crowd(address, folder, random.random(), moves=40, think=lambda _: 0, silence=45)
        done = asyncio.Event()
        tables = asyncio.gather(
            *(
                crowd.table(n, itertools.takewhile(lambda _: not done.is_set(), itertools.count()))
                for n in range(_TABLES)
            )
        )
        await _under_load(crowd, tables)
    for kill in range(1, kills + 1):
        progress(f"kill {kill}/{kills}: {len(crowd.files)} matches, {len(crowd.receipts)} moves")
        async with _server(folder, address):
            if kill < kills:
                await _under_load(crowd, tables)
            else:
                done.set()
                await asyncio.wait_for(tables, _STUCK_SECONDS)
    return crowd


async def _under_load(crowd, tables):
    """Wait for some moves, and then a little, so that the kill falls anywhere in a command."""
    goal = len(crowd.receipts) + random.randint(5, 40)
    async with asyncio.timeout(_STUCK_SECONDS):
        while len(crowd.receipts) < goal:
            crowd.moved.clear()
            moved = asyncio.create_task(crowd.moved.wait())
            await asyncio.wait([moved, tables], return_when=asyncio.FIRST_COMPLETED)
            if tables.done():
                tables.result()
    await asyncio.sleep(random.uniform(0, 0.02))


@asynccontextmanager
async def _server(folder, listen):
    """A server process, which is killed when the block ends."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "deckfold_cli", "serve"),
        *("--db", folder / "kills.db", "--listen", listen),
        stderr=asyncio.subprocess.PIPE,
    )
    address = asyncio.get_running_loop().create_future()
    reading = asyncio.create_task(_read(process.stderr, log := folder / "server.log", address))
    try:
        await asyncio.wait(
            [address, reading], timeout=_STUCK_SECONDS, return_when=asyncio.FIRST_COMPLETED
        )
        require(address.done(), f"The server did not start. See {log}")
        yield address.result()
    finally:
        if process.returncode is None:
            process.kill()
        await reading
    require(await process.wait() == -signal.SIGKILL, f"The server died by itself. See {log}")


async def _read(output, log, address):
    with log.open("ab") as file:
        async for line in output:
            file.write(line)
            if found := re.match(r"Listening on (127\.0\.0\.1:\d+)", line.decode()):
                address.set_result(found[1])
