"""The small game on boardgame.io, whose server and load are in boardgame/."""

import asyncio
import os
import shutil
import subprocess
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from subprocess import PIPE
from tempfile import TemporaryDirectory

from tests.benchmarks.load import PATIENCE
from tests.benchmarks.small_load import rates

FOLDER = Path(__file__).with_name("boardgame")
NODE_FLAGS = ["--min-semi-space-size=64", "--max-semi-space-size=128"]  # Collect garbage seldom.


def install():
    if not shutil.which("npm"):
        print("Comparing with boardgame.io needs Node 20 or later, with npm.", file=sys.stderr)
        sys.exit(2)
    installed = FOLDER / "node_modules/.package-lock.json"
    locked = (FOLDER / "package-lock.json").stat().st_mtime
    if not installed.exists() or installed.stat().st_mtime < locked:
        print("Installing boardgame.io ...", file=sys.stderr)
        command = ["npm", "ci", "--silent", "--no-audit", "--no-fund", "--ignore-scripts"]
        subprocess.run(command, cwd=FOLDER, check=True)


@asynccontextmanager
async def boardgame_io(matches, moves, *, flat_file=False):
    """Start a server, and give a trial that plays `moves` in each of so many new matches."""

    async def stage(name):
        load.stdin.write(f"{name}\n".encode())
        done = await asyncio.wait_for(load.stdout.readline(), PATIENCE)
        assert done.decode().strip() == name, f"The load on boardgame.io failed to {name}."

    async def trial():
        await stage("begin")
        figures = await rates(server.pid, matches * moves, lambda: stage("play"))
        await stage("finish")
        return figures

    async with AsyncExitStack() as stack:
        folders = [stack.enter_context(TemporaryDirectory())] if flat_file else []
        server = await stack.enter_async_context(_node(*NODE_FLAGS, "server.js", *folders))
        url = (await server.stdout.readline()).decode().strip()
        assert url, "boardgame.io did not start."
        load = await stack.enter_async_context(_node("load.js", url, str(matches), str(moves)))
        await trial()  # Its compiler needs more warming up than the one round that all get.
        yield trial


@asynccontextmanager
async def _node(*arguments):
    env = os.environ | {"NODE_ENV": "production"}
    process = await asyncio.create_subprocess_exec(
        "node", *arguments, cwd=FOLDER, env=env, stdin=PIPE, stdout=PIPE
    )
    try:
        yield process
    finally:
        process.stdin.close()
        await process.wait()
