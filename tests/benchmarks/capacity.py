"""What one server process holds. Usage: python -m tests.benchmarks.capacity (Linux only).

Each part starts a server of its own and loads it from this process, over loopback. The settings are
the defaults, apart from the limits on one caller. Exits 1 if a target is missed.
"""

import asyncio
import sys
import time
from statistics import median

from tests.benchmarks.load import reaches, server
from tests.benchmarks.measuring import resident_mb
from tests.server.raw import option

LIVE, FEW, MANY = 1000, 1000, 10_000
STEPS, STALLED = 3000, 10
MAX_GROWTH, MAX_SLOWDOWN, MAX_KB_PER_WATCHER = 1.10, 1.25, 1024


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
            f"{resident_mb(load.pid):.0f} MB resident"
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
            sizes.append(resident_mb(load.pid))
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
                    before = resident_mb(load.pid)
                seconds[watched].append(await load.round(players, watched))
                seconds[control].append(await quiet.round(others, control))
            kb = (resident_mb(load.pid) - before) * 1024 / STALLED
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
    sys.exit(asyncio.run(main()))
