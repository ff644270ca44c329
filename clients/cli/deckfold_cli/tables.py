"""Rows as a table for people, or as JSON or CSV for programs."""

import csv
import json
import math
import sys
from collections.abc import Sequence

import msgspec

from deckfold_domain.errors import InputError

from .terminal import console, safe

Row = Sequence[object]


def json_text(value: object, indent: int | None = 1) -> str:
    """In ASCII, so that no one's text can act on a terminal."""
    return json.dumps(msgspec.to_builtins(value), indent=indent)


def check_one_form(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise InputError("Choose one of --json and --csv.")


def print_rows(
    columns: Sequence[str], rows: Sequence[Row], *, as_json: bool = False, as_csv: bool = False
) -> None:
    check_one_form(as_json, as_csv)
    if as_json:
        objects = [dict(zip(columns, map(_json_value, row), strict=True)) for row in rows]
        print(json_text(objects))
    elif as_csv:
        csv.writer(sys.stdout, lineterminator="\n").writerows(
            [map(_csv_cell, row) for row in (columns, *rows)]
        )
    else:
        _print_table(columns, rows)


def _json_value(value: object) -> object:
    if isinstance(value, bytes):
        return value.hex()
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _text(value: object) -> str:
    return "" if value is None else safe(str(_json_value(value)))


def _csv_cell(value: object) -> str:
    """A spreadsheet would run text that looks like a formula, so it gets a leading quote mark."""
    formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return "'" + _text(value) if formula else _text(value)


def _print_table(columns: Sequence[str], rows: Sequence[Row]) -> None:
    """Cells are never cut or folded, so that an id can be copied from any of them."""
    from rich.cells import cell_len
    from rich.text import Text

    lines = [[_text(value) for value in row] for row in (columns, *rows)]
    widths = [min(max(map(cell_len, column)), 80) for column in zip(*lines, strict=True)]
    numeric = [
        all(isinstance(row[index], int | float | None) for row in rows)
        for index in range(len(columns))
    ]

    def line(cells: list[str]) -> str:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(cells, widths, strict=True)]
        padded = zip(cells, gaps, numeric, strict=True)
        return "  ".join(
            gap + cell if right else cell + gap for cell, gap, right in padded
        ).rstrip()

    console().print(Text(line(lines[0]), style="bold"), soft_wrap=True)
    for cells in lines[1:]:
        print(line(cells))
