"""You are King III: battles in which each side rolls a die as large as its strength."""

from ledger.core.rulebook.contract import Battles, Ruleset, packaged
from ledger.rulesets.yak import battle, command, holdings, manoeuvres, muster, solver
from ledger.rulesets.yak.calculators import CALCULATORS
from ledger.rulesets.yak.campaign import forces, guest, realm, war
from ledger.rulesets.yak.changes import CHANGES
from ledger.rulesets.yak.rules import RULES
from ledger.rulesets.yak.tables import Tables

RULESET = Ruleset(
    id="yak",
    title="You are King III battles",
    revision=1,
    changes=CHANGES,
    rules=RULES,
    tables=Tables,
    default_tables=packaged(__name__, "tables.toml"),
    holdings=(*holdings.KINDS, *forces.KINDS, realm.Place),
    calculators=CALCULATORS,
    realm=realm.REALM,
    guest=guest.GUEST,
    battles=Battles(
        ground=muster.GroundKeys,
        side=muster.SideKeys,
        objections=muster.objections,
        secret=muster.is_secret,
        muster=muster.muster,
        advance=battle.advance,
        headcount=battle.headcount,
        orders=manoeuvres.FORMS,
        words=manoeuvres.words,
        heed=command.heed,
        aftermath=war.aftermath,
        patience=30,
        oddsmaker=solver.Oddsmaker,
        bot=command.bot,
    ),
)
