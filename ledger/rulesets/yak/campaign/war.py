"""Armies that meet become a battle, and what is left of the battle becomes armies again."""

from fractions import Fraction
from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace

from ledger.core.base.names import match
from ledger.core.kit.battles import engage, open_battle
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.contract import Stronghold
from ledger.core.state.game import Battle, Kingdom
from ledger.rulesets.yak import plans, rules
from ledger.rulesets.yak.battle import deploy
from ledger.rulesets.yak.campaign import forts
from ledger.rulesets.yak.campaign.forces import Army, Array, leader
from ledger.rulesets.yak.campaign.line import WING_MOVES, draw_up, part_of
from ledger.rulesets.yak.campaign.march import Arrival, Arrivals, Marches, fall_back
from ledger.rulesets.yak.campaign.roster import store
from ledger.rulesets.yak.campaign.sight import show_banners
from ledger.rulesets.yak.campaign.theatre import (
    armies,
    at_war,
    count_troops,
    enemies,
    place_name,
    strongholds,
    theatre,
)
from ledger.rulesets.yak.field import Field, Side
from ledger.rulesets.yak.holdings import Fort, Ground, Host, Plan
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units import (
    PLAIN,
    Stack,
    Stacks,
    can_fight,
    headcount,
    merged,
    roster,
)

_THERE_ALREADY = Arrival(Fraction(-1))


class _Presence(Struct):
    """A kingdom's forces in one place. With no army, they are a settlement's militia."""

    kingdom: Kingdom
    armies: list[Army]
    since: Arrival = _THERE_ALREADY
    relieved: bool = False  # one of the armies has just come


def campaign(clerk: Clerk) -> None:
    arrivals = Marches(clerk).run()
    if not clerk.game.world.fog:
        show_banners(clerk)
    towns = strongholds(clerk)
    for at in sorted({army.at for _, army in armies(clerk)}):
        busy: list[_Presence] = []
        for pair in combinations(_present(clerk, at, towns.get(at), arrivals), 2):
            if not any(each in busy for each in pair) and _will_fight(
                clerk, at, pair, towns.get(at)
            ):
                busy += pair
                with clerk.because():
                    _give_battle(clerk, at, pair, towns.get(at))


def _present(clerk: Clerk, at: str, town: Stronghold | None, came: Arrivals) -> list[_Presence]:
    """A militia comes last, so that armies settle their quarrels first."""
    found: dict[str, _Presence] = {}
    for kingdom, army in armies(clerk):
        if army.at == at and army.stacks:
            arrival = came.get((kingdom.id, army.id), _THERE_ALREADY)
            own = found.setdefault(kingdom.id, _Presence(kingdom, [], arrival))
            own.armies.append(army)
            own.since, own.relieved = min(own.since, arrival), own.relieved or arrival.day >= 0
    if town and town.owner not in found and _militia(clerk, town):
        found[town.owner] = _Presence(clerk.game.kingdom(town.owner), [])
    return sorted(found.values(), key=lambda each: not each.armies)


def _militia(clerk: Clerk, town: Stronghold) -> Stacks:
    numbers = clerk.tables(Tables).campaign
    return merged([Stack(PLAIN, numbers.militia + int(town.rank * numbers.militia_per_rank))])


def _will_fight(
    clerk: Clerk, at: str, pair: tuple[_Presence, _Presence], town: Stronghold | None
) -> bool:
    if not at_war(clerk, pair[0].kingdom.id, pair[1].kingdom.id):
        return False
    owner = theatre(clerk).owner(clerk, at)
    within, outside = sorted(pair, key=lambda each: each.kingdom.id != owner)
    sheltered = town or forts.walls_of(clerk, within.kingdom, at)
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
    militia = Army("", at, battle.name, _militia(clerk, town) if town else ())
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
    if (walls := forts.walls_of(clerk, kingdom, at)) and not walls.breached:
        fort = Fort.whole(clerk.tables(Tables), walls.name, walls.bonus)
    if own.armies:
        array = Array(kingdom.id, tuple(army.name for army in line.armies))
        clerk.add(battle, array, rules.GENERALS, to=kingdom.keepers)
    else:
        clerk.tell(
            battle, rules.MILITIA, f"{kingdom.name} has no army here, and arms the townsfolk."
        )
    stance = plans.intent(moves, 1).stance or "offensive"
    host = Host(kingdom.id, line.stacks, stance, leader(kingdom, main, "battle"), fort)
    deploy(clerk, battle, host, Plan(kingdom.id, moves))


def aftermath(clerk: Clerk, battle: Battle) -> None:
    at = battle.one(Ground).place
    owner, sides = theatre(clerk).owner(clerk, at), Field.of(clerk, battle).sides
    for side in sides:
        _come_home(clerk, battle, side)
    for kingdom in map(clerk.game.kingdom, battle.sides):
        if kingdom.id != (battle.winner or owner):
            for army in (army for army in kingdom.all(Army) if army.at == at):
                fall_back(clerk, kingdom, army)
    if battle.winner and owner in battle.sides and owner != battle.winner:
        _conquer(clerk, clerk.game.kingdom(battle.winner), at)


def _come_home(clerk: Clerk, battle: Battle, side: Side) -> None:
    """Siege weapons are lost with the last unit that guarded them."""
    kingdom, at = clerk.game.kingdom(side.host.kingdom), battle.one(Ground).place
    fort, walls = side.host.fort, forts.walls_of(clerk, kingdom, at)
    if walls and fort and not fort.hp:
        text = f"The breach at {walls.place} stays open until it is repaired."
        clerk.put(kingdom, replace(walls, breached=True), rules.BREACH, text)
    names = next((each.armies for each in battle.all(Array) if each.kingdom == kingdom.id), ())
    survivors = side.host.stacks + side.hidden
    survivors, lost = survivors if can_fight(survivors) else (), 0
    for army in (army for army in kingdom.all(Army) if army.name in names):
        left = part_of(survivors, None if army.name == names[0] else army.name)
        lost += headcount(army.stacks) - headcount(left)
        text = f"{army.name} comes out of the battle with {roster(left)}."
        if left and army.task and (army.task.kind == "chase" or army.task.place not in ("", at)):
            text += f" It is no longer {army.task.text}."
        store(clerk, kingdom, replace(army, stacks=left, task=None, leg=None), rules.ARMIES, text)
    count_troops(clerk, kingdom, rules.TROOPS, f"Lost at {battle.name}", -lost)


def _conquer(clerk: Clerk, victor: Kingdom, at: str) -> None:
    clerk.tell(victor, rules.CONQUEST, f"{victor.name} takes {place_name(clerk, at)}.")
    theatre(clerk).conquer(clerk, victor, at)
    forts.follow_the_land(clerk)


def occupy(clerk: Clerk) -> None:
    """Land that nobody defends. An offer of battle that nobody took up lapses."""
    land, towns = theatre(clerk), strongholds(clerk)
    for kingdom, army in list(armies(clerk)):
        if army.task and army.task.kind == "engage":
            text = f"{army.name} finds no enemy to fight at {army.place}."
            store(clerk, kingdom, replace(army, task=None), rules.ENGAGE, text)
        if not (can_fight(army.stacks) and at_war(clerk, kingdom.id, land.owner(clerk, army.at))):
            continue
        guarded = army.at in towns and _militia(clerk, towns[army.at])
        if not (guarded or any(foe.at == army.at for _, foe in enemies(clerk, kingdom))):
            with clerk.because():
                _conquer(clerk, kingdom, army.at)
