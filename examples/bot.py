"""A complete bot. Start `deckfold serve`, then run: python examples/bot.py [ADDRESS]"""

import sys

from deckfold_client import DEFAULT_ADDRESS, Client, ClientError, Decision, Update, random_answer


def choose(update: Update) -> Decision:
    """Attack whenever that is offered. `update.view` holds the board, for a better idea."""
    options = update.prompt.options if update.prompt else ()
    attacks = [option for option in options if option.command["type"] == "attack"]
    return attacks[0] if attacks else random_answer(update)


try:
    with Client(sys.argv[1] if len(sys.argv) > 1 else DEFAULT_ADDRESS, name="my-bot") as client:
        seat = client.join(client.create_match("locm", bots={1: "random"}).id)
        match = seat.play(choose)
        print(f"Match {match.id}: {match.seats[seat.number].result} after {match.steps} steps.")
except ClientError as error:
    sys.exit(str(error))
