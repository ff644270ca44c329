"""Looking inside values whose types are not known."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from msgspec import Struct

Path = tuple[Any, ...]
"""Field names and indexes, from the outside in."""


def parts(value: Any) -> Mapping[Any, Any] | None:
    """What a value is made of, or None if it is a leaf."""
    if isinstance(value, Struct):
        return {name: getattr(value, name) for name in value.__struct_fields__}
    if isinstance(value, tuple | list):
        return dict(enumerate(value))
    if isinstance(value, set | frozenset):
        return dict(enumerate(sorted(value, key=repr)))
    if isinstance(value, Mapping):
        return value
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    return None


def nodes(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """The value and everything in it."""
    yield path, value
    for key, part in (parts(value) or {}).items():
        yield from nodes(part, (*path, key))


def leaves(value: Any) -> Iterator[tuple[Path, Any]]:
    """The plain values in it: text, numbers and None."""
    return ((path, v) for path, v in nodes(value) if v is None or isinstance(v, str | int | float))


def differences(first: Any, second: Any, path: Path = ()) -> Iterator[tuple[Path, Any, Any]]:
    """The innermost places where two values differ. A part that one lacks reads as None."""
    if first is second or first == second:
        return
    ones, others = parts(first), parts(second)
    if type(first) is not type(second) or ones is None or others is None:
        yield path, first, second
        return
    for key in {**ones, **others}:
        if key in ones and key in others:
            yield from differences(ones[key], others[key], (*path, key))
        else:
            yield (*path, key), ones.get(key), others.get(key)


def path_name(root: str, path: Path) -> str:
    """A path without its indexes, so that one fault has one name in every match."""
    return root + "".join(f".{key}" if isinstance(key, str) else "[]" for key in path)
