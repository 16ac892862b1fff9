"""SENMIR: kingdoms of six attributes, with settlements, upkeep, trade and land."""

from ledger.core.rulebook.contract import Realm, Ruleset, packaged
from ledger.rulesets.senmir import (
    assumptions,
    borders,
    bot,
    chart,
    creation,
    decrees,
    holdings,
    orders,
    sheet,
    sight,
    survey,
    tracks,
    turn,
)
from ledger.rulesets.senmir.calculators import CALCULATORS
from ledger.rulesets.senmir.changes import CHANGES
from ledger.rulesets.senmir.rules import RULES
from ledger.rulesets.senmir.tables import Tables

RULESET = Ruleset(
    id="senmir",
    title="SENMIR kingdom rules",
    revision=1,
    changes=CHANGES,
    rules=RULES,
    tables=Tables,
    default_tables=packaged(__name__, "tables.toml"),
    holdings=holdings.KINDS,
    calculators=CALCULATORS,
    realm=Realm(
        world=creation.WorldSetUp,
        kingdom=creation.KingdomSetUp,
        template=packaged(__name__, "template.toml"),
        found=creation.found,
        survey=survey.keys,
        join=creation.join,
        release=borders.release,
        orders=orders.ORDERS,
        decrees=orders.DECREES,
        words=orders.words,
        phases=turn.PHASES,
        closing=(sight.look_around,),
        decree=decrees.apply,
        tracks=tracks.all_tracks,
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
