"""Orders for a battle that goes by round. A unit takes a move and an action, each on its line."""

import re
from typing import Literal, get_args

from msgspec.structs import replace

from ledger.core.base.errors import Refused
from ledger.core.base.names import listed, look_up
from ledger.core.base.rules import Impossible
from ledger.core.maps.grid import Square
from ledger.core.rulebook import slots
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.grammar import Deed, Form, Slot, Vocabulary
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Battle, Kingdom
from ledger.rulesets.fko.magic import casting
from ledger.rulesets.fko.war import rules
from ledger.rulesets.fko.war.battle import blows
from ledger.rulesets.fko.war.battle.field import Fight
from ledger.rulesets.fko.war.battle.geometry import Box
from ledger.rulesets.fko.war.battle.holdings import Directive, Troop
from ledger.rulesets.fko.war.tables import Formation

Blow = Literal["attack", "charge", "shoot"]
Stand = Literal["hold", "sneak", "resume"]


class BattleOrder(Deed, frozen=True, kw_only=True):
    battle: str = ""  # needed only by a kingdom that is in more than one


class Intimidate(BattleOrder, frozen=True):
    """Spend the whole army's round on cowing the enemy."""

    verb = "fko.battle.intimidate"


class Withdraw(BattleOrder, frozen=True):
    """Run from the field, which takes two rounds and cannot be called off."""

    verb = "fko.battle.withdraw"


class UnitOrder(BattleOrder, frozen=True):
    unit: int


class Move(UnitOrder, frozen=True):
    """Move a unit's north-west corner to a square, at double pace if it does nothing else."""

    verb = "fko.battle.move"
    spot: str


class Strike(UnitOrder, frozen=True):
    """Have a unit attack, charge or shoot an enemy unit, closing first, until that unit falls."""

    verb = "fko.battle.strike"
    blow: Blow
    foe: int


class TakeStand(UnitOrder, frozen=True):
    """Have a unit hold its ground, sneak out of sight, or resume the plan."""

    verb = "fko.battle.stand"
    stand: Stand


class Reform(UnitOrder, frozen=True):
    """Put a unit in tight, normal or loose formation, so many squares wide."""

    verb = "fko.battle.form"
    formation: Formation
    count: int = 0


class Split(UnitOrder, frozen=True):
    """Make some of a unit's soldiers a unit of their own."""

    verb = "fko.battle.split"
    count: int


class Cast(UnitOrder, frozen=True):
    """Cast a spell on units of the side that it is meant for. A dispel is for your own, unless
    you write `enemy`; it and a ward may be given other SP than they were devised with."""

    verb = "fko.battle.cast"
    spell: str
    marks: tuple[int, ...] = ()  # an enemy's is below 0, where that was said
    count: int = 0


FORMS = (
    Form(
        Move,
        "unit <unit> move|moves|go|goes to <spot> [in <battle>]",
        example="unit 1 move to K20",
    ),
    Form(
        Strike,
        "unit <unit> <blow> [at] [unit|enemy] <foe> [in <battle>]",
        example="unit 1 charge 2",
    ),
    Form(TakeStand, "unit <unit> <stand> [in <battle>]", example="unit 2 hold"),
    Form(
        Reform,
        "unit <unit> form|forms <formation> [<count> wide] [in <battle>]",
        example="unit 1 form tight 10 wide",
    ),
    Form(Split, "unit <unit> split|splits [off] <count> [in <battle>]", example="unit 1 split 25"),
    Form(
        Cast,
        "unit <unit> cast|casts <spell> [on|at <marks>] [with <count> sp] [in <battle>]",
        example="unit 3 cast Haste on 1, 2",
    ),
    Form(Intimidate, "intimidate [in <battle>]", example="intimidate"),
    Form(Withdraw, "withdraw [in|from <battle>]", example="withdraw"),
)


def _read_marks(text: str) -> tuple[int, ...]:
    said = [w for w in re.split(r"[,&\s]+", text.lower()) if w not in ("", "and", "unit", "units")]
    sign = -1 if said[:1] == ["enemy"] else 1
    if not (numbers := said[sign < 0 :]):
        raise Refused("give the units by their numbers, such as 1, 2")
    return tuple(dict.fromkeys(sign * slots.COUNT.read(number) for number in numbers))


def _spell_marks(marks: tuple[int, ...]) -> str:
    return "enemy " * (marks[0] < 0) + ", ".join(str(abs(mark)) for mark in marks)


def _choice(what: str, choices: object) -> Slot:
    return Slot(lambda text: look_up(what, text, dict.fromkeys(get_args(choices)))[0])


def words(scope: Scope, kingdom: Kingdom | None) -> Vocabulary:
    own = [b for b in scope.game.battles if kingdom is None or kingdom.id in b.sides]
    names = {name: battle.id for battle in own for name in (battle.name, battle.id)}
    by_name = slots.one_of("open battle", {name: name for name in names})
    return {
        "unit": Slot(lambda text: slots.COUNT.read(text.rstrip(":,"))),
        "foe": slots.COUNT,
        "marks": Slot(_read_marks, _spell_marks, most_words=50),
        "spot": Slot(lambda text: str(Square.read(text))),
        "blow": _choice("way to attack", Blow),
        "stand": _choice("order for a unit", Stand),
        "formation": _choice("formation", Formation),
        "battle": Slot(lambda text: names[by_name.read(text)], most_words=by_name.most_words),
    }


def heed(clerk: Clerk) -> None:
    for given in clerk.given(BattleOrder):
        with clerk.carrying_out(given):
            direct(clerk, given.kingdom, given.deed)


def _battle_of(scope: Scope, kingdom: Kingdom, id_: str) -> Battle:
    own = (b for b in scope.game.battles if kingdom.id in b.sides and not b.over)
    found = [battle for battle in own if id_ in ("", battle.id)]
    if len(found) > 1:
        choice = listed((f"`in {battle.id}`" for battle in found), "or")
        raise Impossible(rules.COMMAND, f"Say which battle: end the order with {choice}.")
    if not found:
        raise Impossible(rules.COMMAND, f"{kingdom.name} is in no such battle.")
    return found[0]


def direct(clerk: Clerk, kingdom: Kingdom, deed: BattleOrder, by_the_gm: bool = False) -> None:
    fight = Fight(clerk, _battle_of(clerk, kingdom, deed.battle))
    if not (by_the_gm or fight.side(kingdom.id).commanded):
        raise Impossible(rules.COMMAND, "Only the enemy's king is there, so the GM commands.")
    if fight.side(kingdom.id).withdrawn:
        raise Impossible(rules.WITHDRAWAL, "The army is leaving the field.")
    if not isinstance(deed, UnitOrder):
        ordered = "intimidate" if isinstance(deed, Intimidate) else "withdraw"
        counsel = replace(fight.counsel(kingdom.id), ordered=ordered)
        fight.confide(kingdom.id, counsel, rules.COMMAND, f"The army is to {ordered}.")
        return
    troop = _numbered(fight, kingdom.id, deed.unit)
    if troop.led and not by_the_gm:
        raise Impossible(rules.COMMAND, f"{fight.name(troop)} is under the general's command.")
    old = fight.battle.get(Directive, Directive(troop.id).id)
    if isinstance(deed, TakeStand) and deed.stand == "resume":
        if old:
            clerk.remove(fight.battle, old, rules.COMMAND)
        text = f"{fight.name(troop)} follows the plan."
        clerk.inform(fight.battle, kingdom.keepers, rules.COMMAND, text)
        return
    # A move and an action go together only if they are given for the same round.
    kept = old if old and old.given == fight.battle.round else Directive(troop.id)
    directive = replace(_directive(fight, troop, deed, kept), given=fight.battle.round)
    fight.confide(kingdom.id, directive, rules.COMMAND)


def _numbered(fight: Fight, side: str, number: int) -> Troop:
    standing = {troop.number: troop for troop in fight.standing(side)}
    if number not in standing:
        choice = listed(map(str, standing), "or")
        raise Impossible(rules.COMMAND, f"{fight.realm(side)} has no unit {number}, only {choice}.")
    return standing[number]


def _directive(fight: Fight, troop: Troop, deed: UnitOrder, kept: Directive) -> Directive:
    fresh = Directive(troop.id, kept.goal)
    match deed:
        case Move(spot=spot):
            goal = Box.read(spot)
            if not troop.box.at(goal.x, goal.y).within(fight.ground.bounds):
                raise Impossible(
                    rules.ROUND, f"At {spot}, {fight.name(troop)} would be off the field."
                )
            return replace(kept, goal=goal)
        case Strike(blow=blow, foe=number):
            foe = _numbered(fight, fight.enemy(troop.side), number)
            weapons = blows.WEAPONS[blow]
            if all(getattr(troop.profile, weapon) is None for weapon in weapons):
                raise Impossible(rules.ATTACK, f"{fight.name(troop)} has no weapon to {blow} with.")
            if foe.hidden:
                raise Impossible(rules.SNEAK, f"{fight.name(foe)} is out of sight.")
            return replace(fresh, action=blow, targets=(foe.id,))
        case Reform(formation=formation, count=wide):
            return replace(fresh, action="form", formation=formation, number=wide)
        case Split(count=count):
            return replace(fresh, action="split", number=count)
        case Cast():
            return _casting(fight, troop, deed, fresh)
    assert isinstance(deed, TakeStand)
    return replace(fresh, action="sneak" if deed.stand == "sneak" else "hold")


def _casting(fight: Fight, troop: Troop, deed: Cast, fresh: Directive) -> Directive:
    def refused(failure: Impossible) -> Impossible:
        return Impossible(failure.rule, f"{fight.name(troop)} cannot cast: {failure.reason}.")

    try:
        spell = casting.known(fight, troop, deed.spell, deed.count)
    except Impossible as failure:
        raise refused(failure) from None
    hostile, enemy = fight.tables.effects[spell.effect].hostile, fight.enemy(troop.side)
    targets = [
        _numbered(fight, enemy if hostile or n < 0 else troop.side, abs(n)) for n in deed.marks
    ]
    try:
        casting.check(fight, troop, spell, targets)
    except Impossible as failure:
        raise refused(failure) from None
    ids = tuple(target.id for target in targets)
    return replace(fresh, action="cast", targets=ids, spell=spell.name, number=deed.count)
