"""The realm, as the core sees it."""

from collections.abc import Sequence

from ledger.core.rulebook import slots
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.contract import Land, Realm, packaged
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko.realm import (
    assumptions,
    bot,
    calculators,
    chart,
    creation,
    decrees,
    land,
    orders,
    rules,
    seeds,
    sheet,
    sight,
    tracks,
    words,
    worlds,
)
from ledger.rulesets.fko.realm.atlas import map_of
from ledger.rulesets.fko.realm.holdings import Settler, domain_of

MONTHS_A_YEAR = 12
SECTIONS = ("races", "seeds", "events", "exotics", "achievements")
CALCULATORS = calculators.CALCULATORS


def _date(_: Scope, turn: int) -> str:
    years, months = divmod(turn - 1, MONTHS_A_YEAR)
    return f"year {years + 1}, month {months + 1}"


def _cede(clerk: Clerk, giver: Kingdom, taker: Kingdom, squares: Sequence[str]) -> None:
    land.transfer(clerk, giver, taker, squares, rules.TRANSFER)
    sight.look_around(clerk)


def _release(clerk: Clerk, kingdom: Kingdom, heir: Kingdom | None) -> None:
    seeds.bequeath(clerk, kingdom, heir)
    for settler in kingdom.all(Settler):
        clerk.remove(kingdom, settler, rules.TRANSFER, f"The {settler.name} settlers scatter.")
    land.transfer(clerk, kingdom, heir, domain_of(kingdom).squares, rules.TRANSFER)
    sight.look_around(clerk)


REALM = Realm(
    world=creation.WorldSetUp,
    kingdom=creation.KingdomSetUp,
    template=packaged(__package__, "template.toml"),
    found=creation.found,
    join=creation.join,
    release=_release,
    orders=orders.ORDERS,
    decrees=decrees.DECREES,
    words=words.vocabulary,
    decree=decrees.apply,
    readers=decrees.readers,
    tracks=tracks.all_tracks,
    figures=sheet.figures,
    invariants=sheet.invariants,
    assumptions=assumptions.of,
    chart=chart.draw,
    bot=bot.play,
    date=_date,
    sample=bot.sample,
    survey=worlds.survey,
    fogged=True,
    land=Land(lambda scope, _: slots.squares(map_of(scope).grid), _cede),
)
