"""Freeform: the set-up file is the rulebook, alone or as house rules over another ruleset."""

from typing import Any

from ledger.core.rulebook.contract import HouseRules, Layer, Realm, Ruleset, packaged
from ledger.rulesets.freeform import assumptions, atlas, decrees, founding, sheet, turn
from ledger.rulesets.freeform.book import book_of
from ledger.rulesets.freeform.bot import bot
from ledger.rulesets.freeform.changes import CHANGES
from ledger.rulesets.freeform.orders import Undertaking
from ledger.rulesets.freeform.rules import RULES
from ledger.rulesets.freeform.tables import SECTIONS, Tables
from ledger.rulesets.freeform.wording import HouseOrder

_EITHER_WAY: dict[str, Any] = {
    "secret_set_up": True,  # a kingdom's start on a hidden track
    "found": founding.found,
    "join": founding.join,
    "words": decrees.words,
    "phases": turn.PHASES,
    "closing": turn.CLOSING,
    "decree": decrees.apply,
    "tracks": sheet.tracks,
    "figures": sheet.figures,
    "assumptions": assumptions.of,
    "bot": bot,
    "house": HouseRules(
        deed=HouseOrder,
        orders=lambda scope: [order.form for order in book_of(scope).orders.values()],
        rules=lambda scope: book_of(scope).rules,
        amended=founding.amended,
    ),
}

RULESET = Ruleset(
    id="freeform",
    title="Rules of your own",
    revision=1,
    changes=CHANGES,
    rules=RULES,
    tables=Tables,
    default_tables=packaged(__name__, "tables.toml"),
    holdings=(Undertaking, atlas.Place),
    sections=SECTIONS,
    realm=Realm(
        world=founding.WorldKeys,
        kingdom=founding.KingdomKeys,
        template=founding.TEMPLATE,
        decrees=(decrees.ROLL_ON, decrees.GRANT),
        release=atlas.release,
        chart=atlas.chart,
        date=turn.date,
        sample=founding.sample,
        land=atlas.LAND,
        theatre=atlas.THEATRE,
        **_EITHER_WAY,
    ),
    guest=Layer(
        kingdom=founding.GuestKeys,
        template=packaged(__name__, "house-rules.toml"),
        decrees=(decrees.ROLL_ON,),
        **_EITHER_WAY,
    ),
)
