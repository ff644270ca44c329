"""An event loop whose time is made up, and the one source of chance in a simulation."""

import asyncio
import random
import selectors
from collections import Counter
from contextvars import ContextVar, copy_context
from hashlib import sha256

from tests.soak.audit import Broken

PROCESS = ContextVar("process", default=None)


class Process:
    """A task belongs to the process of the task that started it."""

    def __init__(self):
        self.alive = True
        self.tasks = {}  # A set would be cancelled in the order of its addresses.

    def start(self, work):
        context = copy_context()
        context.run(PROCESS.set, self)
        return asyncio.create_task(work, context=context)

    async def kill(self):
        """Its tasks unwind, but reach neither the disk nor the network any more."""
        self.alive = False
        while self.tasks:
            for task in list(self.tasks):
                task.cancel()
            await asyncio.sleep(0)


class _Clock(selectors.SelectSelector):
    """Jumps to the next timer instead of waiting for it."""

    now = 1000.0

    def select(self, timeout=None):
        if timeout is None:
            raise Broken("Everything is waiting, and nothing will happen.")
        self.now += timeout
        return []


class World(asyncio.SelectorEventLoop):
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.faults = Counter()
        self.trace = sha256()  # Of every message that the server sent, and when.
        self._made_up = _Clock()
        super().__init__(self._made_up)
        self.broken = self.create_future()

    def time(self):
        return self._made_up.now

    def milliseconds(self):
        return 1_700_000_000_000 + int(1000 * self.time())

    def strikes(self, fault, chance):
        if struck := self.random.random() < chance:
            self.faults[fault] += 1
        return struck

    def lag(self, usual):
        """Seconds that something takes. Now and then it is hundreds of times the usual."""
        return self.random.uniform(0, usual) * (300 if self.strikes("delays", 0.002) else 1)

    def require(self, holds, message):
        """Fail the run from a place where the server would catch an exception."""
        if not holds and not self.broken.done():
            self.broken.set_result(message)

    def create_task(self, coro, **options):
        task = super().create_task(coro, **options)
        context = options.get("context")
        if process := context.get(PROCESS) if context else PROCESS.get():
            process.tasks[task] = None
            task.add_done_callback(process.tasks.pop)
        return task

    def run_in_executor(self, executor, work, *arguments):
        """Work meant for a thread runs inline, at a moment that the seed chooses."""

        async def later():
            await asyncio.sleep(self.lag(0.001))
            result = work(*arguments)
            await asyncio.sleep(self.lag(0.001))
            return result

        return self.create_task(later())
