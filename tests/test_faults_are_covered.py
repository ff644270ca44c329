"""Each numbered fault that other game servers shipped has a test here that cites it."""

import re
from pathlib import Path


def test_each_of_the_27_faults_has_a_test():
    source = "".join(path.read_text("utf-8") for path in Path(__file__).parent.rglob("test_*.py"))
    names = re.findall(r"^(?:async )?def (test_\w+)", source, re.MULTILINE)
    cited = {int(number) for name in names for number in re.findall(r"_f(\d+)(?=_)", name)}
    assert set(range(1, 28)) - cited == set()
