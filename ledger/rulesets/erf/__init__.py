"""Erf: sides that design their units, pop them in cities, and fight on hexes with 24 magics."""

from ledger.core.rulebook.contract import Battles, Land, Realm, Ruleset, packaged
from ledger.rulesets.erf import (
    assumptions,
    bot,
    cities,
    creation,
    decrees,
    holdings,
    sheet,
    tracks,
    turn,
    words,
)
from ledger.rulesets.erf.calculators import CALCULATORS
from ledger.rulesets.erf.changes import CHANGES
from ledger.rulesets.erf.orders import ORDERS
from ledger.rulesets.erf.rules import RULES
from ledger.rulesets.erf.tables import Tables
from ledger.rulesets.erf.war import attacks, blows, staging
from ledger.rulesets.erf.war.fighters import Fighter, Truth

RULESET = Ruleset(
    id="erf",
    title="Erf: units, cities and magic",
    revision=1,
    changes=CHANGES,
    rules=RULES,
    tables=Tables,
    default_tables=packaged(__name__, "tables.toml"),
    holdings=(*holdings.KINDS, Fighter, Truth),
    calculators=CALCULATORS,
    realm=Realm(
        world=creation.WorldKeys,
        kingdom=creation.SideKeys,
        template=packaged(__name__, "template.toml"),
        fogged=True,
        found=creation.found,
        survey=creation.survey,
        join=creation.join,
        release=creation.release,
        orders=ORDERS,
        decrees=decrees.DECREES,
        decree=decrees.apply,
        words=words.words,
        phases=(turn.take_turns,),
        closing=(turn.close,),
        tracks=tracks.all_tracks,
        figures=sheet.figures,
        line=sheet.line,
        invariants=sheet.invariants,
        assumptions=assumptions.of,
        chart=sheet.chart,
        date=turn.date,
        bot=bot.play,
        sample=bot.sample,
        land=Land(words.cities, cities.cede),
    ),
    battles=Battles(
        ground=staging.GroundKeys,
        side=staging.SideKeys,
        objections=staging.objections,
        muster=staging.muster,
        advance=blows.advance,
        headcount=blows.headcount,
        aftermath=attacks.aftermath,
        exact=blows.chances,
        longest=10_000,  # a round is one blow
        by_round=False,  # a side's next order depends on how its last battle went
    ),
)
