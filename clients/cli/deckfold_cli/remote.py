"""What commands share when they go through a server."""

import getpass
from itertools import islice

from deckfold_client import Client, ClientError, Match
from deckfold_domain.errors import InputError


def player_name(name: str | None) -> str:
    try:
        return getpass.getuser() if name is None else name
    except (KeyError, OSError):  # An account with no name, as in many containers.
        return "player"


def find_match(client: Client, id_or_prefix: str) -> Match:
    try:
        return client.match(id_or_prefix)
    except ClientError as error:
        if error.code != "NOT_FOUND":
            raise
        found = list(islice((m for m in client.matches() if m.id.startswith(id_or_prefix)), 3))
        if not found:
            raise
    if len(found) > 1:
        ids = ", ".join(match.id for match in found)
        raise InputError(f"Several matches start with {id_or_prefix!r}: {ids}. Give more.")
    return found[0]
