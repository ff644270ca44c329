import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = str(Path(sys.executable).with_name("deckfold"))


@pytest.fixture
def deckfold(tmp_path):
    """Run the real command in the test's folder. No command may ever show a traceback."""

    def run(*arguments, input="", **options):
        done = subprocess.run(
            [PROGRAM, *map(str, arguments)],
            input=input,
            capture_output=True,
            text=True,
            timeout=options.pop("timeout", 900),
            cwd=options.pop("cwd", tmp_path),
            **options,
        )
        assert "Traceback (most recent" not in done.stderr, done.stderr
        return done

    return run
