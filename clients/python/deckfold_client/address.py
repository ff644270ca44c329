"""The one spelling of a server's address."""

import re
from ipaddress import IPv6Address

from .errors import ClientError

DEFAULT_ADDRESS = "127.0.0.1:7470"
TLS = "tls://"

_ADDRESS = re.compile(
    r"(?P<host>[a-z0-9_][a-z0-9_.-]{0,252}|\[[0-9a-f:.]+\])?(:(?P<port>[0-9]{1,5}))?"
)
_LOCAL_HOST, _DEFAULT_PORT = DEFAULT_ADDRESS.split(":")


def canonical_address(address: str) -> str:
    """HOST:PORT, with the defaults filled in and this machine always called 127.0.0.1.

    After tls:// the host keeps its name, which the server's certificate must show.
    """
    advice = f"Give HOST:PORT, such as {DEFAULT_ADDRESS}, or {TLS}HOST:PORT."
    problem = ClientError("BAD_ADDRESS", f"{address[:80]!r} is no address. {advice}")
    text = address.strip().lower()
    parts = _ADDRESS.fullmatch(text.removeprefix(TLS))
    if not parts or not parts[0] or parts[0].isdecimal():
        raise problem
    host, port = (parts["host"] or "").rstrip("."), int(parts["port"] or _DEFAULT_PORT)
    if not 0 < port < 65536:
        raise problem
    if host.startswith("["):
        try:
            host = f"[{IPv6Address(host[1:-1])}]"
        except ValueError:
            raise problem from None
    if text.startswith(TLS):
        return f"{TLS}{host or _LOCAL_HOST}:{port}"
    return f"{_LOCAL_HOST if host in ('', 'localhost', '0.0.0.0') else host}:{port}"
