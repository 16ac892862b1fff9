"""The orders that open a battle, and what a battle leaves behind."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ledger.core.base.names import listed, title
from ledger.core.base.rules import Impossible, Rule
from ledger.core.kit import battles
from ledger.core.kit.wars import begin_war, war_between
from ledger.core.maps import hexes
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Battle, Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.characters import growth
from ledger.rulesets.erf.cities import buildings
from ledger.rulesets.erf.holdings.atlas import city_at, site_at, stack
from ledger.rulesets.erf.holdings.fighters import Fighter, Truth
from ledger.rulesets.erf.holdings.spells import Ward
from ledger.rulesets.erf.holdings.units import Unit
from ledger.rulesets.erf.order_kinds import SideOrder
from ledger.rulesets.erf.sides.side_turn import SideTurn
from ledger.rulesets.erf.sides.sight import Foe
from ledger.rulesets.erf.units import abilities, appearance, roster
from ledger.rulesets.erf.units.parties import Party, Pick
from ledger.rulesets.erf.war import wounds
from ledger.rulesets.erf.war.fighters import arm, truly


def check_no_truce(turn: SideTurn, places: Iterable[str]) -> None:
    wards = (ward for side in turn.clerk.game.kingdoms for ward in side.all(Ward))
    peaceful = {ward.at for ward in wards if ward.spell == "truce"}
    if at := next((at for at in places if at in peaceful), None):
        raise Impossible(rules.MAGIC["flower-power"], f"A truce holds at {at}.")


class _Hindrance(NamedTuple):
    rule: Rule
    why: str


def _restraint(unit: Unit) -> _Hindrance | None:
    if unit.charm("pacified"):
        return _Hindrance(rules.MAGIC["flower-power"], "the pacified harm nobody")
    if unit.charm("stunned"):
        return _Hindrance(rules.MAGIC["shockamancy"], "the stunned harm nobody")
    return None


def check_unrestrained(unit: Unit) -> None:
    if held := _restraint(unit):
        raise Impossible(held.rule, f"{unit.label} cannot attack: {held.why}.")


def _hindrance(turn: SideTurn, unit: Unit, at: str, siege_only: bool) -> _Hindrance | None:
    if not unit.real:
        return _Hindrance(rules.MAGIC["foolamancy"], "an illusion strikes no blow")
    if siege_only and not abilities.is_siege(unit):
        return _Hindrance(rules.SIEGE, "only siege bombards")
    if hexes.distance(unit.at, at) > abilities.reach(turn.tables, unit):
        return _Hindrance(rules.ATTACK, f"{at} is out of reach from {unit.at}")
    if unit.number in turn.attacked:
        return _Hindrance(rules.ATTACK, "a unit attacks only once a turn")
    if abilities.is_siege(unit) and unit.number in turn.marched:
        return _Hindrance(rules.SIEGE, "siege that has moved must wait a turn")
    return _restraint(unit)


def _strikers(turn: SideTurn, party: Party | None, at: str, siege_only: bool = False) -> list[Unit]:
    """The units of a party that can attack a hex or, with none named, all that can."""
    named = turn.party(party or (Pick(),), lambda unit: not _hindrance(turn, unit, at, siege_only))
    able: list[Unit] = []
    idle: dict[_Hindrance, list[Unit]] = defaultdict(list)
    for unit in named:
        held = _hindrance(turn, unit, at, siege_only)
        (idle[held] if held else able).append(unit)

    def excuse(held: _Hindrance) -> str:
        return f"{roster.roll_call(idle[held])} cannot attack: {held.why}."

    def remoteness(held: _Hindrance) -> tuple[bool, int]:
        return min(
            (siege_only and not abilities.is_siege(unit), hexes.distance(unit.at, at))
            for unit in idle[held]
        )

    if not able:
        nearest = min(idle, key=remoteness)
        raise Impossible(nearest.rule, excuse(nearest))
    check_no_truce(turn, (at, *(unit.at for unit in able)))
    if party:
        for held in idle:
            turn.clerk.tell(turn.side, held.rule, excuse(held))
    return able


def _open(turn: SideTurn, enemy: Kingdom, strikers: Sequence[Unit], at: str) -> Battle:
    clerk, side = turn.clerk, turn.side
    begin_war(clerk, side, enemy, rules.ATTACK)
    for unit in (unit for unit in strikers if unit.charm("veiled")):
        text = f"{unit.label} drops its veil to attack."
        clerk.change(side, roster.without(unit, "veiled"), rules.ATTACK, text)
    turn.lookout.expose(
        enemy, (Foe(side, roster.without(u, "veiled")) for u in strikers), rules.ATTACK
    )
    site = site_at(clerk.game, at)
    # A unit attacks once in its side's turn, so the first of them tells one fight from another.
    key, name = f"{side.id}-{at}-{strikers[0].shown}", site.name if site else at
    battle = battles.open_battle(clerk, key, name, (side.id, enemy.id), rules.ATTACK)
    _deploy(turn, battle, side, strikers, at, "attacks with")
    return battle


def _deploy(
    turn: SideTurn, battle: Battle, side: Kingdom, line: Sequence[Unit], facing: str, verb: str
) -> None:
    clerk, tables, fighters = turn.clerk, turn.tables, []
    for unit in line:
        grounds = turn.atlas.ground(unit.at), turn.atlas.ground(facing)
        city, around = city_at(side, unit.at), stack(side, unit.at)
        walls = buildings.walls(tables, city) if city and side is not turn.side else None
        fighters.append(arm(tables, side.id, appearance.seeming(unit), around, grounds, walls))
        clerk.add(battle, fighters[-1], rules.ATTACK)
        if unit.guise:
            ghost = replace(fighters[-1], number=unit.number, illusion=True)
            true = arm(tables, side.id, unit, around, grounds, walls) if unit.real else ghost
            clerk.add(battle, Truth(unit.shown, true), rules.ATTACK, to=side.keepers)
    walled = f", behind walls of {fighters[0].walls}" if walls else ""
    text = f"{side.name} {verb} {listed(map(str, fighters))}{walled}."
    clerk.inform(battle, battle.audience, rules.ATTACK, text)


def _fight(turn: SideTurn, battle: Battle) -> None:
    enemy = turn.clerk.game.kingdom(battle.sides[1])
    turn.clerk.tell(
        turn.side, rules.ATTACK, f"Battle is joined with {enemy.name} at {battle.name}."
    )
    battles.engage(turn.clerk, battle)
    turn.attacked |= {truly(battle, each).number for each in battle.all(Fighter) if each.blows}
    turn.lookout.look(enemy)


class Attack(SideOrder, frozen=True):
    """Strike the units in sight at a hex, with those named or else with all that can."""

    verb = "erf.attack"
    patterns = ("attack <place> [with <party>]",)
    example = "attack D3 with Archers"
    place: str
    party: Party | None = None

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        strikers = _strikers(turn, self.party, self.place)
        foes = turn.foes((Pick(at=self.place),))
        # Two sides share a hex only when magic has turned a unit. A friend is then spared.
        game, present = turn.clerk.game, [foe.side for foe in foes]
        enemy = min(present, key=lambda other: not war_between(game, side.id, other.id))
        battle = _open(turn, enemy, strikers, self.place)
        line = [foe.unit for foe in foes if foe.side is enemy]
        _deploy(turn, battle, enemy, line, self.place, "stands with")
        _fight(turn, battle)


class Bombard(SideOrder, frozen=True):
    """Turn siege units on one building of a city."""

    verb = "erf.bombard"
    patterns = ("bombard [the] <building> at|of|in <city> [with <party>]",)
    example = "bombard walls at Brackwater"
    building: str
    city: str
    party: Party | None = None

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        clerk, site, name = turn.clerk, site_at(turn.clerk.game, self.city), title(self.building)
        if not site or site.owner in ("", side.id):
            raise Impossible(rules.SIEGE, f"No other side holds a city at {self.city}.")
        strikers = _strikers(turn, self.party, site.at, siege_only=True)
        turn.needs_the_whole_game()
        enemy = clerk.game.kingdom(site.owner)
        city = city_at(enemy, site.at)
        if not city or (hits := buildings.building_hits(turn.tables, city, self.building)) <= 0:
            raise Impossible(rules.SIEGE, f"{site.name} has no {name} standing.")
        battle = _open(turn, enemy, strikers, site.at)
        target = Fighter(enemy.id, 0, f"the {name}", site.at, hits, walls=0, building=self.building)
        clerk.add(battle, target, rules.BUILDING_HITS, f"The target is {target}.")
        _fight(turn, battle)


def aftermath(clerk: Clerk, battle: Battle) -> None:
    attacker, defender = map(clerk.game.kingdom, battle.sides)
    fighters = {each.number: each for each in battle.all(Fighter)}
    earned: dict[int, int] = {}
    for fighter in (each for each in fighters.values() if each.side == defender.id):
        unit = roster.numbered(defender, truly(battle, fighter).number)
        if fighter.building and (city := city_at(defender, fighter.at)):
            buildings.batter(clerk, defender, city, fighter.building, fighter.damage)
        elif unit and fighter.slain_by:
            wounds.kill(clerk, defender, unit, rules.DEATH)
            victor = truly(battle, fighters[fighter.slain_by]).number
            earned[victor] = unit.level if unit.real else 0
        elif unit and fighter.damage:
            wounds.wound(clerk, defender, unit, fighter.damage, rules.DAMAGE)
    for number, xp in earned.items():
        if xp and (unit := roster.numbered(attacker, number)):
            growth.earn(clerk, attacker, unit, xp)


class Screen(SideOrder, frozen=True):
    """Put units at the front of their stack until your next turn, to take the first blows."""

    verb = "erf.screen"
    patterns = ("screen with <party>",)
    example = "screen with Pikers"
    party: Party

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        party = turn.party(self.party)
        for unit in party:
            turn.clerk.change(side, roster.charmed(unit, turn.charm("screening")), rules.LINE)
        text = f"{roster.said_of(party, 'stands', 'stand')} in front."
        turn.clerk.tell(side, rules.LINE, text)
