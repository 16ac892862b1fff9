"""Hostile armies that share a square, and how they are brought to battle."""

from msgspec.structs import replace

from ledger.core.base.audience import GM_ONLY, Audience
from ledger.core.base.names import listed
from ledger.core.base.rules import Impossible
from ledger.core.kit.battles import engage, open_battle
from ledger.core.kit.wars import War, begin_war
from ledger.core.maps.grid import in_order
from ledger.core.rulebook.actions import Decree
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.questions import Takes
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.battle.deployment import Company, Host, bare_ground, deploy
from ledger.rulesets.fko.common.modifiers import Modifiers
from ledger.rulesets.fko.holdings.battle import Battlefield, Conditions, Plan
from ledger.rulesets.fko.holdings.land import Square, Works
from ledger.rulesets.fko.holdings.magic import Spell
from ledger.rulesets.fko.holdings.profiles import Unit
from ledger.rulesets.fko.holdings.realm import Lair
from ledger.rulesets.fko.holdings.war import Army, Cohort, Forecast
from ledger.rulesets.fko.kings import rulers
from ledger.rulesets.fko.land import travel
from ledger.rulesets.fko.land.atlas import Atlas
from ledger.rulesets.fko.military import armies
from ledger.rulesets.fko.tables import Tables

_USUAL = "usual"


def join_battles(clerk: Clerk) -> None:
    """Open a battle wherever enemies share a square.

    Where three are at war they fight in pairs; by round, the third waits for the next turn.
    """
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
    busy = any(kingdom.id in b.sides and b.one(Battlefield).at == at for b in clerk.game.battles)
    return not busy and bool(_companies(clerk, kingdom, at, square))


def _companies(clerk: Clerk, kingdom: Kingdom, at: str, square: Square) -> list[Company]:
    """The units that will fight: on open water only ships, and never those keeping order."""
    afloat, king = not travel.passable(clerk.tables(Tables), square), rulers.ruler(kingdom)
    companies: list[Company] = []
    for army in armies.at(kingdom, at):
        police = armies.drafted(army.units, army.police) if army.policed == clerk.turn else ()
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
    """Whether the ruler is in a square: in the ranks, aboard a ship, or at court in its city."""
    return rulers.ruler(kingdom) is not None and rulers.whereabouts(kingdom) == at


def _host(clerk: Clerk, kingdom: Kingdom, at: str, square: Square, crowned: bool) -> Host:
    """A kingdom's armies in a square as one, on the plan of the king's or else of the largest."""
    present = sorted(armies.at(kingdom, at), key=lambda army: (not army.king, -army.people))
    joined = replace(present[0], units=())
    for army in present:
        joined = armies.reinforced(joined, army.units, army.morale)
    generals = [army.general for army in present]
    commanded = _king_is_at(kingdom, at) or not crowned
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
        shelter=_shelter(kingdom, at, square),
    )


def _shelter(kingdom: Kingdom, at: str, square: Square) -> str:
    """The ground that covers a kingdom's units as a battle in this square begins, if any does."""
    works = kingdom.get(Works, Works(at).id)
    if works and "fortress" in works.built:
        return "wall"
    if Lair(at).id in kingdom.holdings:
        return "lair"
    return "streets" if square.city and square.owner == kingdom.id else ""


class SetField(Decree, frozen=True):
    """Settle the light, the wind and the ground of the next battle in a square."""

    verb = "fko.war.field"
    patterns = ("field at <where> with <conditions>",)
    example = "field at D4 with dark, wind east, strength 20, ground forest C3:F9"

    where: str
    conditions: Conditions

    def readers(self, _: Scope) -> Audience:
        return GM_ONLY

    def carry_out(self, clerk: Clerk) -> None:
        forecast, world = Forecast(self.where, self.conditions), clerk.game.world
        if forecast.id in world.holdings:
            clerk.change(world, forecast, rules.FIELD, f"{forecast}.")
        else:
            clerk.add(world, forecast, rules.FIELD, f"{forecast}.", to=GM_ONLY)


class Unleash(Decree, frozen=True):
    """Have a kingdom or an NPC go to war."""

    verb = "fko.war.unleash"
    patterns = ("unleash <realm> on <enemy>",)
    example = "unleash Brim on Avalon"

    realm: str
    enemy: str

    def carry_out(self, clerk: Clerk) -> None:
        kingdom = clerk.game.kingdom(self.realm)
        if self.enemy == kingdom.id:
            raise Impossible(rules.BATTLE, "A kingdom cannot be at war with itself.")
        begin_war(clerk, kingdom, clerk.game.kingdom(self.enemy), rules.BATTLE)
