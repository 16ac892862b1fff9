"""SENMIR: kingdoms of six attributes, with settlements, upkeep, trade and land."""

from ledger.core.rulebook.contract import Realm, Ruleset, packaged
from ledger.rulesets.senmir import bot, holdings, orders, turn
from ledger.rulesets.senmir.attributes import tracks
from ledger.rulesets.senmir.changes import CHANGES
from ledger.rulesets.senmir.gm import assumptions
from ledger.rulesets.senmir.gm.calculators import CALCULATORS
from ledger.rulesets.senmir.land import sight, theatre, transfers
from ledger.rulesets.senmir.rules import RULES
from ledger.rulesets.senmir.setup import drawings, founding, keys
from ledger.rulesets.senmir.sheet import chart, figures, invariants
from ledger.rulesets.senmir.tables import Tables
from ledger.rulesets.senmir.words import vocabulary

REALM = Realm(
    world=keys.WorldSetUp,
    kingdom=keys.KingdomSetUp,
    template=packaged(__name__, "template.toml"),
    found=founding.found,
    survey=drawings.survey,
    join=founding.join,
    release=transfers.release,
    orders=orders.ORDERS,
    decrees=orders.DECREES,
    words=vocabulary.words,
    phases=turn.PHASES,
    closing=turn.CLOSING,
    decree=sight.decree_and_look_around,
    tracks=tracks.all_tracks,
    figures=figures.of,
    date=turn.date,
    invariants=invariants.broken,
    assumptions=assumptions.of,
    chart=chart.draw,
    bot=bot.play,
    sample=bot.sample,
    land=transfers.LAND,
    theatre=theatre.THEATRE,
)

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
    realm=REALM,
)
