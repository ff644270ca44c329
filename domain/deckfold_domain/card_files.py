"""A user's card file, for whichever game can read one."""

from typing import Any

from .errors import InputError
from .game import AnyGame


def read_card_file(game: AnyGame, text: str, source: str) -> Any:
    """The card set that text from `typed_text.decode` makes. `source` names the file in errors."""
    if game.read_cards is None:
        raise InputError(f"{game.id} takes no card file: it is played with its own cards.")
    return game.read_cards(text, source)
