"""Tables, situations and battle files for yak's tests."""

import json

from ledger.core.shapes import fit
from ledger.core.tables import amended
from ledger.rulesets import mix_of
from ledger.rulesets.yak.reading import read_units
from ledger.rulesets.yak.strength import Troop
from ledger.rulesets.yak.tables import Tables

SET_UP = 'name = "Skirmishes"\nrules = ["yak"]\n[kingdoms.Adam]\n[kingdoms.Bill]\n'
_DEFAULTS = mix_of(["yak"]).default_tables()["yak"]


def tables_with(changes):
    """The book's tables, with values changed by their dotted names."""
    tables = _DEFAULTS
    for name, value in changes.items():
        tables = amended(tables, name.split("."), value)
    return fit(tables, Tables)


BOOK = tables_with({})


def attackers(units):
    return tuple(Troop(stack, "offensive") for stack in read_units(BOOK, [units]))


def battle_file(adam="infantry", bill="infantry", **ground):
    """A side is its units, or all of its keys."""
    lines = _keys({"name": "The Field", **ground})
    for kingdom, side in (("Adam", adam), ("Bill", bill)):
        keys = side if isinstance(side, dict) else {"units": side}
        lines += ["[[sides]]", *_keys({"kingdom": kingdom, **keys})]
    return "\n".join(lines)


def _keys(table):
    return [f"{key} = {_toml(value)}" for key, value in table.items()]


def _toml(value):
    if isinstance(value, dict):
        return f"{{ {', '.join(_keys(value))} }}"
    return f"[{', '.join(map(_toml, value))}]" if isinstance(value, list) else json.dumps(value)


def column(battle, key):
    return [exchange[key] for exchange in battle["exchanges"]]
