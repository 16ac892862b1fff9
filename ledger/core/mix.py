"""The rulesets of one campaign, taken together."""

from collections.abc import Sequence
from typing import Any

from ledger.core import orders
from ledger.core.codec import Damaged, plain, typed
from ledger.core.contract import Ruleset
from ledger.core.documents import Document
from ledger.core.errors import Refused
from ledger.core.game import Held, Holding
from ledger.core.names import listed
from ledger.core.record import Revisions, Tables
from ledger.core.rules import CORE, Rule
from ledger.core.shapes import fit

# Like a ruleset's revision, for the judging that the core does itself.
CORE_REVISION = 1


class Mix:
    def __init__(self, rulesets: Sequence[Ruleset]) -> None:
        self.rulesets = {ruleset.id: ruleset for ruleset in rulesets}
        if not rulesets:
            raise Refused("name at least one ruleset")
        for part in ("realm", "battles"):
            rivals = [id_ for id_, ruleset in self.rulesets.items() if getattr(ruleset, part)]
            if len(rivals) > 1:
                raise Refused(f"{listed(rivals)} cannot be mixed: each has its own {part}")
        self.realm = next((ruleset.realm for ruleset in rulesets if ruleset.realm), None)
        self.battles = next((ruleset.battles for ruleset in rulesets if ruleset.battles), None)
        own_orders, decrees = (self.realm.orders, self.realm.decrees) if self.realm else ((), ())
        self.orders = {form.kind.verb: form for form in (*own_orders, *orders.FORMS)}
        self.decrees = {form.kind.verb: form for form in decrees}
        self.rules: dict[str, Rule] = {}
        self.holdings: dict[str, type[Holding]] = {}
        for ruleset in rulesets:
            self.rules |= ruleset.rules
            self.holdings |= {kind.kind: kind for kind in ruleset.holdings}
        self.rules |= CORE
        self.holdings[orders.StandingOrder.kind] = orders.StandingOrder

    @property
    def revisions(self) -> Revisions:
        return {"core": CORE_REVISION} | {id_: s.revision for id_, s in self.rulesets.items()}

    def rule(self, id_: str) -> Rule:
        return self.rules.get(id_) or Rule(id_, "This release no longer has this rule.")

    def holding(self, held: Held) -> Holding:
        if held.kind not in self.holdings:
            raise Damaged(f"these rules have no holding of the kind {held.kind!r}")
        return typed(held.fields, self.holdings[held.kind])

    def date(self, turn: int) -> str:
        return self.realm.date(turn) if self.realm and turn else ""

    def default_tables(self) -> Tables:
        return {id_: Document(s.default_tables, id_).data for id_, s in self.rulesets.items()}

    def checked_tables(self, ruleset: str, tables: dict[str, Any]) -> dict[str, Any]:
        """One ruleset's tables in the form that is stored, if they make sense to it."""
        checked: dict[str, Any] = plain(fit(tables, self.rulesets[ruleset].tables))
        return checked
