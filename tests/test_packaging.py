"""What a newcomer gets: the pins, the installed package, and the guards of CI."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
CONSTRAINTS = ROOT / "constraints.txt"


def run(*command, cwd, **env):
    return subprocess.run(
        command, cwd=cwd, env=os.environ | env, capture_output=True, text=True, timeout=600
    )


def succeed(*command, cwd, **env):
    result = run(*command, cwd=cwd, **env)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_every_requirement_is_pinned_to_a_version_that_it_allows():
    pins = dict(re.findall(r"^([\w-]+)==(\S+)", CONSTRAINTS.read_text(), re.MULTILINE))
    for group in (PROJECT["dependencies"], *PROJECT["optional-dependencies"].values()):
        for requirement in map(Requirement, group):
            assert pins[canonicalize_name(requirement.name)] in requirement.specifier


@pytest.mark.parametrize(
    ("package", "files", "header"),
    [
        ("protobuf", "*_pb2.py", r"# Protobuf Python Version: (\S+)"),
        ("grpcio", "*_pb2_grpc.py", r"GRPC_GENERATED_VERSION = '(\S+)'"),
    ],
)
def test_the_floors_are_those_that_the_generated_code_demands(package, files, header):
    (floor,) = (d.split(">=")[1] for d in PROJECT["dependencies"] if d.startswith(f"{package}>="))
    demanded = {re.search(header, path.read_text())[1] for path in (ROOT / "proto").rglob(files)}
    assert set(map(Version, demanded)) == {Version(floor)}


def test_make_says_when_python_is_unfit(tmp_path):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    result = run("make", "demo", "PYTHON=false", cwd=tmp_path)
    assert result.returncode != 0
    assert "needs Python 3.11 or newer" in result.stderr
    assert not (tmp_path / ".venv").exists()


@pytest.mark.parametrize(
    "skip",
    ["def test_b(): pytest.skip('no tool')", "pytest.skip('no tool', allow_module_level=True)"],
)
def test_a_skipped_test_fails_under_ci_only(tmp_path, skip):
    shutil.copy(ROOT / "conftest.py", tmp_path)
    (tmp_path / "test_a.py").write_text("def test_a(): pass")
    (tmp_path / "test_b.py").write_text(f"import pytest\n{skip}")
    command = (sys.executable, "-m", "pytest")
    env = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": ""}
    assert "1 passed, 1 skipped" in succeed(*command, cwd=tmp_path, CI="", **env)
    result = run(*command, cwd=tmp_path, CI="true", **env)
    assert result.returncode != 0
    assert "No test may be skipped under CI. Skipped: no tool" in result.stdout


def wheel(folder):
    succeed(sys.executable, "-m", "build", "--outdir", folder / "dist", cwd=ROOT)
    return next((folder / "dist").glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.slow
@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_demo_runs_when_installed_outside_the_checkout(tmp_path, source):
    succeed(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    scripts = tmp_path / "venv" / "bin"
    succeed(scripts / "pip", "install", "-c", CONSTRAINTS, source(tmp_path), cwd=tmp_path)
    home = str(tmp_path / "home")
    succeed(scripts / "deckfold", "demo", cwd=tmp_path, DECKFOLD_HOME=home, PYTHONPATH="")
    assert list(tmp_path.glob("deckfold-demo*/*.db"))
