"""Kingdoms, with a world of regions in place of hexes, Omens, and time that passes in skips."""

from ledger.core.rulebook.contract import Realm, Ruleset, packaged
from ledger.rulesets.kingdoms import (
    assumptions,
    borders,
    bot,
    chart,
    creation,
    decrees,
    estates,
    foresight,
    holdings,
    orders,
    rulings,
    sheet,
    turn,
    words,
)
from ledger.rulesets.kingdoms.calculators import CALCULATORS
from ledger.rulesets.kingdoms.changes import CHANGES
from ledger.rulesets.kingdoms.rules import RULES
from ledger.rulesets.kingdoms.tables import Tables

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
    realm=Realm(
        world=creation.WorldSetUp,
        kingdom=creation.KingdomSetUp,
        template=packaged(__name__, "template.toml"),
        found=creation.found,
        join=creation.join,
        release=borders.release,
        orders=orders.ORDERS,
        decrees=decrees.DECREES,
        words=words.words,
        foresee=foresight.foresee,
        opening=turn.OPENING,
        phases=turn.PHASES,
        closing=turn.CLOSING,
        decree=rulings.apply,
        readers=rulings.readers,
        tracks=lambda _: (estates.POWER,),
        figures=sheet.figures,
        date=turn.date,
        invariants=sheet.invariants,
        assumptions=assumptions.of,
        chart=chart.draw,
        bot=bot.play,
        sample=bot.sample,
        land=borders.LAND,
        theatre=borders.THEATRE,
    ),
)
