"""Only the load over `Play`, for tuning. Usage: python -m tests.benchmarks.play [--signing]"""

import argparse
import asyncio

from tests.benchmarks.measuring import table, take_turns
from tests.benchmarks.seats import OverPlay
from tests.benchmarks.small_load import PER_CPU, PER_SECOND, deckfold


async def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.play")
    parser.add_argument("--matches", type=int, default=256)
    parser.add_argument("--moves", type=int, default=20)
    parser.add_argument("--rounds", type=int, default=3, help="after one to warm up")
    parser.add_argument("--signing", action="store_true")
    given = parser.parse_args()
    async with deckfold(OverPlay, given.matches, given.moves, signing=given.signing) as trial:
        results = await take_turns({"Play": trial}, given.rounds)
    print(table(results, {PER_CPU: ",.0f", PER_SECOND: ",.0f"}))


if __name__ == "__main__":
    asyncio.run(main())
