"""You are King III: battles in which each side rolls a die as large as its strength."""

from ledger.core.contract import Battles, Ruleset, packaged
from ledger.rulesets.yak import battle, muster
from ledger.rulesets.yak.calculators import CALCULATORS
from ledger.rulesets.yak.holdings import Army, Fort, Ground, Plan
from ledger.rulesets.yak.rules import RULES
from ledger.rulesets.yak.tables import Tables

RULESET = Ruleset(
    id="yak",
    title="You are King III battles",
    revision=1,
    rules=RULES,
    tables=Tables,
    default_tables=packaged(__name__, "tables.toml"),
    holdings=(Ground, Army, Plan, Fort),
    calculators=CALCULATORS,
    battles=Battles(
        ground=muster.GroundKeys,
        side=muster.SideKeys,
        objections=muster.objections,
        muster=muster.muster,
        advance=battle.advance,
        headcount=battle.headcount,
    ),
)
