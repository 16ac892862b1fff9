"""Supply lines, and starving without one."""

from fractions import Fraction

from msgspec.structs import replace

from ledger.core.base.amounts import exact
from ledger.core.maps import paths
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak import difficulty, rules
from ledger.rulesets.yak.campaign.forces import Army, Calendar, leader
from ledger.rulesets.yak.campaign.forts import walls_of
from ledger.rulesets.yak.campaign.roster import harm, roll_logistics, store
from ledger.rulesets.yak.campaign.theatre import armies, enemies, strongholds, theatre, ways
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units import headcount


def feed(clerk: Clerk) -> None:
    """Every line is judged before anyone starves."""
    for kingdom, army, cause in [(k, army, _cut(clerk, k, army)) for k, army in armies(clerk)]:
        with clerk.because(within=kingdom.keepers):
            if cause and army.supply is None:
                take_stock(clerk, kingdom, army, cause)
            elif cause and army.supply is not None:
                _go_without(clerk, kingdom, army, army.supply)
            elif army.supply is not None:
                text = f"Supplies reach {army.name} again."
                store(clerk, kingdom, replace(army, supply=None), rules.SUPPLY, text)


def _cut(scope: Scope, kingdom: Kingdom, army: Army) -> str:
    """What has become of an army's supply line, if anything."""
    if army.cut_off:
        return "cut"
    if not (foes := [foe for _, foe in enemies(scope, kingdom)]):
        return ""
    held = {foe.at for foe in foes}
    depots = {at for at, town in strongholds(scope).items() if town.owner == kingdom.id}
    if army.at in depots:
        return "cut by the siege" if army.at in held else ""
    if army.at in held and walls_of(scope, kingdom, army.at):
        return "cut by the siege"
    near = {army.at, *(at for at, _ in theatre(scope).ways(scope, army.at))}
    tasks = (foe.task for foe in foes if foe.task and foe.at in near)
    if any(task.kind == "raid" and task.realm == kingdom.id for task in tasks):
        return "raided"

    def reaches_home(barred: set[str]) -> bool:
        def onward(at: str) -> list[tuple[str, Fraction]]:
            return [way for way in ways(scope, kingdom, at) if way[0] not in barred]

        return any(route.places[-1] in depots for route in paths.routes(army.at, onward))

    return "blocked" if not reaches_home(held) and reaches_home(set()) else ""


def take_stock(clerk: Clerk, kingdom: Kingdom, army: Army, cause: str) -> None:
    tables = clerk.tables(Tables)
    terms = difficulty.supply(tables, army.stacks, leader(kingdom, army, "march"))
    roll = roll_logistics(clerk, kingdom, army, "supply", rules.LOGISTICS_DIE, terms)
    laden = min(army.ships, headcount(army.stacks))
    days = difficulty.days_of_supply(tables, roll, army.ships, laden)
    lasts = f"It can last {exact(days.amount)} days ({days.label})."
    text = f"The supply line of {army.name} is {cause}. {lasts}"
    store(clerk, kingdom, replace(army, supply=days.amount), rules.SUPPLY, text)


def _go_without(clerk: Clerk, kingdom: Kingdom, army: Army, before: Fraction) -> None:
    after = before - clerk.game.world.one(Calendar).days
    weeks = max(0, -after // difficulty.WEEK) - max(0, -before // difficulty.WEEK)
    army = replace(army, supply=after)
    if damage := weeks * clerk.tables(Tables).logistics.starvation:
        harm(clerk, kingdom, army, damage, rules.STARVATION, "hunger")
    else:
        store(clerk, kingdom, army, rules.SUPPLY, f"{army.name} lives on its stores.")
