"""The baseline of the protos, which `make lint` holds them to."""

import subprocess
import sys
from pathlib import Path

from tests.pasting import ROOT

PROTOS = ROOT / "proto"
IMAGE = Path(__file__).with_name("protos.binpb")
_BUF = Path(sys.executable).with_name("buf")


def breaking(new, old):
    """What buf says that `new` has lost or changed of `old`. Empty if nothing."""
    command = [_BUF, "breaking", new, "--against", old, "--config", PROTOS / "buf.yaml"]
    done = subprocess.run(command, capture_output=True, text=True)
    return done.stdout + done.stderr if done.returncode else ""


def write_image():
    subprocess.run([_BUF, "build", PROTOS, "--exclude-source-info", "-o", IMAGE], check=True)
