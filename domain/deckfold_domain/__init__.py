"""What a game is made of."""

from .budget import Emitter
from .deck import Deck, DeckCard, DeckProblem
from .game import Bot, Game, Nothing, Outcome, Result, Setup, Viewer, others_win, random_bot
from .offers import fill, offered, sample_command
from .prompt import Cap, Choice, Option, Pick, Prompt, Refused, Span
from .rng import Rng

__all__ = [
    "Bot",
    "Cap",
    "Choice",
    "Deck",
    "DeckCard",
    "DeckProblem",
    "Emitter",
    "Game",
    "Nothing",
    "Option",
    "Outcome",
    "Pick",
    "Prompt",
    "Refused",
    "Result",
    "Rng",
    "Setup",
    "Span",
    "Viewer",
    "fill",
    "offered",
    "others_win",
    "random_bot",
    "sample_command",
]
