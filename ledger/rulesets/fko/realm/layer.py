"""The realm, as the core sees it."""

from ledger.core import slots
from ledger.core.contract import Realm, packaged
from ledger.core.grammar import Slot
from ledger.core.scope import Scope
from ledger.rulesets.fko.realm import creation, tracks
from ledger.rulesets.fko.realm.atlas import map_of

MONTHS_A_YEAR = 12
SECTIONS = ("races", "seeds", "events", "exotics")
CALCULATORS = ()


def _date(_: Scope, turn: int) -> str:
    years, months = divmod(turn - 1, MONTHS_A_YEAR)
    return f"year {years + 1}, month {months + 1}"


REALM = Realm(
    world=creation.WorldSetUp,
    kingdom=creation.KingdomSetUp,
    template=packaged(__package__, "template.toml"),
    found=creation.found,
    join=creation.join,
    words=lambda scope, _: {"square": Slot(map_of(scope).grid.square), "name": slots.NEW_NAME},
    tracks=tracks.all_tracks,
    date=_date,
)
