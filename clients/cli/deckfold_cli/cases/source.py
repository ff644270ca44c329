"""Values as Python source, laid out as `ruff format` would. Any text stays a literal."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

import msgspec

from deckfold_domain.errors import InputError

_WIDTH = 88  # Ruff's default. A trailing comma keeps a broken line so at any greater width.
_LONGEST = 100
_INDENT = "    "


@dataclass(frozen=True)
class Code:
    """An expression that is source already."""

    text: str


@dataclass(frozen=True)
class Group:
    """Brackets, and the items between them, each with what precedes it, such as `seat=`."""

    opening: str
    items: Sequence[tuple[str, "Node"]]
    closing: str


Node = Code | Group | str


class Source:
    """Makes expressions, and gathers the imports that they need."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(taken)
        self._imported: dict[tuple[str, str], str] = {}

    def name(self, module: str, name: str) -> str:
        """Import it, under another name if its own is taken."""
        if (module, name) not in self._imported:
            alias = name
            while alias in self._taken:
                alias += "_"
            self._taken.add(alias)
            self._imported[module, name] = alias
        return self._imported[module, name]

    def call(self, function: str, /, *args: object, **named: object) -> Group:
        items = [("", self.node(value)) for value in args]
        items += [(f"{name}=", self.node(value)) for name, value in named.items()]
        return Group(f"{function}(", items, ")")

    def node(self, value: object) -> Node:
        match value:
            case Code() | Group():
                return value
            case Enum():
                return self.call(self._class(type(value)), value.value)
            case str():
                return value
            case msgspec.Struct():
                return self.call(self._class(type(value)), **_given_fields(value))
            case tuple():
                return Group("(", [("", self.node(item)) for item in value], ")")
            case list():
                return Group("[", [("", self.node(item)) for item in value], "]")
            case Mapping():
                pairs = [(f"{_flat(self.node(k))}: ", self.node(v)) for k, v in value.items()]
                return Group("{", pairs, "}")
            case frozenset() | set():
                return self.call("frozenset", sorted(value, key=repr))
        return Code(repr(value))

    def imports(self) -> list[str]:
        lines = []
        for module in sorted({module for module, _ in self._imported}):
            ours = {name: alias for (of, name), alias in self._imported.items() if of == module}
            names = sorted(ours, key=lambda name: (name[0].islower(), name.lower()))
            plain = [name for name in names if ours[name] == name]
            if len(line := f"from {module} import {', '.join(plain)}") > _WIDTH:
                lines += [f"from {module} import (", *(f"{_INDENT}{n}," for n in plain), ")"]
            elif plain:
                lines.append(line)
            lines += [f"from {module} import {n} as {ours[n]}" for n in names if n not in plain]
        return lines

    def _class(self, kind: type) -> str:
        outer, *inner = kind.__qualname__.split(".")
        if getattr(sys.modules.get(kind.__module__), outer, None) is None or "<locals>" in inner:
            raise InputError(f"A test cannot import {kind.__qualname__}. Define it in a module.")
        return ".".join([self.name(_public_home(kind.__module__, outer), outer), *inner])


def _public_home(module: str, name: str) -> str:
    """The outermost package that lists this in its `__all__`, or else the module itself."""
    parts, wanted = module.split("."), getattr(sys.modules[module], name)
    for depth in range(1, len(parts)):
        package = sys.modules.get(home := ".".join(parts[:depth]))
        if name in getattr(package, "__all__", ()) and getattr(package, name) is wanted:
            return home
    return module


def lay_out(node: Node, before: str = "", after: str = "", depth: int = 1) -> list[str]:
    """On one line if it fits, and otherwise with an item on each."""
    margin = _INDENT * depth
    line = f"{margin}{before}{_flat(node)}{after}"
    if isinstance(node, str) and len(line) > _LONGEST:
        parts = [f"{margin}{_INDENT}{part}" for part in _split(node, _WIDTH - len(margin) - 4)]
        return [f"{margin}{before}(", *parts, f"{margin}){after}"]
    if len(line) <= _WIDTH or not isinstance(node, Group) or not node.items:
        return [line]
    return _broken(node, before, after, depth)


def _broken(group: Group, before: str, after: str, depth: int) -> list[str]:
    margin = _INDENT * depth
    if _is_single(group) and isinstance(only := group.items[0][1], Group) and only.items:
        inner = _broken(only, "", ",", depth + 1)  # This tuple's own comma holds nothing open.
    else:
        inner = [line for key, item in group.items for line in lay_out(item, key, ",", depth + 1)]
    return [f"{margin}{before}{group.opening}", *inner, f"{margin}{group.closing}{after}"]


def _is_single(group: Group) -> bool:
    return group.opening == "(" and len(group.items) == 1


def _flat(node: Node) -> str:
    if isinstance(node, Code):
        return node.text
    if isinstance(node, str):
        return _literal(node)
    items = ", ".join(key + _flat(item) for key, item in node.items)
    return node.opening + items + "," * _is_single(node) + node.closing


def _literal(text: str) -> str:
    """In ASCII, so that nothing in it can act on an editor or hide from a reader."""
    quote = "'" if text.count('"') > text.count("'") else '"'
    return quote + text.encode("unicode_escape").decode().replace(quote, "\\" + quote) + quote


def _split(text: str, width: int) -> list[str]:
    parts = [""]
    for character in text:
        if parts[-1] and len(_literal(parts[-1] + character)) > width:
            parts.append("")
        parts[-1] += character
    return list(map(_literal, parts))


def _given_fields(value: msgspec.Struct) -> dict[str, object]:
    """Those that differ from their defaults."""
    fields = [(field, getattr(value, field.name)) for field in msgspec.structs.fields(value)]
    return {f.name: v for f, v in fields if type(v) is not type(f.default) or v != f.default}
