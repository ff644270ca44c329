"""Commands run in this process, on the databases of real servers."""

import io
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from deckfold_cli.main import main
from deckfold_eventstore import open_store
from deckfold_server.export_file import Export
from tests.conftest import Server
from tests.toy_games import TOY


def deckfold(*arguments, expect=0):
    with (
        patch("sys.argv", ["deckfold", *map(str, arguments)]),
        redirect_stdout(io.StringIO()) as out,
        redirect_stderr(io.StringIO()) as errors,
        pytest.raises(SystemExit) as ended,
    ):
        main()
    assert ended.value.code == expect, errors.getvalue()
    return SimpleNamespace(out=out.getvalue().strip(), said=errors.getvalue())


@contextmanager
def serving(db, **settings):
    server = Server(db, [TOY], **settings)
    try:
        yield server
    finally:
        server.stop()


def stored(db, match_id):
    with open_store(str(db)) as store:
        return Export.from_store(store, match_id)
