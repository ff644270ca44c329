import re
import subprocess
from contextlib import contextmanager

import pytest

from tests.cli.conftest import PROGRAM
from tests.pasting import ROOT, checkout_like, paste_page

NAMES = ("Bravo", "Kano", "Lexi", "Dash")
PAPER = ["--deck", "paper", *(flag for name in NAMES for flag in ("--seat-name", name))]
SIEGE = ROOT / "examples/cards/shadow-siege.txt"


class Person:
    """Reads up to each question before answering it, since the deal differs every time."""

    def __init__(self, process):
        self.process = process
        self.seen = self._read()

    def _read(self):
        text = ""
        while not text.endswith(") > "):
            text += (letter := self.process.stdout.read(1))
            assert letter, text + self.process.stderr.read()
        return text

    def type(self, line):
        self.process.stdin.write(f"{line}\n")
        self.process.stdin.flush()
        self.seen = self._read()
        return self.seen

    def until(self, question):
        """Take every hit, and otherwise give the first or the suggested answer."""
        for _ in range(200):
            last = self.seen.splitlines()[-1]
            if question in last:
                return self.seen
            hit = re.search(r"\b\d+ (Take \d+)", self.seen)
            plain = "" if "Enter for" in last else "0" if "0 for none" in last else "1"
            self.type(hit[1] if hit else plain)
        raise AssertionError(self.seen)


@contextmanager
def sitting(folder, *flags):
    pipe, command = subprocess.PIPE, [PROGRAM, "play", "shadow", *map(str, flags)]
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=pipe, text=True, cwd=folder
    ) as process:
        yield Person(process)
        out, errors = process.communicate("quit\n")
    assert (process.returncode, errors) == (0, "")
    assert "The match is kept" in out


def board(text):
    return re.search(r"^─.*?(?=^ ?1 )", text, re.MULTILINE | re.DOTALL)[0]


def test_four_paper_seats_play_from_one_terminal_take_back_a_kill_quit_and_resume(tmp_path):
    with sitting(tmp_path, *PAPER) as group:
        for life in (90, 91, 92, 93):
            group.type(life)
        before = board(group.until("Bravo: Your turn"))
        assert all(re.search(rf"{name} +♥ \d\d │ .+ \d+/\d", before) for name in NAMES)
        group.type("attack")
        ally = re.search(r"\b2 (.+?) \d+/\d+, facing", group.seen)[1]
        group.type("2")
        killed = group.type("40")
        assert f"{ally} dies" in killed and board(killed) != before
        assert "No choice matches" in group.type("take 40")
        assert board(group.type("take back")) == before
        assert "Bravo attacks the Shadow for 6" in group.type("attack 6")
        group.type("report")
        assert "Dash gains 2 life" in group.type("heal dash 2")
        group.type("end")
        left = board(group.until("Kano: Your turn"))
    with sitting(tmp_path, *PAPER) as group:
        assert "Resuming" in group.seen and board(group.seen) == left
        assert "Kano attacks the Shadow for 3" in group.type("attack 3 dominate")
        assert "Bravo takes back an attack of 40" in group.type("story")


def test_a_person_beside_house_bots_pays_as_suggested_with_enter(tmp_path):
    with sitting(tmp_path, "--deck", "oldhim", "--seats", 3, "--name", "ann") as ann:
        ann.until("0 for none")
        assert "0 for none" in ann.type("")  # A stray Enter gives up no defence.
        ann.until("Your turn")
        assert "Winter's Wail  Attack (pay 3" in ann.type("cards")
        offer = re.search(r"Pitch for 3.*Enter for (.+); b", ann.type("wail shadow"), re.DOTALL)
        assert f"ann pitches {offer[1].split(', ')[0]}" in ann.type("")
        ann.until("Your turn")
        assert "ann attacks the Shadow with Winter's Wail" in ann.type("story")
        assert "For arsenal: pick" in ann.type("end")


@pytest.mark.parametrize("remote", [False, True])
def test_the_shadow_plays_the_deck_that_the_table_brings(tmp_path, start_server, remote):
    where = ["--server", start_server().address] if remote else []
    with sitting(tmp_path, "--deck", "paper", "--table-deck", SIEGE, *where) as ann:
        ann.type(99)
        ann.until("Your turn")
        ann.type("report")
        offered = re.findall(r"\b\d+ (\D+? \((?:red|yellow|blue)\))", ann.type("search"))
    assert set(offered) == set(re.findall(r"^\d+x (.+)", SIEGE.read_text(), re.MULTILINE))


def test_the_commands_of_the_games_page_work_when_pasted(tmp_path):
    shown = paste_page("docs/shadow.md", checkout_like(tmp_path)).stdout
    assert shown.count("The Shadow, match") == 3
    assert "Bravo: What is your hero's starting life?" in shown
