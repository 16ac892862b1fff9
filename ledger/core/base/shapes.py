"""The fitting of what a user wrote to a Struct.

msgspec alone stops at the first fault and is strict about spelling. This walks the type, so that
keys ignore case, `"4"` is a number, one value or `"a, b"` stands for a list, and every fault
is reported with the keys that lead to it.
"""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import inspect

from ledger.core.base.amounts import exact, parse_amount
from ledger.core.base.errors import KeyPath, Problems, Refused
from ledger.core.base.names import listed, match, slug, unknown
from ledger.core.base.type_info import type_info

T = TypeVar("T")

Natural = Annotated[int, msgspec.Meta(ge=0)]
Positive = Annotated[int, msgspec.Meta(ge=1)]

_YES_OR_NO = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}


class Shape(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """A part of a user's file. `__post_init__` may raise `Refused` for what types cannot say."""


S = TypeVar("S", bound=Shape)


def fit(data: object, kind: type[T], *path: str | int) -> T:
    problems = Problems()
    value: T = _fit(data, type_info(kind), path, problems)
    problems.refuse("these values cannot be used:")
    return value


def fit_shared(
    data: Mapping[str, Any], kinds: Sequence[type[Shape]], problems: Problems, *path: str | int
) -> list[Any]:
    """Share one table's keys between the core and the rulesets. A part with faults is None."""
    takers = {key: kind for kind in reversed(kinds) for key in keys_of(kind)}
    parts: dict[type[Shape], dict[str, Any]] = {kind: {} for kind in kinds}
    for key, value in data.items():
        if known := match(key, takers):
            parts[takers[known]][key] = value
        else:
            problems.add(unknown("key", key, takers), *path, key)
    return [_fit(parts[kind], type_info(kind), path, problems) for kind in kinds]


def share_of(data: Mapping[str, Any], kind: type[S]) -> S:
    """One shape's part of what `fit_shared` gave and the record holds."""
    return fit({key: data[key] for key in keys_of(kind) if key in data}, kind)


def as_written(data: Mapping[str, Any], name: str, kind: Callable[[], T]) -> T:
    """A table or list before any fitting, so that it is checked even when its parent has faults."""
    empty = kind()
    parts = (value for key, value in data.items() if match(key, [name]))
    return next((part for part in parts if isinstance(part, type(empty))), empty)


def keys_of(kind: type[msgspec.Struct]) -> list[str]:
    return [field.encode_name for field in msgspec.structs.fields(kind)]


def _fit(data: object, kind: inspect.Type, path: KeyPath, problems: Problems) -> Any:
    with problems.at(*path):
        match kind:
            case inspect.UnionType(types=types):
                wanted = next(each for each in types if not isinstance(each, inspect.NoneType))
                return None if data is None else _fit(data, wanted, path, problems)
            case inspect.StructType():
                return _fit_struct(_table(data), kind, path, problems)
            case inspect.DictType(value_type=inner):
                return _fit_rows(_table(data), inner, path, problems)
            case inspect.VarTupleType(item_type=inner):
                items = enumerate(_items(data, inner))
                return tuple(_fit(item, inner, (*path, n), problems) for n, item in items)
            case _:
                return _fit_scalar(data, kind)
    return None


def _table(data: object) -> dict[str, Any]:
    if not isinstance(data, dict):
        given = "a list" if isinstance(data, list) else repr(data)[:60]
        raise Refused(f"expected a table such as {{ key = value }}, not {given}")
    return data


def _items(data: object, kind: inspect.Type) -> list[Any]:
    if isinstance(data, str) and isinstance(kind, inspect.StrType | inspect.LiteralType):
        return [item.strip() for item in data.split(",")]
    return data if isinstance(data, list) else [data]


def _fit_rows(
    data: dict[str, Any], kind: inspect.Type, path: KeyPath, problems: Problems
) -> dict[str, Any]:
    first_spelt: dict[tuple[bool, str], str] = {}
    for key in data:
        twin = first_spelt.setdefault((key.startswith("-"), slug(key)), key)
        if twin != key:
            problems.add(f"{key} cannot be told from {twin}: rename or remove one", *path, key)
    return {key: _fit(row, kind, (*path, key), problems) for key, row in data.items()}


def _fit_struct(
    data: dict[str, Any], kind: inspect.StructType, path: KeyPath, problems: Problems
) -> Any:
    fields = {field.encode_name: field for field in kind.fields}
    known_before = len(problems)
    values = {}
    for key, value in data.items():
        field = fields.get(match(key, fields) or "")
        if field is None:
            problems.add(unknown("key", key, fields), *path, key)
        elif field.name in values:
            problems.add(f"{field.encode_name} is given twice", *path, key)
        else:
            values[field.name] = _fit(value, field.type, (*path, key), problems)
    if missing := [key for key, f in fields.items() if f.required and f.name not in values]:
        problems.add(f"{listed(missing)} must be given", *path)
    return kind.cls(**values) if len(problems) == known_before else None


def _fit_scalar(data: object, kind: inspect.Type) -> Any:
    if isinstance(kind, inspect.AnyType):
        return data
    if isinstance(data, dict | list):
        raise Refused(f"expected one value, not a {'table' if isinstance(data, dict) else 'list'}")
    text = str(data).lower() if isinstance(data, bool) else str(data)
    match kind:
        case inspect.BoolType():
            if slug(text) not in _YES_OR_NO:
                raise Refused(f"expected yes or no, not {data!r}")
            return _YES_OR_NO[slug(text)]
        case inspect.LiteralType(values=values):
            spelt = {slug(str(value)): value for value in values}
            if slug(text) not in spelt:
                raise Refused(f"expected {listed(spelt, 'or')}, not {data!r}")
            return spelt[slug(text)]
        case inspect.IntType(ge=least, le=most):
            return _whole(parse_amount(text), least, most)
        case inspect.CustomType():
            return _not_negative(parse_amount(text))
        case _:
            if isinstance(data, bool):
                raise Refused(f"expected text in quotes, not {text}")
            return text


def _whole(number: Fraction, least: int | None, most: int | None) -> int:
    if number.denominator != 1:
        raise Refused(f"expected a whole number, not {exact(number)}")
    if least is not None and number < least:
        raise Refused(f"expected at least {least}, not {number}")
    if most is not None and number > most:
        raise Refused(f"expected at most {most}, not {number}")
    return int(number)


def _not_negative(number: Fraction) -> Fraction:
    # Every Fraction in a table is a price, a share or a bonus.
    if number < 0:
        raise Refused("expected a number that is not negative")
    return number
