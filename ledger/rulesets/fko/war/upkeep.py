"""What a month does to armies: their pay, and their morale."""

from fractions import Fraction
from math import ceil, floor

from msgspec.structs import replace

from ledger.core.base.amounts import Term, exact, term, thousandths, total
from ledger.core.base.names import counted
from ledger.core.kit.wars import war_between
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.questions import YES, YES_OR_NO
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko.modifiers import Modifiers
from ledger.rulesets.fko.realm import tracks, travel
from ledger.rulesets.fko.realm.atlas import Atlas
from ledger.rulesets.fko.realm.holdings import Square, domain_of
from ledger.rulesets.fko.tables import Tables
from ledger.rulesets.fko.war import armies, kings, marching, rules
from ledger.rulesets.fko.war.holdings import Army, Arrears
from ledger.rulesets.fko.war.profiles import roll_call


def soldiers(kingdom: Kingdom) -> int:
    """Wizards and crews count."""
    return sum(army.people for army in kingdom.all(Army))


def wages(scope: Scope, kingdom: Kingdom) -> tuple[Term, ...]:
    arrears = kingdom.get(Arrears, "arrears")
    paid = max(soldiers(kingdom) - (arrears.soldiers if arrears else 0), 0)
    due = thousandths(Fraction(paid, scope.tables(Tables).campaigning.soldiers_per_wealth))
    return (term(counted(paid, "soldier"), due),) if paid else ()


def pay(clerk: Clerk, kingdom: Kingdom) -> None:
    if arrears := kingdom.get(Arrears, "arrears"):
        with clerk.because(kingdom.origin(arrears)):
            _desert(clerk, kingdom, arrears)
    due = wages(clerk, kingdom)
    short = max(total(due) - kingdom[tracks.WEALTH.id], Fraction(0))
    terms = (*(Term(part.label, -part.amount) for part in due), Term("unpaid", short))
    clerk.post(kingdom, tracks.WEALTH, rules.PAY, "Army upkeep", *terms)
    if short:
        unpaid = ceil(short * clerk.tables(Tables).campaigning.soldiers_per_wealth)
        arrears = Arrears(min(unpaid, soldiers(kingdom)))
        clerk.add(kingdom, arrears, rules.UNPAID, f"{arrears} next turn.")


def _desert(clerk: Clerk, kingdom: Kingdom, arrears: Arrears) -> None:
    """From the armies with the least heart first."""
    clerk.remove(kingdom, arrears, rules.UNPAID)
    gone = 0
    for army in sorted(kingdom.all(Army), key=lambda army: (army.morale, -army.people)):
        if lost := armies.drafted(army.units, arrears.soldiers - gone):
            gone += sum(unit.people for unit in lost)
            text = f"For want of pay, {army.name} loses {roll_call(lost)}."
            left = replace(army, units=armies.less(army.units, lost))
            armies.store(clerk, kingdom, left, rules.UNPAID, text)
    if not gone:
        return
    loot = gone * clerk.tables(Tables).campaigning.pillage_per_deserter
    text = f"{kingdom.name} has {counted(gone, 'deserter')}. Do they pillage {exact(loot)} Food?"
    if clerk.ask(kingdom, "deserters", rules.UNPAID, text, YES_OR_NO) == YES:
        clerk.post(kingdom, tracks.FOOD, rules.UNPAID, "Pillage", term("deserters", -loot))


def founder(clerk: Clerk, kingdom: Kingdom, army: Army, square: Square) -> None:
    """On open water, whoever the ships have no room for is drowned."""
    if travel.passable(clerk.tables(Tables), square) or (army.ships and army.room >= 0):
        return
    if army.ships:
        lost = armies.drafted(armies.less(army.units, army.ships), -army.room)
        text = f"{army.name} loses {roll_call(lost)} with its ships."
        clerk.change(kingdom, replace(army, units=armies.less(army.units, lost)), rules.FLEET, text)
        return
    if army.king:
        kings.fall(clerk, kingdom, rules.FLEET)
    if army.id in kingdom.holdings:
        armies.dissolve(clerk, kingdom, army, rules.FLEET, f"{army.name} is lost on the water.")


def wear(clerk: Clerk) -> None:
    """The month's toll on each army."""
    atlas = Atlas.of(clerk)
    for kingdom in clerk.realms:
        for army in kingdom.all(Army):
            if square := atlas.get(army.at):
                founder(clerk, kingdom, army, square)
        for army in kingdom.all(Army):
            with clerk.because():
                if army.routed:
                    _rally(clerk, kingdom, army)
                elif not army.units and army.at in domain_of(kingdom).squares:
                    armies.dissolve(clerk, kingdom, army, rules.COURT, "The king returns to court.")
                elif not kingdom.npc and (square := atlas.get(army.at)):
                    _wear(clerk, kingdom, army, square)


def _rally(clerk: Clerk, kingdom: Kingdom, army: Army) -> None:
    """One that has nowhere to go, or can get no further, must rally where it is."""
    if marching.refuges(clerk, kingdom, army)[:1] in ([], [army.at]) or army.marched < clerk.turn:
        morale = max(army.morale, clerk.tables(Tables).morale.rallied)
        text = f"{army.name} rallies at {army.at}, with morale {morale}."
        clerk.change(kingdom, replace(army, routed=False, morale=morale), rules.RALLY, text)


def _wear(clerk: Clerk, kingdom: Kingdom, army: Army, square: Square) -> None:
    tables, modifiers = clerk.tables(Tables), Modifiers.of(clerk, kingdom)
    table, home = tables.morale, square.owner == kingdom.id
    hostile = square.owner and war_between(clerk.game, kingdom.id, square.owner)
    lodged = (square.city or "fortress" in square.works) and not hostile
    moved = army.marched == clerk.turn and len(army.trail) > 1
    if moved or not (home or lodged):
        why = "on the march" if moved else "camped abroad"
        rate = travel.morale(tables, modifiers, square.terrain)
        change = -table.travel * rate / travel.FULL
        why += f", {square.terrain} {exact(rate)}%" * (rate != travel.FULL)
    elif home:
        why, change = "lodged at home", Fraction(table.lodged_at_home * bool(lodged))
    else:
        why, change = "lodged abroad", Fraction(-table.lodged_abroad)
    if change < 0 and (army.king or army.general):
        change *= Fraction(table.with_king if army.king else table.with_general, travel.FULL)
        why += ", with the king" if army.king else ", with a general"
    points = floor(change) if change > 0 else -floor(-change)
    morale = min(max(army.morale + points, table.least), table.most)
    if morale <= modifiers.value("desertion", table.desertion):
        text = f"{army.name} deserts at {army.at}, its morale at {morale} ({why})."
        armies.dissolve(clerk, kingdom, army, rules.MUTINY, text)
    elif morale != army.morale:
        text = f"{army.name}'s morale {morale - army.morale:+}, to {morale} ({why})."
        clerk.change(kingdom, replace(army, morale=morale), rules.MORALE, text)
