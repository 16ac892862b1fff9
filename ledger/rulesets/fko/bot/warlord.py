"""A bot's wars: it arms, scouts, and marches on a neighbour once it has a host."""

from collections.abc import Iterator
from contextlib import suppress

from ledger.core.base.amounts import total
from ledger.core.base.rules import Impossible
from ledger.core.kit.bots import sometimes
from ledger.core.rulebook.contract import Randomness
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko.common import tracks
from ledger.rulesets.fko.common.modifiers import Modifiers
from ledger.rulesets.fko.holdings.land import City, Works, capital_of, domain_of
from ledger.rulesets.fko.holdings.magic import Spell
from ledger.rulesets.fko.holdings.realm import Riot
from ledger.rulesets.fko.holdings.war import Army, Arrears, Cohort, Design, write_key_values
from ledger.rulesets.fko.kings import builds, rulers
from ledger.rulesets.fko.land import travel
from ledger.rulesets.fko.land.atlas import Atlas, distance
from ledger.rulesets.fko.military import armies, designs
from ledger.rulesets.fko.tables import Tables
from ledger.rulesets.fko.war import scouting
from ledger.rulesets.fko.words.war import read_blueprint

_HOST, _SCOUTS, _RESERVE, _FLEET, _MARINES = "Host", "Scouts", "Reserve", "Fleet", "Marines"
_READY = 130  # soldiers, before it looks for a war
_WEARY = 0  # the morale at which an army turns for home
_RESTED = 70
_FEWEST_PEOPLE = 900
_TOO_FAR_TO_HOLD = 6  # squares from the capital
_SPELLS = {
    "Firebolt": "damage 50",
    "Valor": "bab 1, 200 targets, 3 rounds",
    "Dread": "fear 10",
    "Mending": "heal 50",
    "Bulwark": "ward 10, 3 rounds",
    "Murrain": "disease 3, 200 targets",
}
_PLANS = ("attack", "attack, loose", "attack, tight, units of 80", "retreat at -40")


def campaign(scope: Scope, kingdom: Kingdom, rng: Randomness) -> Iterator[str]:
    if capital := capital_of(kingdom):
        known = Atlas.known_to(scope, kingdom)
        yield from _arm(scope, kingdom, capital, rng)
        yield from _hold_court(scope, kingdom, rng)
        yield from _scout(scope, kingdom, known, capital, rng)
        yield from _wage_war(scope, kingdom, known, capital, rng)
        yield from _lay_waste(scope, kingdom, known, capital, rng)
        yield from _put_to_sea(scope, kingdom, known, rng)


def _arm(scope: Scope, kingdom: Kingdom, capital: City, rng: Randomness) -> Iterator[str]:
    tables, modifiers = scope.tables(Tables), Modifiers.of(scope, kingdom)
    if any(banner.at == capital.at for _, banner in scouting.strangers(scope, kingdom)):
        return
    host = armies.find(kingdom, _HOST)
    into = _RESERVE if host and (host.at != capital.at or host.routed) else _HOST
    if (barracks := armies.find(kingdom, into)) and (barracks.at != capital.at or barracks.routed):
        return
    metal = max((cap for id_, cap in tables.metals.items() if kingdom[id_] >= 20), default=1)
    weapon, armor = (min(int(modifiers.value(cap)), metal) for cap in ("weapon-cap", "armor-cap"))
    name, gear = rng.choice(
        [
            ("Spearmen", f"melee {weapon}, armor {armor}"),
            ("Spearmen", f"melee {weapon}, armor {armor}"),
            ("Archers", f"ranged {weapon}"),
        ]
    )
    plan = read_blueprint(tables, gear)
    old = next((each for each in kingdom.all(Design) if each.profile.name == name), None)
    if old is None or old.blueprint != plan:
        yield f"design {name} with {write_key_values(plan)}"
    price = total(designs.price(tables, modifiers.race.size, plan)) or 1
    spare = int(kingdom[tracks.POPULATION.id]) - _FEWEST_PEOPLE
    count = min(kingdom[tracks.MILITARY.id] // price, spare)
    if Arrears(0).id in kingdom.holdings:
        if barracks and barracks.units:
            yield f'disband 1 "{barracks.units[0].profile.name}" from {into}'
    elif count >= 5:
        with suppress(Impossible):
            count = min(count, 10) if max(weapon, armor) > 1 else count
            designs.goods(tables, modifiers, plan, count, kingdom.__getitem__)
            yield f"recruit {count} {name} into {into}"
    known = [spell.name for spell in kingdom.all(Spell)]
    if len(known) < modifiers.value("spell-concepts"):
        yield from [f"devise {n} as {craft}" for n, craft in _SPELLS.items() if n not in known][:1]
    if known and kingdom["components"] >= tables.wizardry.components + 1:
        yield f"train wizard Magus-{rng.randint(100, 999)} into {into} with sp 60"


def _hold_court(scope: Scope, kingdom: Kingdom, rng: Randomness) -> Iterator[str]:
    king = rulers.ruler(kingdom)
    if king is None:
        yield f"crown Regent-{rng.randint(1, 99)}"
        return
    if total(builds.points(scope.tables(Tables), king)) >= 10 and set(king.levels) == {"martial"}:
        lessons = ["improve hp by 50", "improve damage by 10"]
        if all(gain.what != "cleave" for gain in king.gains):
            lessons.append("learn cleave")
        yield rng.choice(lessons)
    if king.calling != "martial" and sometimes(rng, 0.05):
        yield "follow the martial path"
    if not king.mount and kingdom["mounts"] >= 1:
        yield "mount king on horse"
    host = armies.find(kingdom, _HOST)
    at_home = host and not host.routed and host.at in domain_of(kingdom).squares
    if host and at_home and not host.general and not kingdom.all(Cohort):
        yield f"appoint Marshal level 1 to lead {_HOST}"
    elif kingdom.all(Cohort) and not any(army.general for army in kingdom.all(Army)):
        yield f'dismiss "{kingdom.all(Cohort)[0].name}"'
    if host and at_home and host.king and not armies.enemies(scope, kingdom):
        yield "king returns"
    for body in (id_ for army in kingdom.all(Army) for id_ in army.bodies if id_ != kingdom.id):
        if sometimes(rng, 0.2):
            yield f"return king to {body}"


def _homeward(kingdom: Kingdom, army: Army, capital: City) -> Iterator[str]:
    if army.at != capital.at and armies.errand_of(kingdom, army).goals != (capital.at,):
        yield f'march "{army.name}" to {capital.at}'


def _scout(
    scope: Scope, kingdom: Kingdom, known: Atlas, capital: City, rng: Randomness
) -> Iterator[str]:
    scouts, host = armies.find(kingdom, _SCOUTS), armies.find(kingdom, _HOST)
    if not scope.game.world.fog or (scouts and scouts.routed):
        return
    if scouts is None:
        if host and not host.routed and host.units and host.units[0].count > 10:
            yield f'transfer 3 "{host.units[0].profile.name}" from {_HOST} to {_SCOUTS}'
    elif scouts.morale <= (_RESTED if scouts.at == capital.at else _WEARY):
        yield from _homeward(kingdom, scouts, capital)
    elif not armies.errand_of(kingdom, scouts).goals:
        tables = scope.tables(Tables)
        land = (at for at, square in known.known() if travel.passable(tables, square))
        edge = [at for at in land if not all(map(known.get, known.around(at))) and at != scouts.at]
        if edge:
            edge.sort(key=lambda at: distance(at, scouts.at))
            yield f"march {_SCOUTS} to {rng.choice(edge[:12])}"


def _wage_war(
    scope: Scope, kingdom: Kingdom, known: Atlas, capital: City, rng: Randomness
) -> Iterator[str]:
    host, reserve = armies.find(kingdom, _HOST), armies.find(kingdom, _RESERVE)
    if reserve and not reserve.routed:
        if host and host.at == reserve.at and not host.routed:
            yield f"merge {_RESERVE} into {_HOST}"
        yield from _homeward(kingdom, reserve, capital)
    if host is None or host.routed:
        return
    foes = [enemy.id for enemy in armies.enemies(scope, kingdom)]
    land = domain_of(kingdom).squares
    seen = scouting.strangers(scope, kingdom) if foes else ()
    raiders = [b.at for o, b in seen if o in foes and b.at in land and b.people < host.people]
    riots = [
        riot.at
        for riot in kingdom.all(Riot)
        if host.people >= scope.tables(Tables).fortune.riot_troops
    ]
    fit = host.morale > (_RESTED if host.at == capital.at else _WEARY)
    enough = _READY if host.at == capital.at else scope.tables(Tables).campaigning.besiegers
    squares = known.known() if fit and host.people >= enough else ()
    cities = [(at, sq.owner) for at, sq in squares if sq.city and sq.owner != kingdom.id]
    cities.sort(key=lambda city: (city[1] not in foes, distance(city[0], host.at)))
    if fit and (troubles := raiders + riots):
        goal = min(troubles, key=lambda at: distance(at, host.at))
    elif cities and (cities[0][1] in foes or sometimes(rng, 0.2)):
        goal, owner = cities[0]
        if owner not in foes:
            yield f"declare war on {owner}"
        if host.at == capital.at:
            yield f"plan {_HOST} to {rng.choice(_PLANS)}"
            if (king := rulers.ruler(kingdom)) and not (king.confined or host.king):
                yield f"king joins {_HOST}"
    else:
        goal = capital.at
        if foes and host.at == goal and sometimes(rng, 0.1):
            yield f"plan {_HOST} to {rng.choice(['ambush', 'hold, tight'])}"
    square, bound = known.get(goal), armies.errand_of(kingdom, host).goals
    if goal == host.at:
        if bound:
            yield f"halt {_HOST}"
    elif bound != (goal,) and square and armies.admits(scope.tables(Tables), host)(square):
        yield f"march {_HOST} to {goal}"


def _lay_waste(
    scope: Scope, kingdom: Kingdom, known: Atlas, capital: City, rng: Randomness
) -> Iterator[str]:
    """Build an engine in war, batter what the host stands on, and perhaps raze a far conquest."""
    host, foes = armies.find(kingdom, _HOST), [each.id for each in armies.enemies(scope, kingdom)]
    if not (host and foes) or host.routed or not (square := known.get(host.at)):
        return
    engines = scope.tables(Tables).engines
    if host.at == capital.at:
        if engines and not host.engines and sometimes(rng, 0.1):
            yield f"recruit 1 {rng.choice(list(engines))} into {_HOST}"
    elif square.owner in foes:
        if host.engines and (built := {"fortress", "watch-post"}.intersection(square.works)):
            yield f"batter {min(built)} with {_HOST}"
    elif square.city and square.owner == kingdom.id:
        far = distance(host.at, capital.at) > _TOO_FAR_TO_HOLD
        if far and sometimes(rng, 0.1):
            yield f"raze {host.at}"


def _put_to_sea(scope: Scope, kingdom: Kingdom, known: Atlas, rng: Randomness) -> Iterator[str]:
    tables, fleet = scope.tables(Tables), armies.find(kingdom, _FLEET)
    harbors = [works.at for works in kingdom.all(Works) if "harbor" in works.built]
    if not (tables.ships and harbors) or not sometimes(rng, 0.2):
        return
    if fleet is None:
        yield f"launch 1 {rng.choice(list(tables.ships))} at {harbors[0]} into {_FLEET}"
    elif not fleet.routed and (ferrying := list(_ferry(scope, kingdom, known, fleet, rng))):
        yield from ferrying
    elif not fleet.routed:
        waters = [at for at, square in known.known() if tables.terrain[square.terrain].water]
        near = [at for at in waters if distance(at, harbors[0]) <= 3 and fleet.morale > _RESTED]
        yield f"sail {_FLEET} to {rng.choice(near or harbors)}"


def _ferry(
    scope: Scope, kingdom: Kingdom, known: Atlas, fleet: Army, rng: Randomness
) -> Iterator[str]:
    """Send a few marines down to the fleet, to sail with it and be put ashore."""
    tables, marines = scope.tables(Tables), armies.find(kingdom, _MARINES)
    near = ((at, known.get(at)) for at in known.around(fleet.at))
    shores = [at for at, square in near if square and travel.passable(tables, square)]
    if not shores or (marines and marines.routed):
        return
    if marines and distance(marines.at, fleet.at) > 1:
        yield f"march {_MARINES} to {shores[0]}"
    elif marines:
        if marines.people <= fleet.room:
            yield f"merge {_MARINES} into {_FLEET}"
    elif fleet.units != fleet.ships:
        if sometimes(rng, 0.5):
            yield f"land {_FLEET} at {rng.choice(shores)} as {_MARINES}"
    elif (host := armies.find(kingdom, _HOST)) and not host.routed and host.units:
        unit = host.units[0]
        if unit.count > 10 and fleet.room >= 3:
            yield f'transfer 3 "{unit.profile.name}" from {_HOST} to {_MARINES}'
