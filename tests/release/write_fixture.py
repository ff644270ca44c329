"""Write this release's fixture, once: python -m tests.release.write_fixture

It holds one of everything that a user can store. A released fixture is never written again.
"""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tarfile
import tempfile
from contextlib import chdir, closing
from hashlib import sha256
from importlib.metadata import version
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from deckfold_client import CardFile, Client, Clock, DeckText, random_answer
from deckfold_domain import Catalog
from deckfold_server.serving import Settings, serve_in_thread
from tests.pasting import ROOT

FIXTURES = Path(__file__).with_name("fixtures")
DB = "test-only.db"
NOTICE = "Every key and token in this folder is a throwaway for tests, and is public. Use none.\n"
CLOCK = Clock(move_ms=600_000, bank_ms=600_000, increment_ms=1000)
TABLES = {
    "locm-1.2": ("locm", {"version": "1.2"}),
    "locm-1.5": ("locm", {"version": "1.5"}),
    "dataclysm": ("dataclysm", {}),
    "shadow": ("shadow", {}),
}
OPENING_MOVES = {"locm-1.2": 32, "locm-1.5": 3, "dataclysm": 1, "shadow": 3}
CARDS = {"dataclysm": "pirates.toml", "shadow": "shadow-homebrew.toml"}


def deckfold(*words):
    command = [sys.executable, "-m", "deckfold_cli", *map(str, words)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def player(server, name, token=None):
    return Client(server.address, name, token=token, home="home", alias="club")


def write_cards_and_decks():
    """Returns the arguments of a `deck check` for each deck, with the deck that it gives."""
    shutil.copytree(ROOT / "examples/cards", "cards")
    listed = deckfold("deck", "show", "dataclysm", first_deck("dataclysm"))
    Path("cards/dataclysm.txt").write_text(listed)
    as_json = deckfold("deck", "check", "dataclysm", "cards/dataclysm.txt", "--json")
    Path("cards/dataclysm.json").write_text(as_json)
    rows = [f'{card["count"]},"{card["card"]}"\n' for card in json.loads(as_json)["cards"]]
    Path("cards/dataclysm.csv").write_text("Count,Card\n" + "".join(rows))
    checks = [
        ["dataclysm", "cards/dataclysm.txt", "--cards", "cards/pirates.toml"],
        ["dataclysm", "cards/dataclysm.json"],
        ["dataclysm", "cards/dataclysm.csv"],
        ["shadow", "cards/shadow-rhinar.txt", "--cards", "cards/shadow-homebrew.toml"],
        ["shadow", "cards/shadow-siege.txt", "--cards", "cards/shadow-homebrew.toml"],
    ]
    return [(words, json.loads(deckfold("deck", "check", *words, "--json"))) for words in checks]


def first_deck(game):
    rules = Catalog().get(game)
    return next(iter(rules.decks(rules.cards())))


def start(ann, table, **terms):
    game, options = TABLES[table]
    match = ann.create_match(game, options=options, seats=2, bots={1: "greedy"}, **terms)
    return ann.join(match.id, seat_name="Ann")


def play_some(seat, moves):
    """Stops at a prompt of this seat's, which is left open."""
    prompts = (update for update in seat if update.prompt)
    for update in islice(prompts, moves):
        answer = random_answer(update)
        assert not seat.answer(answer.option, answer.picks).refusal
    return next(prompts)


def play_finished(ann, judge):
    matches = {}
    for table in TABLES:
        seat = start(ann, table)
        matches[table] = seat.play(random_answer).id
    judge.rule(matches["locm-1.5"], "note", "Seen by the judge.")
    conceding = start(ann, "dataclysm")
    play_some(conceding, 1)
    conceding.concede("late_reply", "The train was leaving.")
    voided = start(ann, "locm-1.2", disclosure="judges", seed="ab" * 32).match.id
    judge.rule(voided, "void", "Started by mistake.")
    return matches | {"conceded": conceding.match.id, "void": voided}


def play_live(ann, bob, judge, parent):
    matches = {}
    for table, (game, _) in TABLES.items():
        terms = {"clock": CLOCK}
        if game in CARDS:
            terms["cards"] = CardFile(Path("cards", CARDS[game]).read_text())
        if game == "shadow":
            terms["table_deck"] = DeckText(Path("cards/shadow-siege.txt").read_text())
        seat = start(ann, table, **terms)
        update = play_some(seat, OPENING_MOVES[table])
        assert seat.answer(replace(update.prompt.options[0], id="999")).refusal == "no_such_option"
        judge.rule(seat.match.id, "add_time", "A fire alarm.", seat=0, millis=60_000)
        matches[table] = seat.match.id
    fork = ann.fork(parent, 6, bots={1: "greedy"})
    play_some(ann.join(fork.id), 1)
    waiting = ann.create_match("locm", options={"version": "1.5"}, invitation_only=True)
    bob.join(waiting.id, seat=1, invitation=waiting.invitation)
    return matches | {"fork": fork.id, "waiting": waiting.id}


def read_views(columns=None):
    """A digest of each view's rows, in the columns that are given or else in all."""
    with closing(sqlite3.connect(DB)) as db:
        views = db.execute("SELECT name FROM sqlite_schema WHERE type = 'view'").fetchall()
        found = {}
        for name, wanted in (columns or {name: ["*"] for (name,) in views}).items():
            rows = db.execute(f"SELECT {', '.join(wanted)} FROM {name}")
            text = "\n".join(sorted(map(json.dumps, rows)))
            names = [column[0] for column in rows.description]
            found[name] = {"columns": names, "digest": sha256(text.encode()).hexdigest()}
    return found


def write_everything():
    Path("TEST-KEYS-ONLY.txt").write_text(NOTICE)
    decks = write_cards_and_decks()
    arena = ["arena", "locm", "--option", "version=1.5", "--games", "2", "--seed", "1"]
    arena += ["--bot", "python bot.py", "--bot", "greedy", "--time-scale", "100"]
    arena += ["--db", "arena.db", "--json"]
    shutil.copy(ROOT / "examples/bots/locm.py", "bot.py")
    standings = json.loads(deckfold(*arena))
    deckfold("simulate", "dataclysm", "--matches", "1", "--seed", "1", "--db", DB)
    token = deckfold("token", "mint", "Jo", "--role", "judge", "--db", DB).strip()
    settings = Settings(db=DB, listen="127.0.0.1:0", calls_per_second=0)
    with (
        serve_in_thread(settings) as server,
        player(server, "ann") as ann,
        player(server, "judge", token) as judge,
    ):
        first_key, ended = server.key, play_finished(ann, judge)
    deckfold("key", "--rotate", "--db", DB)
    with (
        serve_in_thread(settings) as server,
        player(server, "ann") as ann,
        player(server, "bob") as bob,
        player(server, "judge", token) as judge,
    ):
        live = play_live(ann, bob, judge, parent=ended["dataclysm"])
        Path("exports").mkdir()
        for match in (*ended.values(), *live.values()):
            judge.export(match, f"exports/{match}.jsonl")
    deckfold("make-test", ended["shadow"], 12, "--db", DB, "-o", "made_test.py")
    deckfold("new-game", "plunder")
    deckfold("backup", "--db", DB, "-o", "monday.backup")
    facts = {"key": first_key, "judge": token, "ended": ended, "live": live, "decks": decks}
    facts |= {"arena": [arena, standings], "views": read_views()}
    Path("facts.json").write_text(json.dumps(facts, indent=1))


def _portable(info):
    if info.name.endswith(("-lock", "-shm", "/lock", "__pycache__")):
        return None
    return info.replace(uid=0, gid=0, uname="", gname="", deep=False)


def main():
    path = FIXTURES.resolve() / f"{version('deckfold')}.tar.xz"
    if path.exists():
        sys.exit(f"{path} exists. Raise the version in pyproject.toml to write another.")
    path.parent.mkdir(exist_ok=True)
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["DECKFOLD_HOME"] = f"{folder}/home"
        write_everything()
        with tarfile.open(path, "w:xz", preset=9) as archive:
            archive.add(".", filter=_portable)
    print(f"Wrote {path}: {path.stat().st_size // 1024} KB")


if __name__ == "__main__":
    main()
