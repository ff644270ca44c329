from typing import Annotated

import typer


def demo(
    game: Annotated[
        str, typer.Argument(metavar="GAME", help="The game that the bots play.")
    ] = "locm",
) -> None:
    """See it all run: a match over gRPC, time travel, SQL, and a forgery caught.

    It needs no set-up, and leaves its files in a new folder here.

    Example: deckfold demo dataclysm
    """
    from ..tour import tour

    tour(game)
