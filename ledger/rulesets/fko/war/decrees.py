"""What the GM may rule in war: the forces of NPCs, the fruits of adventures, and battlefields."""

from msgspec.structs import replace

from ledger.core.base.audience import GM_ONLY, Audience
from ledger.core.base.names import title
from ledger.core.base.rules import Impossible
from ledger.core.events.record import Order
from ledger.core.kit.wars import begin_war
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.grammar import WHOLE_LINE, Deed, Form, Slot, Vocabulary, read_order
from ledger.core.rulebook.orders import deed_of
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko.tables import Tables
from ledger.rulesets.fko.war import armies, creation, kings, marching, orders, recruiting, rules
from ledger.rulesets.fko.war.battle import orders as battle_orders
from ledger.rulesets.fko.war.battle.holdings import Conditions
from ledger.rulesets.fko.war.holdings import Army, Blueprint, Forecast
from ledger.rulesets.fko.war.profiles import roll_call


class SetField(Deed, frozen=True):
    """Settle the light, the wind and the ground of the next battle in a square."""

    verb = "fko.war.field"
    where: str
    conditions: Conditions


class _OnRealm(Deed, frozen=True):
    realm: str


class Muster(_OnRealm, frozen=True):
    """Give a kingdom or an NPC soldiers for nothing: of one of its designs, or of a new one."""

    verb = "fko.war.muster"
    count: int
    design: str
    where: str
    army: str = ""
    blueprint: Blueprint | None = None


class Dispatch(_OnRealm, frozen=True):
    """Order the march of an army, such as an NPC's."""

    verb = "fko.war.dispatch"
    army: str
    where: str


class Unleash(_OnRealm, frozen=True):
    """Have a kingdom or an NPC go to war."""

    verb = "fko.war.unleash"
    enemy: str


class Command(_OnRealm, frozen=True):
    """Give a battle order for a side or a unit that the GM commands."""

    verb = "fko.war.command"
    bidding: Order


class Cull(_OnRealm, frozen=True):
    """Kill some of an army's soldiers."""

    verb = "fko.war.cull"
    count: int
    army: str


class Hearten(_OnRealm, frozen=True):
    """Raise an army's morale."""

    verb = "fko.war.hearten"
    army: str
    count: int


class Dishearten(Hearten, frozen=True):
    """Lower an army's morale."""

    verb = "fko.war.dishearten"


class AwardTriumph(_OnRealm, frozen=True):
    """Award a Triumph, and with it a level for the king."""

    verb = "fko.war.triumph"


class AwardExperience(_OnRealm, frozen=True):
    """Award the king experience from an adventure."""

    verb = "fko.war.experience"
    count: int


class AwardDiplomacy(_OnRealm, frozen=True):
    """Add to the king's ranks in Diplomacy."""

    verb = "fko.war.diplomacy"
    count: int


class Equip(_OnRealm, frozen=True):
    """Give the king a magic item or an ability from the table of specials, for no points."""

    verb = "fko.war.equip"
    ability: str


class Slay(_OnRealm, frozen=True):
    """The king dies where he stands."""

    verb = "fko.war.slay"


FORMS = (
    Form(
        SetField,
        "field at <where> with <conditions>",
        example="field at D4 with dark, wind east, strength 20, ground forest C3:F9",
    ),
    Form(
        Muster,
        "muster <count> <design> for <realm> at <where> [into <army>] [with <blueprint>]",
        example="muster 80 Raiders for Brim at D4 into Horde with melee 2",
    ),
    Form(Dispatch, "dispatch <army> of <realm> to <where>", example="dispatch Horde of Brim to F8"),
    Form(Unleash, "unleash <realm> on <enemy>", example="unleash Brim on Avalon"),
    Form(Command, "command <realm> to <bidding>", example="command Brim to unit 1 charge 2"),
    Form(Cull, "cull <count> from <army> of <realm>", example="cull 10 from Horde of Brim"),
    Form(Hearten, "hearten <army> of <realm> by <count>", example="hearten Horde of Brim by 10"),
    Form(
        Dishearten,
        "dishearten <army> of <realm> by <count>",
        example="dishearten Horde of Brim by 10",
    ),
    Form(AwardTriumph, "award <realm> a triumph", example="award Avalon a triumph"),
    Form(AwardExperience, "award <realm> <count> xp", example="award Avalon 3000 xp"),
    Form(AwardDiplomacy, "award <realm> <count> diplomacy", example="award Avalon 2 diplomacy"),
    Form(
        Equip,
        "equip [the] king of <realm> with <ability>",
        example="equip king of Brim with cleave",
    ),
    Form(Slay, "slay [the] king of <realm>", example="slay king of Brim"),
)


def words(scope: Scope) -> Vocabulary:
    def read(text: str) -> Order:
        return read_order(text, battle_orders.FORMS, scope.words(None), "battle order")

    return {"bidding": Slot(read, lambda order: order.text, WHOLE_LINE)}


def readers(scope: Scope, deed: Deed) -> Audience | None:
    if isinstance(deed, Command | Dispatch):
        return scope.game.kingdom(deed.realm).keepers
    return GM_ONLY if isinstance(deed, SetField) else None


def decree(clerk: Clerk, deed: Deed) -> None:
    if isinstance(deed, SetField):
        forecast, world = Forecast(deed.where, deed.conditions), clerk.game.world
        if forecast.id in world.holdings:
            clerk.change(world, forecast, rules.FIELD, f"{forecast}.")
        else:
            clerk.add(world, forecast, rules.FIELD, f"{forecast}.", to=GM_ONLY)
        return
    assert isinstance(deed, _OnRealm)
    kingdom = clerk.game.kingdom(deed.realm)
    match deed:
        case Muster():
            _muster(clerk, kingdom, deed)
        case Dispatch(army=name, where=where):
            marching.order_march(clerk, kingdom, orders.March(name, where))
        case Unleash(enemy=enemy):
            if enemy == kingdom.id:
                raise Impossible(rules.BATTLE, "A kingdom cannot be at war with itself.")
            begin_war(clerk, kingdom, clerk.game.kingdom(enemy), rules.BATTLE)
        case Command(bidding=order):
            bidding = deed_of(order, clerk.mix.deeds)
            assert isinstance(bidding, battle_orders.BattleOrder)
            battle_orders.direct(clerk, kingdom, bidding, by_the_gm=True)
        case Cull(army=name, count=count):
            army = armies.named(kingdom, name)
            lost = armies.drafted(army.units, count)
            text = f"{army.name} loses {roll_call(lost) or 'nobody'}."
            left = replace(army, units=armies.less(army.units, lost))
            armies.store(clerk, kingdom, left, rules.ARMY, text)
        case Hearten(army=name, count=count):
            points = -count if isinstance(deed, Dishearten) else count
            _sway(clerk, kingdom, armies.named(kingdom, name), points)
        case _:
            _on_the_king(clerk, kingdom, deed)


def _muster(clerk: Clerk, kingdom: Kingdom, deed: Muster) -> None:
    if deed.blueprint is not None:
        design = recruiting.drawn_up(clerk, kingdom, deed.design, deed.blueprint)
        clerk.put(kingdom, design, rules.DESIGN, f"{design}.")
    unit = creation.unit_of(clerk, kingdom, deed.count, deed.design)
    army = recruiting.garrison(clerk, kingdom, deed.where, deed.army or unit.profile.name)
    army = armies.reinforced(army, (unit,), clerk.tables(Tables).morale.most)
    creation.check_footing(clerk, army)
    clerk.put(kingdom, army, rules.RECRUIT, f"{army.name}, at {army.at}, gains {unit}.")


def _sway(clerk: Clerk, kingdom: Kingdom, army: Army, points: int) -> None:
    table = clerk.tables(Tables).morale
    morale = min(max(army.morale + points, table.least), table.most)
    text = f"{army.name}'s morale {points:+}, to {morale}."
    clerk.change(kingdom, replace(army, morale=morale), rules.MORALE, text)


def _on_the_king(clerk: Clerk, kingdom: Kingdom, deed: Deed) -> None:
    if isinstance(deed, AwardTriumph):
        kings.award_triumph(clerk, kingdom, rules.TRIUMPH, "Awarded by the GM")
        return
    king = kings.living(kingdom)
    match deed:
        case AwardExperience(count=xp):
            kings.gain_experience(clerk, kingdom, xp)
        case AwardDiplomacy(count=ranks):
            king = replace(king, diplomacy=king.diplomacy + ranks)
            text = f"{king.name} has {king.diplomacy} ranks in Diplomacy."
            clerk.change(kingdom, king, rules.LEVEL, text)
        case Equip(ability=name):
            known = {title(id_): id_ for id_ in clerk.tables(Tables).specials}
            gift = armies.pick("special ability", name, known, rules.SPECIAL)
            if king.profile and gift in king.profile.specials:
                raise Impossible(rules.SPECIAL, f"{king.name} has {title(gift)} already.")
            king = replace(king, gifts=(*king.gifts, gift))
            kings.save(clerk, kingdom, king, rules.SPECIAL, f"{king.name} gains {title(gift)}.")
        case Slay():
            kings.fall(clerk, kingdom, rules.FALLEN)
