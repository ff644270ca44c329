"""The peak memory of long commands, workers included, at their usual size and ten times that."""

import asyncio
import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from tests.benchmarks.load import server
from tests.benchmarks.results import Comparison, Figure

GAME = "dataclysm"  # Its matches are the shortest.
_POLL_SECONDS = 0.02


def measure(quick):
    matches, steps = (1, 4) if quick else (100, 150)
    with TemporaryDirectory() as folder:
        usual, large = (_runs(f"{folder}/{n}", n * matches, n * steps) for n in (1, 10))
    results = [
        Comparison(
            f"Peak memory of {work}, 10 times the size",
            "the usual size",
            "MB",
            [large[work][0]],
            [usual[work][0]],
            at_most=1.2,
        )
        for work in usual
    ]
    for work in "`simulate`", "`verify --db`":
        results.append(
            Figure(f"{work} of {10 * matches:,} matches", "busy cores", [large[work][1]], ".2f")
        )
    return results


def _runs(stem, matches, steps):
    db, long = f"--db={stem}.db", f"{stem}-long.db"
    match = asyncio.run(_one_match(long, steps))
    commands = {
        "`simulate`": ["simulate", GAME, db, f"--matches={matches}", "--bot=random"],
        "`verify --db`": ["verify", db],
        "`export` of a match": ["export", match, f"--db={long}", f"--output={stem}.jsonl"],
        "`follow --once` of a log": ["follow", db, "--once"],
        "`query --csv` of every event": [
            "query",
            "select * from events",
            db,
            "--csv",
            "--limit=9999999",
        ],
    }
    return {work: _use(words) for work, words in commands.items()}


async def _one_match(db, steps):
    async with server(db) as load:
        players = [await load.player() for _ in range(2)]
        match = await load.table(players, steps // 2)
        for _ in range(steps // 2):
            await load.round(players, match)
    return match


def _use(words):
    """The sum of the peaks of a command's processes in MB, and the cores that they kept busy."""
    print(f"deckfold {' '.join(words)}", file=sys.stderr)
    command, peaks = [sys.executable, "-m", "deckfold_cli", *words], {}
    before, began = sum(os.times()[2:4]), time.perf_counter()
    with (
        TemporaryFile() as said,
        subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=said) as process,
    ):
        while process.poll() is None:
            peaks |= _peaks(process.pid)
            time.sleep(_POLL_SECONDS)
        said.seek(0)
        assert process.returncode == 0, said.read().decode()
    busy = (sum(os.times()[2:4]) - before) / (time.perf_counter() - began)
    return sum(peaks.values()), busy


def _peaks(pid):
    peaks = {}
    with suppress(OSError):  # It has just ended.
        if found := re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text()):
            peaks[pid] = int(found[1]) / 1024
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                peaks |= _peaks(child)
    return peaks
