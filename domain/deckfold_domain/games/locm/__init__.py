"""Legends of Code and Magic 1.2 and 1.5. Rule numbers (L1, ...) are those of docs/locm.md.

Read in this order: cards, commands, events, state, fold; then rules, which hands a command to
draft (1.2), constructed (1.5), turns or effects; then prompts and views.
"""

from deckfold_domain import Game, random_bot

from . import fold, rules, state, views, wording
from .cards import CardSet, built_in_cards
from .commands import Command
from .events import Event
from .greedy import greedy
from .prompts import prompts
from .twin import twin

__all__ = ["GAME"]

GAME: Game[state.State, Command, Event, views.View, state.Options, CardSet] = Game(
    id="locm",
    title="Legends of Code and Magic",
    summary="Pick 30 cards in secret, then fight across two lanes with creatures and items.",
    rules_version=1,
    seats=range(2, 3),
    command_type=Command,
    event_type=Event,
    view_type=views.View,
    options_type=state.Options,
    cards=built_in_cards,
    initial=state.initial,
    start=rules.start,
    decide=rules.decide,
    evolve=fold.evolve,
    prompts=prompts,
    outcome=rules.outcome,
    view=views.view,
    redact=views.redact,
    describe=wording.describe,
    default_move=rules.default_move,
    twin=twin,
    played=wording.played,
    card_text=wording.card_text,
    bots={"random": random_bot, "greedy": greedy},
)
