import subprocess
from pathlib import Path

import pytest

from tests.polyglot import go, typescript


@pytest.mark.slow
def test_the_typescript_bot_plays_the_go_bot_and_both_verifiers_pass_the_export():
    go.need_go()
    typescript.build()
    root = Path(__file__).parents[2]
    # The other tests are using the TypeScript client and .venv as they are.
    built = ["-o", "clients/typescript/dist", "-o", ".venv/.installed"]
    done = subprocess.run(
        ["make", *built, "demo-polyglot"], cwd=root, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    _, by_python, by_go = done.stdout.split(" verifier, with both bots' receipts:")
    assert "authentic" in by_python.lower()
    assert "authentic" in by_go.lower()
