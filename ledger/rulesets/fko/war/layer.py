"""War and magic, as the core sees them."""

from collections.abc import Callable, Iterator
from typing import Any

from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.contract import Battles, Figure, Layer, packaged
from ledger.core.rulebook.grammar import Deed, Vocabulary
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko.magic.holdings import Spell
from ledger.rulesets.fko.tables import Tables
from ledger.rulesets.fko.war import (
    assumptions,
    bot,
    court,
    creation,
    decrees,
    encounters,
    holdings,
    kings,
    marching,
    orders,
    recruiting,
    rules,
    scouting,
    sieges,
    staging,
    upkeep,
    words,
)
from ledger.rulesets.fko.war.battle import chart, rounds
from ledger.rulesets.fko.war.battle import holdings as battle_holdings
from ledger.rulesets.fko.war.battle import orders as battle_orders
from ledger.rulesets.fko.war.holdings import Army, Cohort, Errand

KINDS = (*holdings.KINDS, Spell, *battle_holdings.KINDS)
SECTIONS = ("ships", "engines", "specials")

_JUDGES: dict[type[Deed], Callable[[Clerk, Kingdom, Any], None]] = {
    orders.DrawUp: recruiting.design,
    orders.Recruit: recruiting.recruit,
    orders.Train: recruiting.train,
    orders.Devise: recruiting.devise,
    orders.Transfer: recruiting.transfer,
    orders.Merge: recruiting.merge,
    orders.Disband: recruiting.disband,
    orders.March: marching.order_march,
    orders.Halt: marching.halt,
    orders.Land: marching.land,
    orders.SetPlan: marching.set_plan,
    orders.Raze: sieges.raze,
    orders.Batter: sieges.batter,
    orders.Improve: court.improve,
    orders.Learn: court.learn,
    orders.Mount: court.mount,
    orders.Follow: court.follow,
    orders.JoinArmy: court.join,
    orders.GoHome: court.go_home,
    orders.Crown: court.crown,
    orders.Appoint: court.appoint,
    orders.Dismiss: court.dismiss,
    orders.ReturnBody: court.return_body,
}


def take_orders(clerk: Clerk, kingdom: Kingdom) -> None:
    """In the order in which they were written, so that each can build on the one before."""
    for given in clerk.given(Deed, kingdom):
        if judge := _JUDGES.get(type(given.deed)):
            with clerk.carrying_out(given):
                judge(clerk, kingdom, given.deed)


def _words(scope: Scope, kingdom: Kingdom | None) -> Vocabulary:
    return {**words.words(scope, kingdom), **decrees.words(scope)}


def _figures(scope: Scope, kingdom: Kingdom) -> list[Figure]:
    tables, figures = scope.tables(Tables), []
    if wages := upkeep.wages(scope, kingdom):
        figures.append(Figure("army-upkeep", rules.PAY, wages))
    if king := kings.ruler(kingdom):
        figures.append(Figure("king-points", rules.KING, kings.points(tables, king)))
        figures.append(Figure("leadership", rules.LEADERSHIP, kings.leadership(tables, king)))
    return figures


def _invariants(scope: Scope) -> Iterator[str]:
    table = scope.tables(Tables).morale
    for kingdom in scope.realms:
        own = kingdom.all(Army)
        if sum(army.king for army in own) > (kings.ruler(kingdom) is not None):
            yield f"{kingdom.name}'s armies have more kings than it does"
        generals = [army.general for army in own if army.general]
        if len(generals) > len({cohort.name for cohort in kingdom.all(Cohort)} & set(generals)):
            yield f"{kingdom.name} has a general who is no cohort, or who leads two armies"
        for errand in kingdom.all(Errand):
            if all(army.name != errand.army for army in own):
                yield f"{kingdom.name} has orders for {errand.army}, which is no army"
        for army in own:
            if not (army.units or army.king) or any(unit.count < 1 for unit in army.units):
                yield f"{kingdom.name}'s {army.name} is empty, or has an empty unit"
            if not table.least <= army.morale <= table.most:
                yield f"{kingdom.name}'s {army.name} has morale {army.morale}"


WAR = Layer(
    kingdom=creation.KingdomSetUp,
    template=packaged(__package__, "template.toml"),
    found=creation.found,
    join=creation.join,
    release=creation.release,
    orders=orders.FORMS,
    decrees=decrees.FORMS,
    words=_words,
    decree=decrees.decree,
    readers=decrees.readers,
    figures=_figures,
    invariants=_invariants,
    assumptions=assumptions.of,
    chart=scouting.chart,
    bot=bot.campaign,
)

BATTLES = Battles(
    ground=staging.StagedGround,
    side=staging.StagedSide,
    objections=staging.objections,
    muster=staging.muster,
    advance=rounds.advance,
    headcount=rounds.headcount,
    orders=battle_orders.FORMS,
    words=battle_orders.words,
    heed=battle_orders.heed,
    aftermath=encounters.aftermath,
    longest=200,
    toil=4,
    minutiae=rules.MINUTIAE,
    chart=chart.chart,
    bot=bot.battle,
)
