"""Saying where two values differ."""

from typing import Any

import msgspec

from deckfold_domain.match.codec import to_json

from .report import clip

_ABSENT = object()


def difference(found: object, due: object, source: str) -> str:
    """The first difference between two values' JSON, in words, or "" if there is none.

    `source` introduces what is due: "the rules give".
    """
    plain = [msgspec.json.decode(to_json(value)) for value in (found, due)]
    if not (first := _first("", *plain)):
        return ""
    path, ours, theirs = first
    return f"{path.lstrip('.') or 'it'} is {_show(ours)}, but {source} {_show(theirs)}"


def _first(path: str, found: Any, due: Any) -> tuple[str, Any, Any] | None:
    if isinstance(found, list) and isinstance(due, list):
        found, due, label = dict(enumerate(found)), dict(enumerate(due)), "[{}]"
    elif isinstance(found, dict) and isinstance(due, dict) and found.get("type") == due.get("type"):
        label = ".{}"
        if path.endswith("]") and "type" in due:
            path += f"({due['type']})"
    else:
        return None if type(found) is type(due) and found == due else (path, found, due)
    for key in due | found:
        inner = path + label.format(clip(str(key), 40))
        if first := _first(inner, found.get(key, _ABSENT), due.get(key, _ABSENT)):
            return first
    return None


def _show(value: object) -> str:
    return "nothing" if value is _ABSENT else clip(to_json(value))
