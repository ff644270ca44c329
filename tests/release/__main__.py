"""Add what is new to the baselines and the Python reference. It takes nothing away."""

import sys

from . import protos, reference, surface

now = surface.surface()
problems = surface.broken(surface.read_baseline(), now)
if protos.IMAGE.exists():
    problems += protos.breaking(protos.PROTOS, protos.IMAGE).splitlines()
if problems:
    sys.exit("\n".join([*problems, "These were released. Put them back; nothing was written."]))
surface.write_baseline(now)
protos.write_image()
reference.PAGE.write_text(reference.page())
