from typing import Annotated

import typer

from ..options import DEFAULT_DB, Db, GameArgument, command_line
from ..terminal import progress, say


def simulate(
    game: GameArgument,
    matches: Annotated[int, typer.Option(min=1, max=10_000_000, help="How many to play.")] = 100,
    seed: Annotated[str, typer.Option(help="The same seed gives the same matches.")] = "0",
    db: Db = DEFAULT_DB,
    bot: Annotated[
        list[str] | None, typer.Option(help="A house bot; repeat it for each seat in order.")
    ] = None,
    seats: Annotated[
        list[int] | None, typer.Option(min=1, help="How many seats. By default, each in turn.")
    ] = None,
    option: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="See `deckfold games GAME`.")
    ] = None,
) -> None:
    """Have house bots play matches, and store them.

    Example: deckfold simulate locm --matches 200 --seed 1 --bot greedy --bot random
    """
    from collections import Counter

    from deckfold_domain.catalog import Catalog
    from deckfold_eventstore import open_store
    from deckfold_server.logs import configure_logs
    from deckfold_server.simulate import Plan, simulate

    from ..match_options import read_options
    from ..tables import print_rows

    configure_logs("warning")
    rules = Catalog().get(game)
    plan = Plan(
        game=game,
        seed=seed,
        matches=matches,
        bots=bot or ["greedy" if "greedy" in rules.bots else "random"],
        seats=seats or rules.seats,
        decks={name: deck.canonical() for name, deck in rules.decks(rules.cards()).items()},
        options=read_options(rules, option or []),
        cards="",
    )
    tally: Counter[tuple[int, str, str]] = Counter()
    broken = 0
    with open_store(db, write=True) as store, progress("Simulating", matches) as advance:
        for played, _ in simulate(store, db, plan):
            tally.update(zip(range(len(played.bots)), played.bots, played.results, strict=False))
            if played.refusals or not played.results:
                broken += 1
                say(f"Match {played.match_id}: {', '.join(played.refusals) or 'it never ended'}.")
            advance()
    rows = [
        [seat, name, *(tally[seat, name, result] for result in ("win", "draw", "loss"))]
        for seat, name in sorted({key[:2] for key in tally})
    ]
    print_rows(["seat", "bot", "wins", "draws", "losses"], rows)
    say(f"{matches} matches are in {db}. Check them with: {command_line('verify', '--db', db)}")
    if broken:
        raise typer.Exit(1)
