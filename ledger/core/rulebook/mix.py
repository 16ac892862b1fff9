"""The rulesets of one campaign, taken together."""

from collections.abc import Sequence
from copy import copy
from typing import Any, Literal

from ledger.core.base.errors import Problems, Refused
from ledger.core.base.names import listed
from ledger.core.base.shapes import Shape, fit
from ledger.core.events.codec import Damaged, plain
from ledger.core.events.record import Revisions, Tables
from ledger.core.rulebook import orders
from ledger.core.rulebook.changes import Changes, Fix, NewHouseRule
from ledger.core.rulebook.contract import Layer, Realm, Ruleset
from ledger.core.state.game import Held, Holding
from ledger.core.state.tables import value_at


class _CoreOptions(Shape, frozen=True):
    battles: Literal["at-once", "by-round"]


class CoreTables(Shape, frozen=True):
    options: _CoreOptions


class Mix:
    def __init__(self, rulesets: Sequence[Ruleset], common: Ruleset) -> None:
        self.rulesets = {ruleset.id: ruleset for ruleset in rulesets}
        self.parts = self.rulesets | {common.id: common}
        lead, guests = _lead_and_guests(list(self.rulesets.values()))
        self.realm: Realm | None = lead.realm if lead else None
        self.battles = next((ruleset.battles for ruleset in rulesets if ruleset.battles), None)
        own = [layer for layer in (self.realm, *(each.guest for each in guests)) if layer]
        self.layers: list[Layer] = [layer for layer in (*own, common.guest) if layer]
        self.battle_orders = self.battles.orders if self.battles else ()
        forms = [form for layer in self.layers for form in layer.orders]
        self.orders = {
            form.kind.verb: form for form in (*forms, *self.battle_orders, *orders.FORMS)
        }
        self.decrees = {form.kind.verb: form for layer in self.layers for form in layer.decrees}
        self.deeds = {verb: form.kind for verb, form in (self.orders | self.decrees).items()}
        self.deeds |= {each.house.deed.verb: each.house.deed for each in own if each.house}
        self.rules = {id_: rule for part in self.parts.values() for id_, rule in part.rules.items()}
        self.holdings = {kind.kind: kind for part in self.parts.values() for kind in part.holdings}
        self.changes: list[Changes] = [p.changes for p in self.parts.values() if p.changes]
        self.latest: Revisions = {id_: part.revision for id_, part in self.parts.items()}
        self.revisions = self.latest  # those that it judges by

    def under(self, recorded: Revisions) -> "Mix":
        """The rules of these revisions or, for one that this code cannot judge, its latest."""
        then = copy(self)
        then.revisions = dict(self.latest)
        for id_, part in self.parts.items():
            if part.changes and part.changes.since <= recorded.get(id_, -1) <= part.revision:
                then.revisions[id_] = recorded[id_]
        return then

    def has(self, fix: Fix) -> bool:
        return self.revisions[fix.ruleset] >= fix.revision

    def house_rules_lacking(self, tables: Tables) -> list[NewHouseRule]:
        """Those that are newer than a campaign's tables, and that no ruling has set."""
        rules = (rule for changes in self.changes for rule in changes.house_rules)
        return [rule for rule in rules if value_at(tables, rule.path) is None]

    def between_rounds(self, verb: str) -> bool:
        """Whether an order can be given in the later steps of a turn."""
        return any(form.kind.verb == verb for form in (*self.battle_orders, *orders.FORMS))

    def holding(self, held: Held) -> Holding:
        if held.kind not in self.holdings:
            raise Damaged(f"these rules have no holding of the kind {held.kind!r}")
        return held.read(self.holdings[held.kind])

    def default_tables(self) -> Tables:
        from ledger.core.documents.toml import Document

        return {id_: Document(part.default_tables, id_).data for id_, part in self.parts.items()}

    def default_value(self, path: Sequence[str]) -> Any:
        """What a new campaign would store at a path of its tables."""
        return value_at(self.checked_tables(path[0], self.default_tables()[path[0]]), path[1:])

    def checked_tables(self, ruleset: str, tables: dict[str, Any]) -> dict[str, Any]:
        """One ruleset's tables in the form that is stored, if they make sense to it."""
        fitted = fit(tables, self.parts[ruleset].tables)
        if isinstance(fitted, CoreTables) and fitted.options.battles == "by-round":
            self._check_by_round()
        checked: dict[str, Any] = plain(fitted)
        return checked

    @property
    def allows_by_round(self) -> bool:
        return not self.battles or self.battles.by_round

    def _check_by_round(self) -> None:
        problems = Problems()
        if not self.allows_by_round:
            [id_] = (id_ for id_, ruleset in self.rulesets.items() if ruleset.battles)
            reason = f'{id_} fights each battle at once, so `battles` cannot be "by-round"'
            problems.add(f'{reason}: leave it "at-once"', "options", "battles")
        problems.refuse("the options cannot be used:")


def _lead_and_guests(rulesets: Sequence[Ruleset]) -> tuple[Ruleset | None, list[Ruleset]]:
    """The realm goes to the ruleset that cannot do without it, or else to the first with one."""
    if not rulesets:
        raise Refused("name at least one ruleset")
    whole = [ruleset for ruleset in rulesets if ruleset.realm and not ruleset.guest]
    fighting = [ruleset for ruleset in rulesets if ruleset.battles]
    for part, rivals in (("realm", whole), ("battles", fighting)):
        if len(rivals) > 1:
            ids = listed(ruleset.id for ruleset in rivals)
            raise Refused(f"{ids} cannot be mixed: each has its own {part}")
    lead = next((ruleset for ruleset in (*whole, *rulesets) if ruleset.realm), None)
    return lead, [ruleset for ruleset in rulesets if ruleset is not lead]
