"""Players and their tokens."""

import hmac
import secrets
import unicodedata

from nacl.bindings import crypto_core_ed25519_is_valid_point

from deckfold_domain.framing import digest
from deckfold_eventstore import Player, Store, Text
from deckfold_eventstore.chain import new_text
from deckfold_eventstore.records import Role

from .commands import check_hex
from .problems import Problem, invalid

OPERATOR = Player("operator", "operator", "", "")
MAX_NAME_CHARS = 64
MAX_NOTE_CHARS = 8000


def new_free_text(what: str, text: str, limit: int) -> Text:
    if not text.strip() or len(text) > limit:
        raise invalid(f"A {what} must be 1 to {limit} characters.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise invalid(f"A {what} may not hold control characters.")
    return new_text(text)


def new_name(name: str) -> Text:
    return new_free_text("name", name, MAX_NAME_CHARS)


def new_note(note: str) -> Text | None:
    """A note quotes what a program wrote, so it keeps any character that every store can hold."""
    if len(note) > MAX_NOTE_CHARS:
        raise invalid(f"A note may hold at most {MAX_NOTE_CHARS} characters.")
    return new_text(note.replace("\0", "\ufffd")) if note else None


def enrol(store: Store, name: str, role: Role, key: str = "") -> tuple[Player, str]:
    """A new player, and the token that is stored only as a hash."""
    text, token = new_name(name), secrets.token_hex(32)
    if key and not crypto_core_ed25519_is_valid_point(bytes.fromhex(check_hex("key", key))):
        raise invalid("key is not an Ed25519 public key.")
    player = Player(f"p{secrets.token_hex(8)}", role, key, text.hash)
    store.add_player(player, text, digest("token", token))
    return player, token


def authenticate(store: Store, operator_token: str, authorization: str) -> Player:
    scheme, _, token = authorization.strip().partition(" ")
    if scheme.lower() != "bearer":
        raise Problem("UNAUTHENTICATED", "BAD_TOKEN", "Send 'authorization: Bearer TOKEN'.")
    if hmac.compare_digest(token.strip().encode(), operator_token.encode()):
        return OPERATOR
    if player := store.player_by_token(digest("token", token.strip())):
        return player
    raise Problem(
        "UNAUTHENTICATED", "BAD_TOKEN", "The token is unknown or revoked. Register again."
    )


def signed_in(caller: Player | None) -> Player:
    if not caller:
        message = "This call needs 'authorization: Bearer TOKEN'. Register to get a token."
        raise Problem("UNAUTHENTICATED", "NO_TOKEN", message)
    return caller


def the_operator(caller: Player | None) -> Player:
    if signed_in(caller).role != "operator":
        message = "Only the operator may do this. That token is in the server's file DB.operator."
        raise Problem("PERMISSION_DENIED", "NOT_THE_OPERATOR", message)
    return OPERATOR


def names(store: Store, hashes: list[str]) -> dict[str, str]:
    return {text.hash: text.text for text in store.texts([h for h in hashes if h]).values()}
