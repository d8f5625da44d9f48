"""Reads the records of a sweep as lists, data frames, CSV and JSON give them back."""

import ast
import re
import reprlib
from collections.abc import Mapping, Set
from contextlib import suppress
from math import isclose
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np

Record: TypeAlias = dict[str, Any]

#: What ``DataFrame.reset_index`` calls the row numbers.
ROW_NUMBERS = ("index", "level_0")
#: How Python, pandas, R and spreadsheets write a missing value.
_EMPTY = {"", "nan", "none", "null", "na", "<na>", "n/a", "#n/a"}
#: pandas writes JSON with this many decimals.
_JSON_DECIMALS = 10


def as_records(table: Any) -> list[Record]:
    """Mappings as dicts; or a DataFrame's rows, without the row numbers that a CSV file adds."""
    if hasattr(table, "columns"):
        names = [name for name in table.columns if not str(name).startswith("Unnamed: ")]
        return table[names].to_dict("records")
    try:
        return list(map(dict, table))
    except (TypeError, ValueError):
        given = reprlib.repr(table)
        raise TypeError(f"expected a list of mappings or a DataFrame, not {given}") from None


def stored_records(table: Any) -> list[Record]:
    """Like `as_records`, with a DataFrame's named index, and without blank rows and columns."""
    if hasattr(table, "reset_index"):
        named = [name for name in table.index.names if name and name not in table.columns]
        table = table.reset_index(named) if named else table
    rows = ({name: cell for name, cell in row.items() if name != ""} for row in as_records(table))
    return [row for row in rows if not all(map(is_empty, row.values()))]


def is_empty(cell: Any) -> bool:
    """Whether a cell holds None, NaN, pandas' NA, or the text of one."""
    if isinstance(cell, str):
        return cell.strip().lower() in _EMPTY
    if isinstance(cell, Real):
        return bool(cell != cell)
    return cell is None or type(cell).__name__ == "NAType"


def parsed(cell: Any) -> Any:
    """The number, truth value or container that a text spells; any other cell as it is."""
    if not isinstance(cell, str):
        return cell
    text = re.sub(r"np\.(?:float|u?int)\d+\(([^()]*)\)", r"\1", cell.strip())
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    for number in (int, float):
        with suppress(ValueError):
            return number(text)
    if text.startswith(("[", "(", "{")):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError):
            return ast.literal_eval(text)
    return cell


def agrees(value: Any, cell: Any) -> bool | None:
    """Whether a cell holds the value, but for what a file does to it; None if that is unknown."""
    if value is cell or (is_empty(value) and is_empty(cell)):
        return True
    if isinstance(value, str):
        return value == cell if isinstance(cell, str) else _same(parsed(value), cell)
    cell = parsed(cell)
    if isinstance(cell, str) and not (value is None or isinstance(value, Real | np.bool_)):
        return None
    return _same(value, cell)


def _same(value: Any, cell: Any) -> bool | None:
    if isinstance(value, np.float32 | np.float16) and isinstance(cell, float):
        cell = type(value)(cell)  # A file has only the digits that this type needs.
    value, cell = (v.tolist() if hasattr(v, "tolist") else v for v in (value, cell))
    if isinstance(value, Real):
        return isinstance(cell, Real) and _same_number(value, cell)
    if value is None or isinstance(value, str):
        return value == cell if isinstance(cell, str) else False
    if isinstance(value, Mapping):
        if not isinstance(cell, Mapping):
            return False
        value, cell = ({str(key): item for key, item in v.items()} for v in (value, cell))
        if value.keys() != cell.keys():
            return False
        value, cell = list(value.values()), [cell[key] for key in value]
    if isinstance(value, Set) and isinstance(cell, Set | list):
        value, cell = (sorted(v, key=str) for v in (value, cell))
    if isinstance(value, list | tuple | range):
        if not isinstance(cell, list | tuple | range) or len(value) != len(cell):
            return False
        verdicts = set(map(agrees, value, cell))
        return False if False in verdicts else None if None in verdicts else True
    return True if type(value) is type(cell) and (value == cell) is True else None


def _same_number(value: Any, cell: Any) -> bool:
    if isinstance(value, Integral):
        return bool(value == cell)
    return isclose(value, cell, rel_tol=1e-9) or 0 != cell == round(value, _JSON_DECIMALS)


def restored(cell: Any, example: Any) -> Any:
    """A cell as a value of the example's kind; None if a file has changed it beyond repair."""
    if isinstance(example, str):
        return cell if isinstance(cell, str) else None
    cell = parsed(cell)
    if isinstance(cell, str):
        return None
    if isinstance(example, Real | np.bool_):
        if not isinstance(cell, Real | np.bool_):
            return None
        if isinstance(example, Integral) and isinstance(cell, float) and cell.is_integer():
            return int(cell)
        return cell
    return cell if example is None or _kinds(cell) <= _kinds(example) else None


def _kinds(value: Any) -> set[type]:
    """The types in a nested value, numbers aside. JSON turns tuples to lists and keys to text."""
    if isinstance(value, Real | np.bool_ | None):
        return set()
    if isinstance(value, Mapping):
        return {dict}.union(*map(_kinds, value), *map(_kinds, value.values()))
    if isinstance(value, list | tuple | Set):
        return {type(value)}.union(*map(_kinds, value))
    return {type(value)}
