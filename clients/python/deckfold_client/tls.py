"""Whose certificates a client believes."""

import os
import ssl
from pathlib import Path

import grpc

from .errors import ClientError


def trusted_authorities() -> grpc.ChannelCredentials:
    """Those in the file that DECKFOLD_CA names or, without it, the public ones."""
    if not (file := os.environ.get("DECKFOLD_CA")):
        return grpc.ssl_channel_credentials()
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(file)
        return grpc.ssl_channel_credentials(Path(file).read_bytes())
    except OSError as error:
        why = "It holds no certificate" if isinstance(error, ssl.SSLError) else error.strerror
        message = f"DECKFOLD_CA is {file}: {why}. Set it to the authority's PEM file."
        raise ClientError("BAD_CA", message) from None
