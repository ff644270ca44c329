from typing import TYPE_CHECKING, Annotated

import typer

from ..options import DEFAULT_ADDRESS, DEFAULT_DB, Db, command_line
from ..terminal import say

if TYPE_CHECKING:
    from deckfold_server.settings import Settings

Listen = Annotated[
    str, typer.Option(metavar="HOST:PORT", envvar="DECKFOLD_LISTEN", help="Where to serve gRPC.")
]


def serve(db: Db = DEFAULT_DB, listen: Listen = DEFAULT_ADDRESS) -> None:
    """Run the server until Ctrl-C.

    Example: deckfold serve --db club.db --listen 127.0.0.1:7470
    """
    import asyncio

    from deckfold_server.logs import configure_logs
    from deckfold_server.settings import Settings

    configure_logs()
    asyncio.run(_run(Settings(db=db, listen=listen)))


async def _run(settings: "Settings") -> None:
    import asyncio
    import signal

    from deckfold_server.serving import serve

    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with serve(settings) as running:
        games = running.referee.catalog.ids()
        say(f"Listening on {running.address}, with the log in {settings.db}.")
        say(f"Games: {', '.join(games)}. Public key: {running.key}")
        say("In another terminal, try:")
        say(f"  {command_line('play', games[0], '--server', running.address, '--bot', 'random')}")
        say(f"  {command_line('matches', '--server', running.address)}")
        await stop.wait()
    say("Stopped. Every match goes on where it was when you serve this database again.")
