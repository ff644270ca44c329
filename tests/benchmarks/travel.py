"""The state at any step of a LOCM match, against a call that does nothing."""

import asyncio
import random
from functools import partial
from itertools import cycle
from tempfile import TemporaryDirectory

from tests.benchmarks.load import server
from tests.benchmarks.measuring import cpu_seconds, take_turns
from tests.benchmarks.recordings import fill
from tests.benchmarks.results import Comparison

WORK = "The state at any step of a LOCM match that is not in memory"


def measure(quick):
    with TemporaryDirectory() as folder:
        lengths = fill(db := f"{folder}/travel.db", "locm", 300 if quick else 10_000)
        found = asyncio.run(_compare(db, lengths, *((1, 50) if quick else (5, 400))))
    ours, theirs = (found[name]["cost"] for name in ("state", "empty"))
    return [Comparison(WORK, "an empty unary call", "µs of server CPU", ours, theirs, at_most=5)]


async def _compare(db, lengths, rounds, calls):
    async with server(db) as load:
        matches, rng = cycle(lengths), random.Random(0)

        def state():
            step = rng.randint(0, lengths[match := next(matches)])
            return load.call("GetState", match_id=match, step=step, viewer={"seat": 0})

        trials = {
            "state": partial(cost, load, state, calls),
            "empty": partial(cost, load, partial(load.call, "GetServer"), 4 * calls),
        }
        return await take_turns(trials, rounds)


async def cost(load, call, times):
    """The server's µs of CPU for a call, when it gets one at a time."""
    before = cpu_seconds(load.pid)
    for _ in range(times):
        await call()
    return {"cost": 1e6 * (cpu_seconds(load.pid) - before) / times}
