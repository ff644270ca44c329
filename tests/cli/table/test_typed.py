import pytest

from deckfold_cli.table.typed import search, words_of
from deckfold_client import Option
from deckfold_domain import Choice, Pick, Span

FOES = ("The Shadow, deck 6", "Vantom Wraith 6/5, facing Seat 0", "Vantom Banshee 7/3")
TARGET = Pick("target", "Target", tuple(Choice(n, label) for n, label in enumerate(FOES)))
POWER = Pick("power", "Power", number=Span(-9, 99))
WORDS = Pick("words", "It has", (Choice("d", "Dominate"), Choice("o", "Overpower")), max=2)
OPTIONS = [
    Option(id=name, prompt_id="", label=label, command={"type": kind}, picks=picks)
    for name, kind, label, picks in (
        ("plain", "attack", "Attack", (TARGET, POWER)),
        ("fancy", "attack", "Attack with dominate or overpower", (TARGET, POWER, WORDS)),
        ("take", "block", "Take 5", ()),
        ("undo", "undo", "Undo: a block of 3", ()),
    )
]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("attack", {"plain": {}}),
        ("attack 6", {"plain": {"power": [6]}}),
        ("attack -2", {"plain": {"power": [-2]}}),
        ("attack wra 6", {"plain": {"target": [1], "power": [6]}}),
        ("attack 6 ada", {"plain": {"target": [1], "power": [6]}}),
        ("attack vantom 6", {"plain": {"target": (1, 2), "power": [6]}}),
        ("attack dominate 4 over", {"fancy": {"power": [4], "words": ["d", "o"]}}),
        ("attack goblin 6", {}),
        ("take", {"take": {}}),
        ("undo", {"undo": {}}),
        ("take 3", {}),
        ("block 3", {}),
    ],
)
def test_a_line_names_a_choice_and_answers_its_picks(typed, meant):
    found = search(OPTIONS, ["Ada"], words_of(typed))
    assert {option.id: given for option, given in found} == meant
