"""What one server process holds. Usage: python -m tests.benchmarks.capacity (Linux only).

Each part starts a server of its own and loads it from this process, over loopback. The settings are
the defaults, apart from the limits on one caller. Exits 1 if a target is missed.
"""

import asyncio
import re
import sys
import time
from contextlib import asynccontextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path
from statistics import median
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryDirectory

import grpc
from google.protobuf.message_factory import GetMessageClass

from deckfold_domain.catalog import Catalog
from deckfold_server.logs import configure_logs
from deckfold_server.serving import serve_in_thread
from deckfold_server.settings import Settings
from tests.server.raw import METHODS, as_json, option
from tests.toy_games import TOY

LIVE, FEW, MANY = 1000, 1000, 10_000
STEPS, STALLED = 3000, 10
MAX_GROWTH, MAX_SLOWDOWN, MAX_KB_PER_WATCHER = 1.10, 1.25, 1024
PATIENCE = 900


class Load:
    def __init__(self, address, pid):
        self.address, self.pid = address, pid
        self.channel = self.connect()
        self.ids = map(str, count())

    def connect(self, *options):
        options = [("grpc.use_local_subchannel_pool", 1), ("grpc.enable_http_proxy", 0), *options]
        return grpc.aio.insecure_channel(self.address, options)

    def call(self, name, token="", channel=None, /, **fields):
        method, channel = METHODS[name], channel or self.channel
        stub = channel.unary_stream if method.server_streaming else channel.unary_unary
        return stub(
            f"/{method.containing_service.full_name}/{name}",
            response_deserializer=GetMessageClass(method.output_type).FromString,
        )(
            GetMessageClass(method.input_type)(**fields).SerializeToString(),
            metadata=[("authorization", f"Bearer {token}")] if token else [],
            timeout=PATIENCE,
        )

    def resident_mb(self):
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024

    async def player(self):
        return (await self.call("Register", name="Load")).token

    async def create(self, token, rounds, **terms):
        options = as_json({"rounds": rounds})
        reply = await self.call("CreateMatch", token, game="toy", options=options, **terms)
        return reply.match.match_id

    async def table(self, players, rounds):
        match = await self.create(players[0], rounds, seats=2)
        for token in players:
            await self.call("JoinMatch", token, match_id=match, command_id=next(self.ids))
        return match

    async def submit(self, token, match, **action):
        command = {"match_id": match, "command_id": next(self.ids), **action}
        receipt = (await self.call("Submit", token, command=command)).receipt
        assert not receipt.refusal, receipt.message
        return receipt

    async def round(self, players, match):
        """The seconds that a move by each seat took."""
        began = time.perf_counter()
        for token in players:
            await self.submit(token, match, answer=option(1))
        return time.perf_counter() - began


@asynccontextmanager
async def server():
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", __spec__.name, f"{folder}/bench.db"]
        process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL
        )
        try:
            load = Load((await process.stdout.readline()).decode().strip(), process.pid)
            async with load.channel:
                yield load
        finally:
            await process.communicate(b"\n")


def serve(db):
    configure_logs()
    settings = Settings(db=db, listen="127.0.0.1:0", calls_per_second=0)
    with serve_in_thread(settings, Catalog([replace(TOY, seats=range(1, 3))])) as running:
        print(running.address, flush=True)
        sys.stdin.readline()  # So that it cannot outlive the benchmark.


async def reaches(stream, step):
    while (await stream.read()).update.head.step < step:
        pass


async def live_matches():
    async with server() as load:

        async def seat(matches):
            players, tables = [await load.player(), await load.player()], []
            for _ in range(matches):
                match = await load.table(players, 5)
                streams = [load.call("Watch", token, match_id=match) for token in players]
                await asyncio.gather(*(reaches(stream, 2) for stream in streams))
                tables.append((players, match, streams))
            return tables

        async def move(tables):
            heard = 0
            for players, match, streams in tables:
                receipt = await load.submit(players[0], match, answer=option(1))
                await asyncio.gather(*(reaches(s, receipt.head.step) for s in streams))
                heard += sum(not stream.done() for stream in streams)
            return heard

        groups = await asyncio.gather(*(seat(LIVE // 20) for _ in range(20)))
        began = time.perf_counter()
        heard = sum(await asyncio.gather(*map(move, groups)))
        seconds = time.perf_counter() - began
        return heard == 2 * LIVE, (
            f"{LIVE:,} live matches: {heard:,} open streams each got a move, in {seconds:.1f} s; "
            f"{load.resident_mb():.0f} MB resident"
        )


async def finished_matches():
    async with server() as load:

        async def finish(token, matches):
            for _ in range(matches):
                await load.create(token, 1, seats=1, bots=[{"bot": "random"}])

        async def settle():
            live = ["MATCH_STATUS_WAITING", "MATCH_STATUS_PLAYING"]
            for match in (await load.call("ListMatches", statuses=live, page_size=1)).matches:
                async for _ in load.call("Watch", match_id=match.match_id):
                    pass
                await settle()

        players, sizes = [await load.player() for _ in range(50)], []
        for done in range(FEW, MANY + 1, FEW):
            await asyncio.gather(*(finish(token, FEW // len(players)) for token in players))
            await settle()
            sizes.append(load.resident_mb())
            print(f"  {done:,} finished: {sizes[-1]:.1f} MB", file=sys.stderr)
        return sizes[-1] <= MAX_GROWTH * sizes[0], (
            f"{sizes[0]:.1f} MB resident after {FEW:,} finished matches, {sizes[-1]:.1f} MB after "
            f"{MANY:,}: {sizes[-1] / sizes[0] - 1:+.1%}"
        )


async def stalled_watchers():
    # The control has a server of its own, or a slowdown of the whole server would not show.
    async with server() as load, server() as quiet:
        players, others = [[await each.player() for _ in range(2)] for each in (load, quiet)]
        watched, control = await load.table(players, STEPS), await quiet.table(others, STEPS)
        # Or gRPC would read megabytes ahead on the watchers' behalf, and the server never wait.
        async with load.connect(("grpc.http2.bdp_probe", 0)) as channel:
            streams = [
                load.call("Watch", "", channel, match_id=watched, from_step=0)
                for _ in range(STALLED)
            ]
            await asyncio.gather(*(stream.initial_metadata() for stream in streams))
            seconds = {watched: [], control: []}
            for number in range(STEPS // 2):
                if number == STEPS // 10:
                    before = load.resident_mb()
                seconds[watched].append(await load.round(players, watched))
                seconds[control].append(await quiet.round(others, control))
            kb = (load.resident_mb() - before) * 1024 / STALLED
            await reaches(streams[0], STEPS + 2)
        ratio = median(seconds[watched]) / median(seconds[control])
        return ratio <= MAX_SLOWDOWN and kb <= MAX_KB_PER_WATCHER, (
            f"{STALLED} watchers that do not read for {STEPS:,} steps: a move takes {ratio:.2f} "
            f"times as long as on a server with none; the server grew {kb:.0f} KB for each"
        )


async def main():
    missed = False
    for part in live_matches, stalled_watchers, finished_matches:
        met, figures = await part()
        print("ok  " if met else "MISS", figures, flush=True)
        missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(serve(sys.argv[1]) if sys.argv[1:] else asyncio.run(main()))
