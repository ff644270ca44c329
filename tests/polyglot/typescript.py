"""Building the TypeScript client, once for all the tests and workers that need it."""

import shutil
import subprocess
from functools import cache
from hashlib import sha256
from pathlib import Path

import pytest
from filelock import FileLock

FOLDER = Path(__file__).parents[2] / "clients" / "typescript"
_STAMPS = FOLDER / "node_modules" / ".cache"


def npm(*arguments, cwd=FOLDER):
    done = subprocess.run(
        ["npm", *map(str, arguments)], cwd=cwd, capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@cache
def build():
    """Install and compile what has changed, and return the client's folder."""
    if not (shutil.which("node") and shutil.which("npm")):
        pytest.skip("Install Node 20 or later, with npm.")
    locked = [FOLDER / "package-lock.json"]
    sources = [*FOLDER.glob("src/**/*.ts"), *FOLDER.glob("examples/*.ts"), FOLDER / "tsconfig.json"]
    with FileLock(FOLDER / ".build.lock"):
        _unless_done(_STAMPS / "installed", locked, "ci", "--no-audit", "--no-fund")
        _unless_done(FOLDER / "dist" / ".built", locked + sources, "run", "build")
    return FOLDER


def bot(name):
    """The command that runs an example bot."""
    return ["node", str(build() / "dist" / "examples" / f"{name}.js")]


def _unless_done(stamp, inputs, *command):
    fingerprint = sha256(b"".join(path.read_bytes() for path in sorted(inputs))).hexdigest()
    if not stamp.exists() or stamp.read_text() != fingerprint:
        npm(*command)
        stamp.parent.mkdir(exist_ok=True)
        stamp.write_text(fingerprint)
