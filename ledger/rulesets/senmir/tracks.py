"""The numbers on a senmir sheet, and paying from them."""

from collections.abc import Callable

from ledger.core.base.amounts import Term, total
from ledger.core.base.names import title
from ledger.core.base.rules import Rule
from ledger.core.kit.means import require
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.contract import Cap, Figure, Track
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir import formulas, rules
from ledger.rulesets.senmir.tables import ATTRIBUTES, Tables


def _cap(formula: Callable[[Tables, formulas.Values], Figure]) -> Cap:
    return Cap(lambda scope, kingdom: formula(scope.tables(Tables), kingdom.tracks), rules.CLAMP)


WEALTH = Track("wealth", "Wealth", tradable=True)
SIZE = Track("size", "Size", whole=True, follows="it counts squares, so use `rule grant`")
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


def pay(clerk: Clerk, kingdom: Kingdom, rule: Rule, text: str, *price: Term) -> None:
    require(kingdom, WEALTH, total(price), rule)
    clerk.post(kingdom, WEALTH, rule, text, *(Term(part.label, -part.amount) for part in price))
