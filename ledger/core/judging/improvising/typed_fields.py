"""The fields that a GM has typed, read as a holding, or plain words for why they do not fit."""

import re
from typing import Any

from msgspec import inspect, structs

from ledger.core.base.errors import Refused
from ledger.core.base.names import listed
from ledger.core.events.codec import Damaged, typed
from ledger.core.state.game import Holding

_TYPES = {
    "int": "a whole number",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list, as in [1, 2]",
    "object": 'a table, as in { name = "Oak" }',
}
# What msgspec says, and what a GM would.
_WORDINGS = {
    r"Expected `int` >= (.*)": "it must be at least {0}",
    r"Expected `int` <= (.*)": "it must be at most {0}",
    r"Expected `array` of length (\d+).*": "it needs {0} entries",
    r"Object missing required field `(.*)`": "`{0}` is missing",
    r"Object contains unknown field `(.*)`": "there is no field `{0}`",
}


def read_holding(kind: type[Holding], fields: dict[str, Any]) -> Holding:
    try:
        return typed(fields, kind)
    except Damaged as error:
        said, _, path = error.message.partition("(")[2].removesuffix(")").partition(" - at `$.")
    path = path.removesuffix("`")
    cause = ": ".join(filter(None, (re.sub(r"\[[^]]*]", "", path), _in_words(kind, said, path))))
    names = listed(field.encode_name for field in structs.fields(kind)) or "none"
    raise Refused(f"That cannot be: {cause}. Its fields are {names}.")


def _in_words(kind: type[Holding], said: str, path: str) -> str:
    for pattern, wording in _WORDINGS.items():
        if found := re.fullmatch(pattern, said):
            return wording.format(*found.groups())
    if found := re.fullmatch(r"Expected `(\w+)[^`]*`, got `\w+`", said):
        return f"it takes {_TYPES.get(found[1], found[1])}"
    if found := re.fullmatch(r"Invalid enum value (.*)", said):
        choices = _choices(inspect.type_info(kind), re.findall(r"[a-z_-]+", path))
        return f"it takes {listed(choices, 'or')}, not {found[1]}"
    return said


def _choices(type_: inspect.Type, path: list[str]) -> list[str]:
    """The words that the field at the end of a path may be."""
    match type_:
        case inspect.LiteralType(values=values):
            return list(map(str, values))
        case inspect.StructType(fields=fields) if path:
            return _choices(next(f.type for f in fields if f.encode_name == path[0]), path[1:])
        case inspect.UnionType(types=types):
            return [choice for each in types for choice in _choices(each, path)]
        case inspect.VarTupleType(item_type=each) | inspect.DictType(value_type=each):
            return _choices(each, path)
        case _:
            return []
