"""Telling a PostgreSQL URL from a path, and naming either without giving a password away."""

import re

_SCHEME = re.compile(r"[a-z][a-z0-9+]+://", re.IGNORECASE)


def is_url(location: str) -> bool:
    return location.startswith(("postgresql://", "postgres://"))


def shown(location: str) -> str:
    """A location for messages and logs. A URL loses its password and its options.

    A password may have been typed with a bare `@`, `/` or `?` in it.
    """
    if not (scheme := _SCHEME.match(location)):
        return location
    rest = re.sub(r"[?&]\w*password=.*", "", location[scheme.end() :], flags=re.DOTALL)
    login, at, place = rest.rpartition("@")
    return f"{scheme[0]}{login.partition(':')[0]}{at}{place.partition('?')[0]}"
