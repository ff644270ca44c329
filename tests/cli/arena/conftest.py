import pytest

from tests.cli import in_process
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
        done = in_process.run(*arguments)
        assert not done.returncode, done.stdout + done.stderr
        return done

    return run
