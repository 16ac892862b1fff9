"""Hostile armies that share a square: bringing them to battle, and what the battle leaves."""

from msgspec.structs import replace

from ledger.core.base.names import listed
from ledger.core.kit.battles import engage, open_battle
from ledger.core.kit.wars import War
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.questions import Takes
from ledger.core.state.game import Battle, Kingdom
from ledger.rulesets.fko.magic import rules as magic_rules
from ledger.rulesets.fko.magic.holdings import Spell
from ledger.rulesets.fko.modifiers import Modifiers
from ledger.rulesets.fko.realm import travel
from ledger.rulesets.fko.realm.atlas import Atlas, distance, in_order, place
from ledger.rulesets.fko.realm.holdings import Lair, Square, Works, capital_of
from ledger.rulesets.fko.tables import Tables
from ledger.rulesets.fko.war import (
    armies,
    court,
    kings,
    marching,
    recruiting,
    rules,
    sieges,
    upkeep,
)
from ledger.rulesets.fko.war.battle.deployment import Company, Host, bare_ground, deploy
from ledger.rulesets.fko.war.battle.field import Field
from ledger.rulesets.fko.war.battle.holdings import Conditions, Ground, Plan
from ledger.rulesets.fko.war.holdings import Army, Blueprint, Cohort, Design, Forecast, King
from ledger.rulesets.fko.war.profiles import Unit, roll_call

_USUAL = "usual"


def join_battles(clerk: Clerk) -> None:
    """Where three are at war they fight in pairs; by round, the third waits for the next turn."""
    realms = {kingdom.id: kingdom for kingdom in clerk.realms}
    pairs = sorted(sorted(war.parties) for war in clerk.game.world.all(War))
    wars = [(realms[one], realms[other]) for one, other in pairs if realms.keys() >= {one, other}]
    if not wars:
        return
    atlas = Atlas.of(clerk)
    for one, other in wars:
        shared = {army.at for army in one.all(Army)} & {army.at for army in other.all(Army)}
        for at in in_order(shared):
            square = atlas.get(at)
            if square and all(_free(clerk, kingdom, at, square) for kingdom in (one, other)):
                with clerk.because():
                    _join(clerk, at, square, one, other)


def _free(clerk: Clerk, kingdom: Kingdom, at: str, square: Square) -> bool:
    busy = any(kingdom.id in b.sides and b.one(Ground).at == at for b in clerk.game.battles)
    return not busy and bool(_companies(clerk, kingdom, at, square))


def _companies(clerk: Clerk, kingdom: Kingdom, at: str, square: Square) -> list[Company]:
    """On open water only ships fight. Soldiers who are keeping order never do."""
    afloat, king = not travel.passable(clerk.tables(Tables), square), kings.ruler(kingdom)
    companies: list[Company] = []
    for army in armies.at(kingdom, at):
        police = armies.drafted(army.units, army.police * (army.policed == clerk.turn))
        units = list(army.ships if afloat else armies.less(army.units, police))
        if army.king and king and king.profile and not afloat:
            units.append(Unit(king.profile))
        companies += (Company(unit, army.name) for unit in units)
    return companies


def _join(clerk: Clerk, at: str, square: Square, *pair: Kingdom) -> None:
    def claim(kingdom: Kingdom) -> tuple[bool, bool]:
        rested = any(army.marched != clerk.turn for army in armies.at(kingdom, at))
        return square.owner == kingdom.id, rested

    attacker, defender = sorted(pair, key=claim)
    conditions = _conditions(clerk, at, square, attacker, defender)
    # The decrees that came with the GM's answer may have changed who is there.
    if not all(_companies(clerk, kingdom, at, square) for kingdom in pair):
        return
    hosts = _hosts(clerk, at, square, attacker, defender)
    name = square.city or f"the {square.terrain} of {at}"
    sides = (attacker.id, defender.id)
    battle = open_battle(clerk, " ".join((at, *sides)), name, sides, rules.BATTLE)
    deploy(clerk, battle, square.terrain, conditions, hosts, at)
    engage(clerk, battle)


def _conditions(clerk: Clerk, at: str, square: Square, *sides: Kingdom) -> Conditions:
    world, id_ = clerk.game.world, Forecast(at, Conditions()).id
    if id_ not in world.holdings:
        usual = bare_ground(clerk.tables(Tables), square.terrain, _hosts(clerk, at, square, *sides))
        text = (
            f"{listed(side.name for side in sides)} meet at {at}. Is the field the usual "
            f"{square.terrain}, {usual.columns} by {usual.rows} squares, by day and with no wind? "
            "If not, add a decree such as "
            f"`field at {at} with dark, wind east, strength 20, ground forest C3:F9`."
        )
        # An NPC's questions are shown to nobody but the GM.
        asked = next((side for side in sides if not side.npc), sides[0])
        clerk.ask(asked, f"field {at}", rules.FIELD, text, Takes("text", _USUAL, (_USUAL,)))
    if forecast := world.get(Forecast, id_):
        clerk.remove(world, forecast, rules.FIELD)
    return forecast.conditions if forecast else Conditions()


def _hosts(clerk: Clerk, at: str, square: Square, *sides: Kingdom) -> list[Host]:
    crowned = any(_king_is_at(kingdom, at) for kingdom in sides)
    return [_host(clerk, kingdom, at, square, crowned) for kingdom in sides]


def _king_is_at(kingdom: Kingdom, at: str) -> bool:
    """In the ranks or not: he may be aboard a ship, or at court in the city that is attacked."""
    return kings.ruler(kingdom) is not None and kings.whereabouts(kingdom) == at


def _host(clerk: Clerk, kingdom: Kingdom, at: str, square: Square, crowned: bool) -> Host:
    """Its armies fight as one, on the plan of the king's or else of the largest."""
    present = sorted(armies.at(kingdom, at), key=lambda army: (not army.king, -army.people))
    joined = replace(present[0], units=())
    for army in present:
        joined = armies.reinforced(joined, army.units, army.morale)
    generals = [army.general for army in present]
    commanded = _king_is_at(kingdom, at) or not crowned
    works = kingdom.get(Works, Works(at).id)
    shelters = ["wall"] * bool(works and "fortress" in works.built)
    shelters += ["lair"] * (Lair(at).id in kingdom.holdings)
    shelters += ["streets"] * bool(square.city and square.owner == kingdom.id)
    return Host(
        kingdom.id,
        Modifiers.of(clerk, kingdom),
        joined.morale,
        _companies(clerk, kingdom, at, square),
        armies.errand_of(kingdom, present[0]).plan if commanded else Plan(),
        tuple(kingdom.all(Spell)),
        general=max((c.level for c in kingdom.all(Cohort) if c.name in generals), default=0),
        commanded=commanded,
        king=_king_is_at(kingdom, at),
        shelter=next(iter(shelters), ""),
    )


def aftermath(clerk: Clerk, battle: Battle) -> None:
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
                court.take_up(clerk, owner, [winner])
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
            kings.fall(clerk, kingdom, rules.FALLEN)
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
    """One square, toward safety. An army that is hemmed in lays down its arms."""
    admits, danger = (
        armies.admits(clerk.tables(Tables), army),
        armies.hostile_squares(clerk, kingdom),
    )
    near = [at for at in atlas.around(army.at) if (square := atlas.get(at)) and admits(square)]
    if not (ways := [at for at in near if at not in danger]):
        if army.king:
            kings.fall(clerk, kingdom, rules.FALLEN)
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
    """As the first of its designs that is cheap enough and takes no mount."""
    tables, capital = clerk.tables(Tables), capital_of(kingdom)
    if not (count and capital):
        return
    cheap = (d for d in kingdom.all(Design) if d.price <= tables.spellcraft.risen_price)
    design = next((each for each in cheap if not each.blueprint.mount), None)
    risen = Unit(
        (design or recruiting.drawn_up(clerk, kingdom, "Risen", Blueprint())).profile, count
    )
    army = recruiting.garrison(clerk, kingdom, capital.at, "The Risen")
    grown = armies.reinforced(army, (risen,), tables.morale.most)
    clerk.put(kingdom, grown, magic_rules.NECROMANCY, f"{risen} rise at {capital.name}.")
