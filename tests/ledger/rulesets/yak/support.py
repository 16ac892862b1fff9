"""Tables, situations and battle files for yak's tests."""

import json
import re

from ledger.core.base.amounts import exact
from ledger.core.base.names import slug
from ledger.core.base.shapes import fit
from ledger.core.documents.toml import Document
from ledger.core.events import outcomes, record
from ledger.core.events.envelope import Fact, facts, visible
from ledger.core.reading.battle_files import read_muster
from ledger.core.state.tables import amended
from ledger.rulesets import mix_of
from ledger.rulesets.yak.holdings import Army
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units.reading import read_units
from ledger.rulesets.yak.units.stacks import roster
from ledger.rulesets.yak.units.strength import Troop
from tests.support import Table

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
    """The text of a battle file. A side is its units, or all of its keys."""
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


def free_dice(rolled):
    return record.FreeDice("public", 1, "", tuple(map(int, re.findall(r"\d+", rolled))))


class Staged:
    """Adam against Bill on entered dice, with no ledger. `early` are those thrown on the eve."""

    def __init__(self, adam, bill, rolled="", early="", setup=SET_UP, **ground):
        self.table = Table(setup)
        file = Document(battle_file(adam, bill, **ground), "battle").data
        muster = read_muster(file, self.table.scope, slug)
        self.opening = len(self.table.events)
        if muster.secret:
            self.table.act(record.BattleCalled("field", free_dice(early), muster))
            muster = None
        self.table.act(record.BattleCalled("field", free_dice(rolled), muster))

    def fight_on(self):
        """Fight the battle on, with seeded dice."""
        self.table.act(record.BattleCalled("field", record.FreeDice("public", 2, "", None), None))
        return self

    def facts(self, kind, viewer="gm"):
        return [fact for _, fact in facts(visible(self.table.events[self.opening :], viewer), kind)]

    def told(self, viewer="gm"):
        return " ".join(fact.text for fact in self.facts(Fact, viewer) if getattr(fact, "text", ""))

    @property
    def strengths(self):
        exchanges = self.facts(outcomes.Exchanged)
        return [[exact(blow.strength) for blow in each.blows] for each in exchanges]

    @property
    def damage(self):
        return [each.damage for each in self.facts(outcomes.Exchanged)]

    @property
    def difficulties(self):
        return re.findall(r"at difficulty ([-\d.]*\d)", self.told())

    @property
    def winners(self):
        """The winner in a list, which is empty while the battle is open."""
        return [ended.winner for ended in self.facts(outcomes.BattleEnded)]


def side(units, *plan, **keys):
    return {"units": units, "plan": list(plan)} | {k.replace("_", "-"): v for k, v in keys.items()}


def armies(table, kingdom):
    """Each army's place and units, by its name."""
    return {army.name: (army.at, roster(army.stacks)) for army in table[kingdom].all(Army)}


def told(judged, viewer="gm"):
    return " ".join(getattr(e.fact, "text", "") for e in visible(judged.events, viewer)).strip()
