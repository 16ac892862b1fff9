"""What a battle leaves on the map: its dead, its fugitives and any Triumph."""

from msgspec.structs import replace

from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Battle, Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.battle.field import Field
from ledger.rulesets.fko.holdings.land import capital_of
from ledger.rulesets.fko.holdings.profiles import Unit, roll_call
from ledger.rulesets.fko.holdings.war import Army, Blueprint, Design, King
from ledger.rulesets.fko.kings import rulers, succession
from ledger.rulesets.fko.land.atlas import Atlas, distance, place
from ledger.rulesets.fko.military import armies, designing
from ledger.rulesets.fko.tables import Tables
from ledger.rulesets.fko.war import marching, sieges, upkeep


def reckon(clerk: Clerk, battle: Battle) -> None:
    field, atlas = Field(clerk, battle), Atlas.of(clerk)
    at, sides = field.ground.at, [clerk.game.kingdom(side) for side in battle.sides]
    for kingdom in sides:
        _count_the_cost(clerk, field, kingdom)
        for army in armies.at(kingdom, at):
            if square := atlas.get(at):
                upkeep.founder(clerk, kingdom, army, square)
        _raise_the_dead(clerk, kingdom, field.side(kingdom.id).risen)
    # With no victor, the attacker is the one to leave.
    loser = next(side for side in sides if side.id != battle.winner)
    for army in armies.at(loser, at):
        _fall_back(clerk, atlas, loser, army, field.side(loser.id).routed)
    if battle.winner:
        winner = clerk.game.kingdom(battle.winner)
        for owner in clerk.realms:
            if (king := owner.get(King, "king")) and king.lies == at:
                succession.take_up(clerk, owner, [winner])
        beaten = sum(t.first_count * t.profile.people for t in field.fielded(loser.id))
        if beaten >= field.tables.campaigning.triumph_over:
            sieges.weigh_triumph(clerk, winner, at, f"the victory over {loser.name} at {at}")


def _count_the_cost(clerk: Clerk, field: Field, kingdom: Kingdom) -> None:
    side, table = field.side(kingdom.id), field.tables.morale
    troops = field.fielded(kingdom.id)
    morale = max(side.morale - field.army_bonus(kingdom.id, "battle-morale"), table.least)
    won = field.battle.winner == kingdom.id
    for name in dict.fromkeys(troop.army for troop in troops):
        own = [troop for troop in troops if troop.army == name]
        if any(troop.profile.role == "king" and not troop.hp for troop in own):
            rulers.fall(clerk, kingdom, rules.FALLEN)
        if (army := armies.find(kingdom, name)) is None:
            continue
        dead = (Unit(t.profile, t.first_count - t.count) for t in own)
        lost = armies.tallied(unit for unit in dead if unit.profile.role != "king")
        army = replace(
            army,
            units=armies.less(army.units, lost),
            morale=max(morale, table.rallied) if won else morale,
            routed=army.routed and not won,
        )
        verb = "wins" if won else "is beaten" if field.battle.winner else "fights to a standstill"
        result = f"{name} {verb} at {field.battle.name}"
        toll = f"losing {roll_call(lost)}" if lost else "without loss"
        left = (
            f"its morale is {army.morale}" if army.units or army.king else "nothing is left of it"
        )
        armies.store(clerk, kingdom, army, rules.BATTLE_END, f"{result}, {toll}: {left}.")


def _fall_back(clerk: Clerk, atlas: Atlas, kingdom: Kingdom, army: Army, routed: bool) -> None:
    """Move a beaten army one square toward safety. One that is hemmed in lays down its arms."""
    admits, danger = (
        armies.admits(clerk.tables(Tables), army),
        armies.hostile_squares(clerk, kingdom),
    )
    near = [at for at in atlas.around(army.at) if (square := atlas.get(at)) and admits(square)]
    if not (ways := [at for at in near if at not in danger]):
        if army.king:
            rulers.fall(clerk, kingdom, rules.FALLEN)
        if army.id in kingdom.holdings:
            text = f"{army.name} has no way out, and is lost."
            armies.dissolve(clerk, kingdom, army, rules.BATTLE_END, text)
        return
    home = next(iter(marching.refuges(clerk, kingdom, army)), army.at)
    to = min(ways, key=lambda at: (distance(at, home), at not in army.trail[-2:], place(at)))
    trail = (*(army.trail if army.marched == clerk.turn else (army.at,)), to)
    army = replace(army, at=to, routed=routed or army.routed, marched=clerk.turn, trail=trail)
    verb, rule = ("flees", rules.ROUT) if routed else ("falls back", rules.WITHDRAWAL)
    clerk.change(kingdom, army, rule, f"{army.name} {verb} to {to}.")
    armies.entrust(clerk, kingdom, replace(armies.errand_of(kingdom, army), goals=()), rule)


def _raise_the_dead(clerk: Clerk, kingdom: Kingdom, count: int) -> None:
    """Raise a blight's dead as the kingdom's first design that is cheap enough and has no mount."""
    tables, capital = clerk.tables(Tables), capital_of(kingdom)
    if not (count and capital):
        return
    cheap = (d for d in kingdom.all(Design) if d.price <= tables.spellcraft.risen_price)
    design = next((each for each in cheap if not each.blueprint.mount), None)
    design = design or designing.drawn_up(clerk, kingdom, "Risen", Blueprint())
    risen = Unit(design.profile, count)
    army = armies.garrison(clerk, kingdom, capital.at, "The Risen")
    grown = armies.reinforced(army, (risen,), tables.morale.most)
    clerk.put(kingdom, grown, rules.NECROMANCY, f"{risen} rise at {capital.name}.")
