"""Seating a program that talks on stdin and stdout. docs/bots.md has the rules."""

from .playing import Conduct, play_program
from .process import NotTheBotsFault, check_starts
from .program import Program
