"""Armies march, and enemies that meet become a battle."""

from fractions import Fraction
from itertools import combinations

from msgspec import Struct

from ledger.core.base.names import match
from ledger.core.kit.battles import engage, open_battle
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.contract import Stronghold
from ledger.core.state.game import Battle, Kingdom
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.armies.banners import show_banners
from ledger.rulesets.yak.armies.line import WING_MOVES, draw_up
from ledger.rulesets.yak.armies.rosters import leader
from ledger.rulesets.yak.battle.recording import deploy
from ledger.rulesets.yak.forts.walls import walls_of
from ledger.rulesets.yak.holdings import Army, Array, Fort, Ground, Host, Plan
from ledger.rulesets.yak.logistics.marches import Arrival, Arrivals, Marches
from ledger.rulesets.yak.realm.theatre import armies, at_war, place_name, strongholds, theatre
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.tactics import plans
from ledger.rulesets.yak.units.profiles import PLAIN
from ledger.rulesets.yak.units.stacks import Stack, Stacks, merged

_THERE_ALREADY = Arrival(Fraction(-1))


class _Presence(Struct):
    """A kingdom's forces in one place. With no army, they are a settlement's militia."""

    kingdom: Kingdom
    armies: list[Army]
    since: Arrival = _THERE_ALREADY
    relieved: bool = False  # one of the armies has just come


def march_and_fight(clerk: Clerk) -> None:
    arrivals = Marches(clerk).run()
    if not clerk.game.world.fog:
        show_banners(clerk)
    towns = strongholds(clerk)
    for at in sorted({army.at for _, army in armies(clerk)}):
        busy: list[_Presence] = []
        town = towns.get(at)
        for pair in combinations(_present(clerk, at, town, arrivals), 2):
            if not any(each in busy for each in pair) and _will_fight(clerk, at, pair, town):
                busy += pair
                with clerk.because():
                    _give_battle(clerk, at, pair, town)


def _present(clerk: Clerk, at: str, town: Stronghold | None, came: Arrivals) -> list[_Presence]:
    """The forces in a place. A militia comes last, so that armies settle their quarrels first."""
    found: dict[str, _Presence] = {}
    for kingdom, army in armies(clerk):
        if army.at == at and army.stacks:
            arrival = came.get((kingdom.id, army.id), _THERE_ALREADY)
            own = found.setdefault(kingdom.id, _Presence(kingdom, [], arrival))
            own.armies.append(army)
            own.since, own.relieved = min(own.since, arrival), own.relieved or arrival.day >= 0
    if town and town.owner not in found and militia_of(clerk, town):
        found[town.owner] = _Presence(clerk.game.kingdom(town.owner), [])
    return sorted(found.values(), key=lambda each: not each.armies)


def militia_of(clerk: Clerk, town: Stronghold) -> Stacks:
    numbers = clerk.tables(Tables).campaign
    return merged([Stack(PLAIN, numbers.militia + int(town.rank * numbers.militia_per_rank))])


def _will_fight(
    clerk: Clerk, at: str, pair: tuple[_Presence, _Presence], town: Stronghold | None
) -> bool:
    if not at_war(clerk, pair[0].kingdom.id, pair[1].kingdom.id):
        return False
    owner = theatre(clerk).owner(clerk, at)
    within, outside = sorted(pair, key=lambda each: each.kingdom.id != owner)
    sheltered = town or walls_of(clerk, within.kingdom, at)
    if not (sheltered and within.kingdom.id == owner and within.armies):
        return True
    sits = all(a.task and (a.task.kind, a.task.place) == ("besiege", a.at) for a in outside.armies)
    stirs = any(army.task and army.task.kind != "raid" for army in within.armies)
    return not sits or stirs or within.relieved


def _give_battle(
    clerk: Clerk, at: str, pair: tuple[_Presence, _Presence], town: Stronghold | None
) -> None:
    land, name = theatre(clerk), place_name(clerk, at)
    owner = land.owner(clerk, at)
    attacker, holder = sorted(pair, key=lambda p: (p.kingdom.id != owner, p.since))[::-1]
    sides = attacker.kingdom.id, holder.kingdom.id
    battle = open_battle(clerk, " ".join([at, *sides]), name, sides, rules.ENGAGE)
    terrain = land.terrain(clerk, at)
    ground = Ground(terrain and (match(terrain, clerk.tables(Tables).terrain) or terrain), at)
    clerk.add(battle, ground, rules.TERRAIN, f"The ground is {ground}.")
    for own, foe in ((attacker, holder), (holder, attacker)):
        home, first = own.kingdom.id == owner, own.since < foe.since
        defends = own is holder and (home or first)
        _take_the_field(clerk, battle, own, town, defends, may_hide=home or first)
    engage(clerk, battle)


def _take_the_field(
    clerk: Clerk,
    battle: Battle,
    own: _Presence,
    town: Stronghold | None,
    defends: bool,
    may_hide: bool,
) -> None:
    kingdom, at = own.kingdom, battle.one(Ground).place
    militia = Army("", at, battle.name, militia_of(clerk, town) if town else ())
    line = draw_up(kingdom, own.armies or [militia])
    main, *wings = line.armies
    for wing in (wing for wing in wings if any(m.kind not in WING_MOVES for m in wing.plan)):
        text = f"{wing.name} is a wing, so its stance, flight and losses follow {main.name}'s plan."
        clerk.inform(battle, kingdom.keepers, rules.PLAN, text)
    moves = (plans.stance_move("defensive" if defends else "offensive"), *line.moves)
    if not may_hide and any(move.kind == "wait" for move in moves):
        moves = tuple(move for move in moves if move.kind != "wait")
        text = f"{kingdom.name} is neither at home nor first to the field, so cannot lie in wait."
        clerk.inform(battle, kingdom.keepers, rules.LIE_IN_WAIT, text)
    fort = None
    if (walls := walls_of(clerk, kingdom, at)) and not walls.breached:
        fort = Fort.whole(clerk.tables(Tables), walls.name, walls.bonus)
    if own.armies:
        array = Array(kingdom.id, tuple(army.name for army in line.armies))
        clerk.add(battle, array, rules.GENERALS, to=kingdom.keepers)
    else:
        text = f"{kingdom.name} has no army here, and arms the townsfolk."
        clerk.tell(battle, rules.MILITIA, text)
    stance = plans.intent(moves, 1).stance or "offensive"
    host = Host(kingdom.id, line.stacks, stance, leader(kingdom, main, "battle"), fort)
    deploy(clerk, battle, host, Plan(kingdom.id, moves))
