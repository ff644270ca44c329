from typing import Annotated

import typer

from ..options import Json


def games(
    game: Annotated[str | None, typer.Argument(help="Show this game's options.")] = None,
    as_json: Json = False,
) -> None:
    """List the installed games, or one game's match options with their defaults.

    Example: deckfold games
    """
    from deckfold_domain.catalog import Catalog

    from ..match_options import option_rows
    from ..tables import print_rows

    if game:
        columns = ["option", "default", "values", "meaning"]
        print_rows(columns, option_rows(Catalog().get(game)), as_json=as_json)
        return
    rows = [
        [
            found.id,
            found.title,
            "-".join(map(str, sorted({found.seats[0], found.seats[-1]}))),
            " ".join(found.bots),
            " ".join(found.decks(found.cards())),
        ]
        for found in Catalog().games()
    ]
    print_rows(["game", "title", "seats", "bots", "decks"], rows, as_json=as_json)
