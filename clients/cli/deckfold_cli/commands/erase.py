from typing import Annotated

import typer

from ..options import DEFAULT_DB, Db
from ..terminal import say


def erase(
    player: Annotated[
        str | None, typer.Argument(metavar="PLAYER", help="An id, or a name that only one has.")
    ] = None,
    match: Annotated[
        str | None,
        typer.Option("--match", metavar="MATCH", help="Erase a ruling's reason instead."),
    ] = None,
    step: Annotated[int | None, typer.Option(min=1, help="With --match: the ruling.")] = None,
    db: Db = DEFAULT_DB,
) -> None:
    """Erase a player's names and tokens, or a ruling's reason, for good. Every proof still holds.

    \b
    Examples:
      deckfold erase "Zoë Adler" --db club.db
      deckfold erase --match 3f2a --step 41 --db club.db
    """
    from deckfold_domain.errors import InputError
    from deckfold_server.lookup import find_match
    from deckfold_server.upkeep.erasure import erase_player, erase_reason
    from deckfold_server.upkeep.holding import hold

    if (player is None) == (match is None) or (match is None) != (step is None):
        raise InputError("Give a player, or else --match and --step for a ruling's reason.")
    with hold(db) as store:
        if match is not None and step is not None:
            erase_reason(store, find_match(store, match), step)
            say(f"Erased the reason of the ruling at step {step}.")
        else:
            done = erase_player(store, player or "")
            say(f"Erased {done.player_id} and their tokens. Names: {done.names}.")
            if done.reasons:
                say(f"Rulings' reasons that named them, and were erased too: {done.reasons}.")
            for text in done.elsewhere[:20]:
                say(f"Not theirs, so still there: {text.text!r}")
    say("Earlier backups, exports and players' receipts are not changed.")
