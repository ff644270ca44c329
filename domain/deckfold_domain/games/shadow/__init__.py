"""The Shadow. Rule numbers (S1, R1, ...) are those of docs/shadow.md.

Read in this order: cards, commands, parts, events, state, fold. Then rules, which works through
an agenda of tasks: turns, siege (the Shadow's turn), heroes, combat, steps (card text) and paper.
Then prompts and views.
"""

from deckfold_domain import Game, random_bot

from . import cards, events, fold, rules, state, views, wording
from .commands import Command
from .greedy import greedy
from .options import Options
from .prompts import default_move, prompts
from .twin import twin

__all__ = ["GAME"]

GAME: Game[state.State, Command, events.Event, views.View, Options, cards.CardSet] = Game(
    id="shadow",
    title="The Shadow",
    summary="Co-operative Flesh and Blood against a deck that plays itself. A fan project.",
    rules_version=1,
    seats=range(1, 7),
    command_type=Command,
    event_type=events.Event,
    view_type=views.View,
    options_type=Options,
    cards=cards.pool,
    initial=state.initial,
    start=rules.start,
    decide=rules.decide,
    evolve=fold.evolve,
    prompts=prompts,
    outcome=rules.outcome,
    view=views.view,
    redact=views.redact,
    describe=wording.describe,
    default_move=default_move,
    twin=twin,
    forfeit=rules.forfeit,
    concede=rules.concede,
    reveals=(events.CardsShown,),
    check_deck=rules.check_deck,
    decks=cards.ready_decks,
    decks_for_people=("paper",),
    card_names=cards.card_names,
    card_text=cards.card_text,
    read_cards=cards.read_cards,
    unknown_cards=cards.unknown_cards,
    table_deck=cards.table_deck,
    check_setup=cards.check_setup,
    played=rules.played,
    bots={"random": random_bot, "greedy": greedy},
)
