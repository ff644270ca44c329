"""Running Go's tools. Its caches are safe to share, so parallel tests need no lock."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CLIENT = Path(__file__).parents[2] / "clients" / "go"


def need_go():
    if not shutil.which("go"):
        pytest.skip("It needs Go 1.26 or later: https://go.dev/doc/install")


def run_tool(*command, folder=CLIENT, **variables):
    """Run `go` or `gofmt`, with buf on the path, and give its output. It must succeed."""
    need_go()
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        list(map(str, command)),
        cwd=folder,
        env=os.environ | {"PATH": path} | variables,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build_go(package, folder):
    """Build the program in the folder `package` into `folder`, and give its path."""
    program = folder / package.name
    run_tool("go", "build", "-buildvcs=false", "-o", program, ".", folder=package)
    return program
