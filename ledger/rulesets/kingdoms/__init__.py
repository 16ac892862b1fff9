"""Kingdoms, with a world of regions in place of hexes, Omens, and time that passes in skips."""

from ledger.core.rulebook.contract import Realm, Ruleset, packaged
from ledger.rulesets.kingdoms import bot, holdings, orders, turn
from ledger.rulesets.kingdoms.changes import CHANGES
from ledger.rulesets.kingdoms.gm import assumptions, decrees
from ledger.rulesets.kingdoms.gm.calculators import CALCULATORS
from ledger.rulesets.kingdoms.land import transfers
from ledger.rulesets.kingdoms.land.power import POWER
from ledger.rulesets.kingdoms.rules import RULES
from ledger.rulesets.kingdoms.setup import founding, keys, retiring
from ledger.rulesets.kingdoms.sheet import chart, figures, invariants
from ledger.rulesets.kingdoms.tables import Tables
from ledger.rulesets.kingdoms.time import spans
from ledger.rulesets.kingdoms.war import theatre
from ledger.rulesets.kingdoms.words import vocabulary

REALM = Realm(
    world=keys.WorldSetUp,
    kingdom=keys.KingdomSetUp,
    template=packaged(__name__, "template.toml"),
    found=founding.found,
    join=founding.join,
    release=retiring.release,
    orders=orders.ORDERS,
    decrees=orders.DECREES,
    words=vocabulary.words,
    foresee=vocabulary.foresee,
    opening=turn.OPENING,
    phases=turn.PHASES,
    closing=turn.CLOSING,
    decree=decrees.carry_out,
    readers=decrees.readers,
    tracks=lambda _: (POWER,),
    figures=figures.of,
    date=spans.date,
    invariants=invariants.broken,
    assumptions=assumptions.of,
    chart=chart.draw,
    bot=bot.play,
    sample=bot.sample,
    land=transfers.LAND,
    theatre=theatre.THEATRE,
)

RULESET = Ruleset(
    id="kingdoms",
    title="Alternative mechanics for the Kingdoms RPG",
    revision=1,
    changes=CHANGES,
    rules=RULES,
    tables=Tables,
    default_tables=packaged(__name__, "tables.toml"),
    holdings=holdings.KINDS,
    calculators=CALCULATORS,
    sections=("prices", "lists"),
    realm=REALM,
)
