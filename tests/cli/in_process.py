"""The command line, where a process is not the point: starting one takes about a second."""

import io
from contextlib import chdir, redirect_stderr, redirect_stdout
from subprocess import CompletedProcess
from tempfile import TemporaryFile
from unittest.mock import patch

import pytest

from deckfold_cli.main import main


def run(*arguments, input=""):
    words = ["deckfold", *map(str, arguments)]
    with (
        TemporaryFile() as typed,
        patch("sys.argv", words),
        patch("sys.stdin", io.TextIOWrapper(typed)),
        redirect_stdout(io.StringIO()) as out,
        redirect_stderr(io.StringIO()) as errors,
        pytest.raises(SystemExit) as ended,
    ):
        typed.write(input.encode())
        typed.seek(0)
        main()
    return CompletedProcess(words, ended.value.code, out.getvalue(), errors.getvalue())


@pytest.fixture
def deckfold(tmp_path):
    """A module that imports this gets it in place of the fixture that starts a process."""

    def run_in_folder(*arguments, input=""):
        with chdir(tmp_path):
            done = run(*arguments, input=input)
        assert "Traceback (most recent" not in done.stderr, done.stderr
        return done

    return run_in_folder


def refusal(*arguments):
    """The one line that a bad command line gets."""
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    # A server in this process logs to the same stream.
    (line,) = [line for line in done.stderr.splitlines() if not line.startswith("{")]
    return line
