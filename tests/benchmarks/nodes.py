"""What a command costs on SQLite and on PostgreSQL. Usage: python -m tests.benchmarks.nodes

The servers and a throwaway PostgreSQL are processes of their own, and this one is the load.
"""

import argparse
import asyncio
import os
import time
from contextlib import AsyncExitStack
from functools import partial
from itertools import cycle, islice
from statistics import median
from tempfile import TemporaryDirectory

import psycopg

from tests.benchmarks.load import Duel, server
from tests.benchmarks.measuring import cpu_seconds, parent_of, table, take_turns
from tests.postgres import Postgres

MATCHES = 32
RATE, WAIT = "Commands a second", "Move to opponent, ms"
NODES, DATABASE, LOAD = "Nodes' CPU, ms", "PostgreSQL's CPU, ms", "Load's CPU, ms"
FORMATS = {RATE: ",.0f", NODES: ".2f", DATABASE: ".2f", LOAD: ".2f", WAIT: ".0f"}
CAVEAT = """\
CPU is for one command. Cells are the median (least to most) of {rounds} turns of {seconds:g} s.
Load average {before:.1f} before and {after:.1f} after, on {cores} cores.

The nodes, PostgreSQL and the load share these cores. On two, a second node has no core to add, so
this shows what it costs and not what it gains. Nor does it show a network's delay, a disk other
than this one, a log larger than memory, or the rate at which appends, which take turns, run out."""


async def trial(seatings, postmaster, seconds):
    """Play new matches for a while. Each of `seatings` is the node of each seat."""
    pids = {load.pid for seating in seatings for load in seating}
    players = [await seatings[0][0].player() for _ in range(2)]
    duels = await asyncio.gather(
        *(Duel.begin(seating, players) for seating in islice(cycle(seatings), MATCHES))
    )

    def used():
        cpu = {NODES: sum(map(cpu_seconds, pids)), LOAD: time.process_time()}
        return cpu | ({DATABASE: cpu_seconds(postmaster)} if postmaster else {})

    before, began = used(), time.perf_counter()
    played = await asyncio.gather(*(duel.play(began + seconds) for duel in duels))
    took, after = time.perf_counter() - began, used()
    await asyncio.gather(*(duel.end() for duel in duels))
    waits = [wait for match in played for wait in match]
    each = {name: 1000 * (after[name] - before[name]) / len(waits) for name in before}
    return {RATE: len(waits) / took, WAIT: 1000 * median(waits), **each}


def durable_postmaster(url):
    """The pid of PostgreSQL's first process. Its commits must wait for the disk."""
    with psycopg.connect(url) as connection:
        for setting in "fsync", "synchronous_commit", "full_page_writes":
            assert connection.execute(f"SHOW {setting}").fetchone() == ("on",), f"{setting} is off"
        return parent_of(connection.info.backend_pid)


async def compare(postgres, rounds, seconds):
    alone, shared = postgres.new_database(), postgres.new_database()
    postmaster = durable_postmaster(alone)
    async with AsyncExitStack() as stack:
        lite, one, a, b = [
            await stack.enter_async_context(server(db)) for db in ("", alone, shared, shared)
        ]
        set_ups = {
            "SQLite": ([(lite, lite)], None),
            "PostgreSQL, one node": ([(one, one)], postmaster),
            "Two nodes, opponents together": ([(a, a), (b, b)], postmaster),
            "Two nodes, opponents apart": ([(a, b), (b, a)], postmaster),
        }
        trials = {name: partial(trial, *set_up, seconds) for name, set_up in set_ups.items()}
        return await take_turns(trials, rounds)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.nodes")
    parser.add_argument("--rounds", type=int, default=5, help="after one to warm up")
    parser.add_argument("--seconds", type=float, default=4, help="for each set-up in a round")
    given = parser.parse_args()
    before = os.getloadavg()[0]
    with TemporaryDirectory() as folder, Postgres() as postgres:
        os.environ["DECKFOLD_SECRETS"] = folder
        results = asyncio.run(compare(postgres, given.rounds, given.seconds))
    machine = {"before": before, "after": os.getloadavg()[0], "cores": len(os.sched_getaffinity(0))}
    print(table(results, FORMATS), end="\n\n")
    print(CAVEAT.format(**vars(given), **machine))


if __name__ == "__main__":
    main()
