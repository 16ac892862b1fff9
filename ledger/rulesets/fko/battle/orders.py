"""Orders for a battle that goes by round. A unit takes a move and an action, each on its line."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ledger.core.base.audience import Audience
from ledger.core.base.errors import Bug
from ledger.core.base.names import listed
from ledger.core.base.rules import Impossible
from ledger.core.events.record import Order
from ledger.core.kit.battles import open_battles_of
from ledger.core.rulebook.actions import Action, Decree, carry_out_orders
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.grammar import deed_of
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Battle, Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.battle import blows, casting
from ledger.rulesets.fko.battle.field import Fight
from ledger.rulesets.fko.holdings.battle import Directive, Troop
from ledger.rulesets.fko.holdings.boxes import Box
from ledger.rulesets.fko.tables.war import Formation

Blow = Literal["attack", "charge", "shoot"]
Stand = Literal["hold", "sneak", "resume"]


class Commander(NamedTuple):
    """Whoever gives a battle order: a side's player, or the GM in the player's place."""

    clerk: Clerk
    is_gm: bool = False


class BattleOrder(Action[Commander], frozen=True, kw_only=True):
    """An order for the next round. It is only noted when given, and obeyed as the round comes."""

    battle: str = ""  # needed only by a kingdom that is in more than one

    def commanded(self, commander: Commander, kingdom: Kingdom) -> Fight:
        """The battle that the order is for, if the army there heeds this commander."""
        fight = Fight(commander.clerk, _battle_of(commander.clerk, kingdom, self.battle))
        if not (commander.is_gm or fight.side(kingdom.id).commanded):
            raise Impossible(rules.COMMAND, "Only the enemy's king is there, so the GM commands.")
        if fight.side(kingdom.id).withdrawn:
            raise Impossible(rules.WITHDRAWAL, "The army is leaving the field.")
        return fight


class Intimidate(BattleOrder, frozen=True):
    """Spend the whole army's round on cowing the enemy."""

    verb = "fko.battle.intimidate"
    patterns = ("intimidate [in <battle>]",)
    example = "intimidate"

    def carry_out(self, commander: Commander, kingdom: Kingdom) -> None:
        _order_army(self.commanded(commander, kingdom), kingdom, "intimidate")


class Withdraw(BattleOrder, frozen=True):
    """Run from the field, which takes two rounds and cannot be called off."""

    verb = "fko.battle.withdraw"
    patterns = ("withdraw [in|from <battle>]",)
    example = "withdraw"

    def carry_out(self, commander: Commander, kingdom: Kingdom) -> None:
        _order_army(self.commanded(commander, kingdom), kingdom, "withdraw")


class UnitOrder(BattleOrder, frozen=True):
    unit: int

    def addressed(self, commander: Commander, kingdom: Kingdom) -> tuple[Fight, Troop]:
        """The battle and the unit that the order is for, if the unit heeds this commander."""
        fight = self.commanded(commander, kingdom)
        troop = _numbered(fight, kingdom.id, self.unit)
        if troop.led and not commander.is_gm:
            raise Impossible(rules.COMMAND, f"{fight.name(troop)} is under the general's command.")
        return fight, troop


class Move(UnitOrder, frozen=True):
    """Move a unit's north-west corner to a square, at double pace if it does nothing else."""

    verb = "fko.battle.move"
    patterns = ("unit <unit> move|moves|go|goes to <spot> [in <battle>]",)
    example = "unit 1 move to K20"

    spot: str

    def carry_out(self, commander: Commander, kingdom: Kingdom) -> None:
        fight, troop = self.addressed(commander, kingdom)
        goal = Box.read(self.spot)
        if not troop.box.at(goal.x, goal.y).within(fight.ground.bounds):
            reason = f"At {self.spot}, {fight.name(troop)} would be off the field."
            raise Impossible(rules.ROUND, reason)
        fight.confide(troop.side, replace(_given_so_far(fight, troop), goal=goal), rules.COMMAND)


class Strike(UnitOrder, frozen=True):
    """Have a unit attack, charge or shoot an enemy unit, closing first, until that unit falls."""

    verb = "fko.battle.strike"
    patterns = ("unit <unit> <blow> [at] [unit|enemy] <foe> [in <battle>]",)
    example = "unit 1 charge 2"

    blow: Blow
    foe: int

    def carry_out(self, commander: Commander, kingdom: Kingdom) -> None:
        fight, troop = self.addressed(commander, kingdom)
        foe = _numbered(fight, fight.enemy(troop.side), self.foe)
        if all(getattr(troop.profile, weapon) is None for weapon in blows.WEAPONS[self.blow]):
            reason = f"{fight.name(troop)} has no weapon to {self.blow} with."
            raise Impossible(rules.ATTACK, reason)
        if foe.hidden:
            raise Impossible(rules.SNEAK, f"{fight.name(foe)} is out of sight.")
        _set_action(fight, troop, Directive(troop.id, action=self.blow, targets=(foe.id,)))


class TakeStand(UnitOrder, frozen=True):
    """Have a unit hold its ground, sneak out of sight, or resume the plan."""

    verb = "fko.battle.stand"
    patterns = ("unit <unit> <stand> [in <battle>]",)
    example = "unit 2 hold"

    stand: Stand

    def carry_out(self, commander: Commander, kingdom: Kingdom) -> None:
        fight, troop = self.addressed(commander, kingdom)
        if self.stand != "resume":
            _set_action(fight, troop, Directive(troop.id, action=self.stand))
            return
        if old := fight.battle.get(Directive, Directive(troop.id).id):
            fight.clerk.remove(fight.battle, old, rules.COMMAND)
        text = f"{fight.name(troop)} follows the plan."
        fight.clerk.inform(fight.battle, kingdom.keepers, rules.COMMAND, text)


class Reform(UnitOrder, frozen=True):
    """Put a unit in tight, normal or loose formation, so many squares wide."""

    verb = "fko.battle.form"
    patterns = ("unit <unit> form|forms <formation> [<count> wide] [in <battle>]",)
    example = "unit 1 form tight 10 wide"

    formation: Formation
    count: int = 0

    def carry_out(self, commander: Commander, kingdom: Kingdom) -> None:
        fight, troop = self.addressed(commander, kingdom)
        reform = Directive(troop.id, action="form", formation=self.formation, number=self.count)
        _set_action(fight, troop, reform)


class Split(UnitOrder, frozen=True):
    """Make some of a unit's soldiers a unit of their own."""

    verb = "fko.battle.split"
    patterns = ("unit <unit> split|splits [off] <count> [in <battle>]",)
    example = "unit 1 split 25"

    count: int

    def carry_out(self, commander: Commander, kingdom: Kingdom) -> None:
        fight, troop = self.addressed(commander, kingdom)
        _set_action(fight, troop, Directive(troop.id, action="split", number=self.count))


class Cast(UnitOrder, frozen=True):
    """Cast a spell on units of the side that it is meant for. A dispel is for your own, unless
    you write `enemy`; it and a ward may be given other SP than they were devised with."""

    verb = "fko.battle.cast"
    patterns = ("unit <unit> cast|casts <spell> [on|at <marks>] [with <count> sp] [in <battle>]",)
    example = "unit 3 cast Haste on 1, 2"

    spell: str
    marks: tuple[int, ...] = ()  # an enemy's is below 0, where that was said
    count: int = 0

    def carry_out(self, commander: Commander, kingdom: Kingdom) -> None:
        fight, troop = self.addressed(commander, kingdom)
        with _refusing_to_cast(fight, troop):
            spell = casting.known(fight, troop, self.spell, self.count)
        hostile, enemy = fight.tables.effects[spell.effect].hostile, fight.enemy(troop.side)
        targets = [
            _numbered(fight, enemy if hostile or n < 0 else troop.side, abs(n)) for n in self.marks
        ]
        with _refusing_to_cast(fight, troop):
            casting.check(fight, troop, spell, targets)
        ids = tuple(target.id for target in targets)
        cast = Directive(troop.id, action="cast", targets=ids, spell=spell.name, number=self.count)
        _set_action(fight, troop, cast)


def heed(clerk: Clerk) -> None:
    carry_out_orders(clerk, BattleOrder, Commander(clerk))


class Command(Decree, frozen=True):
    """Give a battle order for a side or a unit that the GM commands."""

    verb = "fko.war.command"
    patterns = ("command <realm> to <bidding>",)
    example = "command Brim to unit 1 charge 2"

    realm: str
    bidding: Order

    def readers(self, scope: Scope) -> Audience:
        return scope.game.kingdom(self.realm).keepers

    def carry_out(self, clerk: Clerk) -> None:
        kingdom = clerk.game.kingdom(self.realm)
        bidding = deed_of(self.bidding, clerk.mix.deeds)
        if not isinstance(bidding, BattleOrder):
            raise Bug(f"{bidding.verb} is not a battle order")
        bidding.carry_out(Commander(clerk, is_gm=True), kingdom)


def _battle_of(scope: Scope, kingdom: Kingdom, id_: str) -> Battle:
    found = [battle for battle in open_battles_of(scope, kingdom) if id_ in ("", battle.id)]
    if len(found) > 1:
        choice = listed((f"`in {battle.id}`" for battle in found), "or")
        raise Impossible(rules.COMMAND, f"Say which battle: end the order with {choice}.")
    if not found:
        raise Impossible(rules.COMMAND, f"{kingdom.name} is in no such battle.")
    return found[0]


def _numbered(fight: Fight, side: str, number: int) -> Troop:
    standing = {troop.number: troop for troop in fight.standing(side)}
    if number not in standing:
        choice = listed(map(str, standing), "or")
        raise Impossible(rules.COMMAND, f"{fight.realm(side)} has no unit {number}, only {choice}.")
    return standing[number]


def _order_army(fight: Fight, kingdom: Kingdom, ordered: Literal["intimidate", "withdraw"]) -> None:
    counsel = replace(fight.counsel(kingdom.id), ordered=ordered)
    fight.confide(kingdom.id, counsel, rules.COMMAND, f"The army is to {ordered}.")


def _given_so_far(fight: Fight, troop: Troop) -> Directive:
    """A unit's orders for this round. A move and an action go together only within one."""
    blank = Directive(troop.id, given=fight.battle.round)
    old = fight.battle.get(Directive, blank.id)
    return old if old and old.given == blank.given else blank


def _set_action(fight: Fight, troop: Troop, action: Directive) -> None:
    """Give a unit this action in place of any other, and keep its move."""
    so_far = _given_so_far(fight, troop)
    fight.confide(troop.side, replace(action, goal=so_far.goal, given=so_far.given), rules.COMMAND)


@contextmanager
def _refusing_to_cast(fight: Fight, troop: Troop) -> Iterator[None]:
    try:
        yield
    except Impossible as failure:
        reason = f"{fight.name(troop)} cannot cast: {failure.reason}."
        raise Impossible(failure.rule, reason) from None
