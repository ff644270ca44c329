import io
from contextlib import redirect_stderr, redirect_stdout
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from deckfold_cli.main import main
from tests.pasting import ROOT


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a command that must succeed, in this process, in a folder with High Card installed."""
    (info := tmp_path / "site" / "toy-1.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: toy\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[deckfold.games]\ntoy = tests.toy_games:TOY\n")
    monkeypatch.setenv("PYTHONPATH", f"{info.parent}:{ROOT}")
    monkeypatch.syspath_prepend(info.parent)
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with (
            patch("sys.argv", ["deckfold", *map(str, arguments)]),
            redirect_stdout(io.StringIO()) as out,
            redirect_stderr(io.StringIO()) as errors,
            pytest.raises(SystemExit) as stopped,
        ):
            main()
        assert not stopped.value.code, out.getvalue() + errors.getvalue()
        return SimpleNamespace(stdout=out.getvalue(), stderr=errors.getvalue())

    return run
