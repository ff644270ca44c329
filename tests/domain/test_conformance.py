"""Each kind of fault is planted in the toy game and must be caught; honest games must pass."""

import itertools
import os
import subprocess
import sys
from dataclasses import replace as plant
from pathlib import Path

import pytest
from msgspec.structs import replace

from deckfold_domain import Deck, DeckCard, Option, Outcome, Pick, Refused, Rng
from deckfold_domain.catalog import Catalog
from deckfold_domain.conformance import assert_conforms, check, fingerprint
from deckfold_domain.errors import InputError
from tests import toy_games as toy
from tests.toy_games import TOY

INSTALLED = Catalog().ids()


def assert_caught(kind, path, matches=4, **faulty):
    findings = check(plant(TOY, **faulty), matches=matches, max_steps=60)
    assert any(f.kind == kind and f.path.startswith(path) for f in findings), findings


def after(function, change):
    """The function, with `change(its answer, its arguments)` as its answer."""
    return lambda *arguments: change(function(*arguments), *arguments)


def with_events(change):
    def changed(answer, *_):
        return answer if isinstance(answer, Refused) else [change(event) for event in answer]

    return after(toy.decide, changed)


def with_prompts(change):
    return after(toy.prompts, lambda prompts, state: [change(p, state) for p in prompts])


def next_hand(state, seat):
    return state.players[(seat + 1) % len(state.players)].hand


# Honest games


@pytest.mark.parametrize("game_id", INSTALLED)
def test_every_installed_game_conforms(game_id):
    assert_conforms(Catalog().get(game_id), matches=1)


@pytest.mark.slow
@pytest.mark.parametrize("game_id", INSTALLED)
def test_every_installed_game_conforms_over_many_matches(game_id):
    assert_conforms(Catalog().get(game_id), matches=20, seed=100)


@pytest.mark.parametrize("matches", [10, pytest.param(400, marks=pytest.mark.slow)])
def test_the_toy_game_conforms(matches):
    assert check(TOY, matches=matches) == []


def test_a_view_may_leave_out_a_public_pile():
    def without_discards(view, *_):
        return replace(view, players=tuple(replace(p, discards=()) for p in view.players))

    # Two rounds, so no reshuffle: cards shown and shuffled in at once would be a passing reveal.
    game = plant(TOY, view=after(toy.view, without_discards))
    assert check(game, matches=12, options=toy.Options(rounds=2)) == []


@pytest.mark.parametrize("seed", [104, 216])
def test_cards_discarded_face_up_and_reshuffled_in_one_step_are_no_leak(seed):
    assert check(TOY, matches=1, seed=seed) == []


def test_a_game_without_secrets_needs_no_twin():
    open_game = plant(
        TOY,
        view=lambda state, viewer: toy.view(state, "judge"),
        redact=lambda state, event, viewer: event,
        twin=lambda state, viewer, rng: state,
    )
    assert check(open_game, matches=2) == []


def test_the_callers_seats_options_cards_and_decks_are_played():
    dealt, heard = set(), []

    def start(state, decks, rng):
        dealt.add((state.names, state.rounds_left, tuple(decks)))
        return toy.start(state, decks, rng)

    deck = Deck((DeckCard("Gnu", 3), DeckCard("Hen", 3)))
    setup = {"options": toy.Options(1), "cards": toy.Cards(("Gnu", "Hen")), "decks": [deck]}
    game = plant(TOY, start=start)
    assert check(game, matches=2, seats=3, progress=lambda *at: heard.append(at), **setup) == []
    assert dealt == {(("Gnu", "Hen"), 1, (deck,) * 3)}
    assert heard[:3] == [(0, 0), (0, 1), (0, 2)]
    assert heard[-1] == (2, 0)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"matches": 0}, "at least 1"),
        ({"seats": 7}, "Choose from: 2, 3"),
        ({"decks": [Deck()]}, "holds 6 cards, not 0"),
        ({"cards": toy.Cards(("Gnu",))}, "No card is called 'Ant'"),
    ],
)
def test_settings_that_cannot_be_played_are_bad_input(settings, message):
    with pytest.raises(InputError, match=message):
        check(TOY, **settings)


# Secrets


def test_f1_a_view_that_shows_another_hand_is_a_leak():
    def hands_up(view, state, viewer):
        pairs = zip(view.players, state.players, strict=True)
        return replace(view, players=tuple(replace(v, hand=p.hand) for v, p in pairs))

    assert_caught("leak", "view.players[].hand[]", view=after(toy.view, hands_up))


@pytest.mark.parametrize(
    ("event_type", "path"),
    [(toy.Drew, "Drew.card"), (toy.Committed, "Committed.card"), (toy.Shuffled, "Shuffled.deck")],
)
def test_f1_an_event_that_is_not_redacted_is_a_leak(event_type, path):
    def redact(state, event, viewer):
        return event if isinstance(event, event_type) else toy.redact(state, event, viewer)

    assert_caught("leak", path, redact=redact)


def test_f1_a_draw_shown_to_everyone_only_after_the_deal_is_a_leak():
    def redact(state, event, viewer):
        late = isinstance(event, toy.Drew) and state.rounds_left < 5
        return event if late else toy.redact(state, event, viewer)

    assert_caught("leak", "Drew.card", redact=redact)


def test_f1_showing_a_seat_the_order_of_its_own_deck_is_a_leak():
    def redact(state, event, viewer):
        own = isinstance(event, toy.Shuffled) and viewer == event.seat
        return event if own else toy.redact(state, event, viewer)

    assert_caught("leak", "Shuffled.deck", redact=redact)


def test_f1_a_shuffled_order_is_a_leak_even_if_the_step_shows_part_of_it():
    def start(state, decks, rng):
        # The last shuffle of this deal changes every view, and is followed by no draw.
        *events, _, _, _ = toy.start(state, decks, rng)
        return events

    def view(state, viewer):
        top = state.players[-1].deck[0].name
        return replace(toy.view(state, viewer), rounds_left=state.names.index(top))

    def twin(state, viewer, rng):
        top, *rest = state.players[-1].deck
        last = replace(state.players[-1], deck=(top, *rng.shuffled("twin", rest)))
        return replace(state, players=(*state.players[:-1], last))

    def redact(state, event, viewer):
        return event if event.seat == 1 else None

    game = plant(TOY, start=start, view=view, twin=twin, redact=redact)
    (finding,) = check(game, matches=1)
    assert (finding.kind, finding.path, finding.moves) == ("leak", "Shuffled.deck", ())


def test_f1_a_hint_worked_out_from_a_secret_is_a_leak():
    def redact(state, event, viewer):
        if isinstance(event, toy.Committed) and viewer not in (event.seat, "judge"):
            return replace(event, card=toy.Card("", "low" if event.card.name < "D" else "high"))
        return toy.redact(state, event, viewer)

    assert_caught("leak", "Committed.card.name", redact=redact)


def test_f1_an_event_that_is_hidden_only_for_some_secrets_is_a_leak():
    def redact(state, event, viewer):
        quiet = isinstance(event, toy.Committed) and event.card.name < "D"
        return None if quiet else toy.redact(state, event, viewer)

    assert_caught("leak", "Committed", redact=redact)


def test_f1_a_passing_reveal_that_is_not_declared_is_a_leak():
    assert_caught("leak", "Flashed.card", matches=10, reveals=())


def test_f2_a_prompt_that_names_another_seats_card_is_a_leak():
    def hint(prompt, state):
        return replace(prompt, text=f"Beat {next_hand(state, prompt.seat)[0].name}.")

    assert_caught("leak", "prompt.text", prompts=with_prompts(hint))


def test_f2_asking_a_seat_first_because_of_its_hand_is_a_leak():
    def best_hand_first(prompts, state):
        return sorted(prompts, key=lambda p: state.players[p.seat].hand[0].name)[:1]

    def decide(state, seat, command, rng):
        if seat not in [prompt.seat for prompt in prompts(state)]:
            return Refused("not_asked", "Wait.")
        return toy.decide(state, seat, command, rng)

    prompts = after(toy.prompts, best_hand_first)
    assert_caught("leak", "prompt.seat", prompts=prompts, decide=decide)


def test_f2_refusing_a_hidden_handle_unlike_an_invented_one_is_a_leak():
    def telltale(answer, state, seat, command, rng):
        theirs = [card.handle for card in next_hand(state, seat)]
        if isinstance(answer, Refused) and getattr(command, "handle", None) in theirs:
            return Refused("not_yours", "That card is in another hand.")
        return answer

    assert_caught("leak", "refusal[].code", decide=after(toy.decide, telltale))


def test_f4_a_handle_that_survives_a_reshuffle_is_caught(monkeypatch):
    honest = toy._shuffle

    def shuffle(out, seat, names, rng):
        if discards := out.state.players[seat].discards:
            out.emit(toy.Shuffled(seat, rng.shuffled(f"deck/{seat}", discards)))
        else:
            honest(out, seat, names, rng)

    monkeypatch.setattr(toy, "_shuffle", shuffle)
    assert_caught("handle", "state.players[].deck[].handle")


def test_f4_handles_given_in_the_order_of_the_deck_list_are_caught(monkeypatch):
    def shuffle(out, seat, names, rng):
        prefix = f"{seat}-{out.state.players[seat].shuffles}"
        cards = [toy.Card(f"{prefix}-{place}", name) for place, name in enumerate(names)]
        out.emit(toy.Shuffled(seat, rng.shuffled(f"deck/{seat}", cards)))

    monkeypatch.setattr(toy, "_shuffle", shuffle)
    first = check(TOY, matches=2)[0]
    assert (first.kind, first.moves) == ("handle", ())


@pytest.mark.parametrize("idle_for", [0, "spectator"])
def test_a_twin_that_changes_nothing_is_caught(idle_for):
    def twin(state, viewer, rng):
        return state if viewer == idle_for else toy.twin(state, viewer, rng)

    assert_caught("idle_twin", "view.players[]", matches=1, twin=twin)


# Determinism and the fold


def test_f12_a_draw_that_does_not_come_from_rng_is_nondeterminism():
    keys = itertools.count()
    assert_caught(
        "nondeterminism",
        "start[].deck[]",
        start=lambda state, decks, rng: toy.start(state, decks, Rng(str(next(keys)))),
    )


def test_f12_events_that_differ_on_a_second_call_are_nondeterminism():
    winners = itertools.cycle([0, 1, None, 0, 0, 1, 1])

    def toss(event):
        return replace(event, winner=next(winners)) if isinstance(event, toy.RoundEnded) else event

    assert_caught("nondeterminism", "decide[].winner", decide=with_events(toss))


def fingerprints(game_code, hash_seed):
    code = f"""
from dataclasses import replace
from deckfold_domain.catalog import Catalog
from deckfold_domain.conformance import fingerprint
from tests.toy_games import TOY, prompts
for game in {game_code}:
    print(fingerprint(game, 1))
"""
    return subprocess.run(
        [sys.executable, "-c", code],
        env={**os.environ, "PYTHONHASHSEED": str(hash_seed)},
        cwd=Path(toy.__file__).parents[1],
        capture_output=True,
        text=True,
        check=True,
    ).stdout.split()


def test_f12_fingerprints_differ_between_hash_seeds_only_if_a_set_decides_an_order():
    games = """[
        replace(TOY, prompts=lambda state: list(set(prompts(state)))),
        TOY,
        *map(Catalog().get, Catalog().ids()),
    ]"""
    runs = [fingerprints(games, hash_seed) for hash_seed in range(5)]
    here = [fingerprint(game, 1) for game in (TOY, *map(Catalog().get, INSTALLED))]
    assert len({run[0] for run in runs}) > 1
    assert [run[1:] for run in runs] == [here] * 5


def test_f13_a_function_that_changes_the_state_is_caught():
    def initial(setup):
        return replace(toy.initial(setup), names=list(setup.cards.names))

    def decide(state, seat, command, rng):
        state.names.append("Gnu")
        return toy.decide(state, seat, command, rng)

    assert_caught("outside_fold", "state.names[]", initial=initial, decide=decide)


def test_f13_an_evolve_that_changes_the_state_in_place_is_caught():
    def initial(setup):
        return replace(toy.initial(setup), names=list(setup.cards.names))

    def evolve(state, event):
        state.names.append("Gnu")
        return toy.evolve(state, event)

    assert_caught("outside_fold", "state.names[]", initial=initial, evolve=evolve)


def test_f13_a_fold_that_needs_more_than_the_stored_event_is_caught():
    made = {}

    def remember(event):
        made[id(event)] = event
        return event

    def evolve(state, event):
        lost = isinstance(event, toy.RoundEnded) and id(event) not in made
        return toy.evolve(state, replace(event, winner=None) if lost else event)

    faulty = {"decide": with_events(remember), "evolve": evolve}
    assert_caught("outside_fold", "state.players[].points", **faulty)


def test_f13_state_kept_in_a_module_is_caught():
    clock = {}

    def start(state, decks, rng):
        clock["rounds_left"] = state.rounds_left
        return toy.start(state, decks, rng)

    def view(state, viewer):
        if state.rounds_left == 0:
            clock["rounds_left"] = 0
        return replace(toy.view(state, viewer), **clock)

    assert_caught("outside_fold", "view.rounds_left", matches=1, start=start, view=view)


# Offers


def test_an_offered_option_that_is_refused_is_caught():
    def no_double_swap(answer, state, seat, command, rng):
        return Refused("no", "No.") if len(getattr(command, "handles", ())) == 2 else answer

    assert_caught("offered_refused", "Swap", decide=after(toy.decide, no_double_swap))


def test_accepting_a_command_from_a_seat_that_is_not_asked_is_caught():
    def lenient(answer, state, seat, command, rng):
        return [] if answer == Refused("not_asked", "Wait until you are asked.") else answer

    assert_caught("unoffered_accepted", "", decide=after(toy.decide, lenient))


def test_accepting_an_earlier_command_again_is_caught():
    def lenient(answer, state, seat, command, rng):
        spent = [toy.Commit(card.handle) for card in state.players[seat].discards]
        return [] if command in spent else answer

    assert_caught("unoffered_accepted", "Commit", decide=after(toy.decide, lenient))


def test_accepting_a_pick_that_names_one_card_twice_is_caught():
    def decide(state, seat, command, rng):
        if isinstance(command, toy.Swap):
            command = toy.Swap(tuple(dict.fromkeys(command.handles)))
        return toy.decide(state, seat, command, rng)

    assert_caught("unoffered_accepted", "Swap", matches=10, decide=decide)


def test_a_default_move_that_is_not_offered_is_caught():
    assert_caught("default_move", "Commit", default_move=lambda state, seat: toy.Commit("none"))


def test_a_template_that_cannot_be_filled_is_caught():
    def hopeless(prompt, state):
        return replace(prompt, options=(Option("Swap", toy.Swap(), (Pick("handles", "Cards"),)),))

    assert_caught("contract", "prompt.options[].picks", prompts=with_prompts(hopeless))


# Endings


def test_a_match_that_never_ends_is_caught_once():
    (finding,) = check(TOY, matches=3, options=toy.Options(10**6), max_steps=25)
    assert (finding.kind, finding.seed, len(finding.moves)) == ("endless", 0, 25)


def test_no_prompt_and_no_outcome_is_caught():
    assert_caught("stuck", "prompts", matches=1, outcome=lambda state: None)


@pytest.mark.parametrize(
    ("kind", "path", "faulty"),
    [
        ("stuck", "prompt.options", {"prompts": with_prompts(lambda p, _: replace(p, options=()))}),
        ("contract", "prompt.seat", {"prompts": lambda state: toy.prompts(state) * 2}),
        ("contract", "prompts", {"outcome": lambda state: Outcome(("win", "loss"), "early")}),
        ("contract", "outcome", {"outcome": lambda s: toy.outcome(s) and Outcome(("win",), "one")}),
        ("contract", "describe", {"describe": lambda event: None}),
    ],
)
def test_an_answer_of_the_wrong_shape_is_caught(kind, path, faulty):
    assert_caught(kind, path, matches=1, **faulty)


# Encoding and exceptions


def test_a_list_where_a_tuple_is_declared_does_not_survive_encoding():
    def listed(event):
        return replace(event, cards=list(event.cards)) if hasattr(event, "winner") else event

    assert_caught("encoding", "RoundEnded.cards", decide=with_events(listed))


def test_an_event_that_is_missing_from_the_union_does_not_survive_encoding():
    assert_caught("encoding", "Drew", event_type=toy.Shuffled | toy.Committed)


def test_a_number_too_large_for_json_readers_does_not_survive_encoding():
    huge = after(toy.view, lambda view, *_: replace(view, rounds_left=2**53))
    assert_caught("encoding", "view.rounds_left", view=huge)


@pytest.mark.parametrize(
    "name",
    [
        *("initial", "start", "decide", "evolve", "prompts", "outcome", "view", "redact"),
        *("describe", "default_move", "twin", "concede", "check_deck", "decks", "cards"),
    ],
)
def test_an_exception_in_any_function_is_a_finding(name):
    (finding,) = check(plant(TOY, **{name: lambda *_: 1 / 0}), matches=1)
    assert (finding.kind, finding.path) == ("exception", name)
    assert "ZeroDivisionError" in finding.message
    assert "test_conformance.py:" in finding.message


def test_describe_is_tried_on_redacted_events():
    def describe(event):
        return event.card.name if isinstance(event, toy.Drew) else ""

    assert_caught("exception", "describe", describe=describe)


# Findings


def test_a_finding_holds_the_shortest_match_and_the_seed_that_repeats_it():
    def describe(event):
        return str(1 / 0) if isinstance(event, toy.RoundEnded) else ""

    game = plant(TOY, describe=describe)
    singles = [check(game, matches=1, seed=seed)[0] for seed in range(1, 9)]
    (finding,) = check(game, matches=8, seed=1)
    assert len(finding.moves) == min(len(single.moves) for single in singles)
    assert len(finding.moves) < len(singles[0].moves)
    assert check(game, matches=1, seed=finding.seed) == [finding]
    with pytest.raises(AssertionError, match=rf"exception at describe(.|\n)*Seed {finding.seed},"):
        assert_conforms(game, matches=8, seed=1)
