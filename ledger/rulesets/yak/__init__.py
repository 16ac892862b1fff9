"""You are King III: battles in which each side rolls a die as large as its strength."""

from ledger.core.contract import Battles, Ruleset, packaged
from ledger.rulesets.yak import battle
from ledger.rulesets.yak.calculators import CALCULATORS
from ledger.rulesets.yak.rules import RULES
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units import Army, Ground

RULESET = Ruleset(
    id="yak",
    title="You are King III battles",
    revision=1,
    rules=RULES,
    tables=Tables,
    default_tables=packaged(__name__, "tables.toml"),
    holdings=(Ground, Army),
    calculators=CALCULATORS,
    battles=Battles(
        ground=battle.GroundPlan,
        side=battle.SidePlan,
        objections=battle.objections,
        muster=battle.muster,
        advance=battle.advance,
    ),
)
