"""The verdicts of `make bench`, and that it runs. Nothing here asserts a speed."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.benchmarks.__main__ import PARTS, run
from tests.benchmarks.results import Comparison, Figure

ROOT = Path(__file__).parents[2]


def compared(ours, **target):
    return Comparison("Work", "Peer", "a second", ours, [90, 100, 500], **target)


def bench(*arguments):
    command = [sys.executable, "-m", "tests.benchmarks", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("ours", "target", "code"),
    [
        ([1, 150, 151], {"at_least": 1.5}, 0),
        ([148, 149, 9000], {"at_least": 1.5}, 1),
        ([1, 120, 9000], {"at_most": 1.2}, 0),
        ([1, 121, 122], {"at_most": 1.2}, 1),
        ([1, 1, 1], {}, 0),
    ],
)
def test_the_exit_code_says_whether_the_ratio_of_the_medians_meets_its_target(ours, target, code):
    parts = {
        "judged": lambda quick: [compared(ours, **target)],
        "met": lambda quick: [compared([100], at_least=1), Figure("Size", "bytes", [1])],
    }
    assert run(parts, quick=False) == code


def test_a_quick_run_is_held_to_no_target():
    assert run({"missed": lambda quick: [compared([1], at_least=1)]}, quick=True) == 0


def test_the_comparisons_of_all_parts_make_one_table_with_the_figures_below(capsys):
    parts = {
        "first": lambda quick: [compared([40, 50, 1200], at_least=1), Figure("Size", "B", [3])],
        "second": lambda quick: [compared([110], at_most=1.2), compared([200])],
    }
    run(parts, quick=False)
    assert capsys.readouterr().out.startswith("""\
| Work | Against | Unit | Deckfold | The other | Ratio | Target |
| --- | --- | --- | --- | --- | --- | --- |
| Work | Peer | a second | 50 (40 to 1,200) | 100 (90 to 500) | 0.50 | at least 1: **missed** |
| Work | Peer | a second | 110 (110 to 110) | 100 (90 to 500) | 1.10 | at most 1.2: met |
| Work | Peer | a second | 200 (200 to 200) | 100 (90 to 500) | 2.00 |  |

| Work | Unit | Deckfold |
| --- | --- | --- |
| Size | B | 3 (3 to 3) |
""")


def test_an_unknown_part_is_bad_usage():
    result = bench("sreved")
    assert result.returncode == 2
    assert "no part is named 'sreved'. Choose from: served, " in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize("part", PARTS)
def test_each_part_runs_at_a_tiny_size(part):
    if part == "served" and not shutil.which("npm"):
        pytest.skip("Install Node 20 or later, with npm.")
    result = bench("--quick", part)
    assert result.returncode == 0, result.stderr
    assert result.stdout.startswith("| Work |")
