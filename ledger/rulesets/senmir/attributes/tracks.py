"""The numbers on a senmir sheet."""

from collections.abc import Callable

from ledger.core.base.names import title
from ledger.core.rulebook.figures import Figure
from ledger.core.rulebook.scope import Cap, Scope, Track
from ledger.rulesets.senmir import rules
from ledger.rulesets.senmir.attributes import formulas
from ledger.rulesets.senmir.tables import ATTRIBUTES, Tables


def _cap(formula: Callable[[Tables, formulas.Values], Figure]) -> Cap:
    return Cap(lambda scope, kingdom: formula(scope.tables(Tables), kingdom.tracks), rules.CLAMP)


WEALTH = Track("wealth", "Wealth", tradable=True)
SIZE = Track("size", "Size", whole=True, follows="it counts squares, so use a `grant` ruling")
TROOPS = Track("troops", "Troops", whole=True, cap=_cap(formulas.max_troops))
PRESTIGE = Track("prestige", "Prestige", floor=None, cap=_cap(formulas.max_prestige))
PIETY = Track("piety", "Piety", floor=None, cap=_cap(formulas.max_piety))
CRIME = Track("crime", "Crime", cap=_cap(formulas.max_crime))
UNREST = Track("unrest", "Unrest", cap=_cap(formulas.max_unrest))
ATTRIBUTE = {name: Track(name, title(name), whole=True) for name in ATTRIBUTES}


def goods(scope: Scope, good: str) -> Track:
    name = scope.tables(Tables).goods[good]
    return Track(good, name, whole=True, hidden_until_used=True, tradable=True)


def all_tracks(scope: Scope) -> list[Track]:
    assets = (goods(scope, good) for good in scope.tables(Tables).goods)
    return [WEALTH, SIZE, TROOPS, PRESTIGE, PIETY, CRIME, UNREST, *ATTRIBUTE.values(), *assets]
