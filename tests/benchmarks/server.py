"""The server that benchmarks load: default settings, no limit on calls, and a tiny game."""

import sys
from dataclasses import replace

from deckfold_domain.catalog import Catalog
from deckfold_server.logs import configure_logs
from deckfold_server.serving import serve_in_thread
from deckfold_server.settings import Settings
from tests.toy_games import TOY


def serve(db):
    configure_logs()
    settings = Settings(db=db, listen="127.0.0.1:0", calls_per_second=0)
    with serve_in_thread(settings, Catalog([replace(TOY, seats=range(1, 3))])) as running:
        print(running.address, flush=True)
        sys.stdin.readline()  # So that it cannot outlive the benchmark.


if __name__ == "__main__":
    serve(sys.argv[1])
