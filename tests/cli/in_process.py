import io
from contextlib import redirect_stderr, redirect_stdout
from unittest.mock import patch

import pytest

from deckfold_cli.main import main


def refusal(*arguments):
    """The one line that a bad command line gets, without the cost of starting a process."""
    with (
        patch("sys.argv", ["deckfold", *map(str, arguments)]),
        redirect_stdout(io.StringIO()) as out,
        redirect_stderr(io.StringIO()) as errors,
        pytest.raises(SystemExit, match="2"),
    ):
        main()
    assert not out.getvalue()
    # A server in this process logs to the same stream.
    (line,) = [line for line in errors.getvalue().splitlines() if not line.startswith("{")]
    return line
