"""Battle orders. The same words make a plan, in a battle file or for an army."""

from typing import ClassVar

from ledger.core.base.errors import Refused
from ledger.core.base.names import listed
from ledger.core.base.rules import Impossible
from ledger.core.kit.battles import open_battles_of
from ledger.core.rulebook.actions import Action, carry_out_orders
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Battle, Kingdom
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.battle.field import Field, Side
from ledger.rulesets.yak.holdings import Plan
from ledger.rulesets.yak.tactics.plans import TACTICS, Kind, Move
from ledger.rulesets.yak.units.picks import Picks, picked
from ledger.rulesets.yak.units.stacks import roster

_ROUNDS = "[in round <yak:round>] [from round <yak:since>] [until round <yak:until>]"
_DIVISIONS = ("sally", "guard")


class Manoeuvre(Action[Clerk], frozen=True):
    """An order for the next round of a battle that goes by round."""

    kind: ClassVar[Kind]
    units: Picks = ()
    kinds: Picks = ()
    targets: Picks = ()
    count: int | None = None
    round: int | None = None
    since: int | None = None
    until: int | None = None
    battle: str | None = None

    @property
    def betrays_a_secret(self) -> bool:
        return True

    def move(self, first: int = 1, last: int | None = None) -> Move:
        """The order as a move, for the rounds that it names or else for those given."""
        if self.round and (self.since or self.until):
            raise Refused("give either `in round` or `from round` and `until round`")
        if self.round or self.since or self.until:
            first, last = self.round or self.since or first, self.round or self.until
        if last and last < first:
            raise Refused(f"round {last} comes before round {first}")
        return Move(self.kind, self.units or self.kinds, self.targets, self.count, first, last)

    def check(self, field: Field, side: Side, move: Move) -> None:
        own = side.host.stacks + side.hidden
        if move.first < field.round:
            raise Impossible(rules.PLAN, f"Round {move.first} has been fought.")
        if move.troops and not picked(own, move.troops):
            raise Impossible(rules.PLAN, f"{side.name} has no such units here, only {roster(own)}.")

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        battle = _battle_of(clerk, kingdom, self.battle)
        field = Field.of(clerk, battle)
        lasts_a_round = self.kind in (*TACTICS, "hold")
        move = self.move(field.round, field.round if lasts_a_round else None)
        self.check(field, field.sides[battle.sides.index(kingdom.id)], move)
        _add_to_field_orders(clerk, battle, kingdom, move)


def heed(clerk: Clerk) -> None:
    carry_out_orders(clerk, Manoeuvre, clerk)


def _battle_of(scope: Scope, kingdom: Kingdom, id_: str | None) -> Battle:
    found = [each for each in open_battles_of(scope, kingdom) if id_ in (None, each.id)]
    if not found:
        reason = f"{kingdom.name} is in no open battle: use `plan` for the battles to come."
        raise Impossible(rules.PLAN, reason)
    if len(found) > 1:
        choice = listed((f"`at {battle.name}`" for battle in found), "or")
        raise Impossible(rules.PLAN, f"{kingdom.name} is in several battles: add {choice}.")
    return found[0]


def _add_to_field_orders(clerk: Clerk, battle: Battle, kingdom: Kingdom, move: Move) -> None:
    """Book a move. A round's tactics replace the plan's, and its divisions any earlier ones."""
    blank, now = Plan(kingdom.id, (), in_the_field=True), battle.round + 1
    earlier = battle.get(Plan, blank.id) or blank
    moves = [each for each in earlier.moves if (each.last or now) >= now]
    if move.kind in (*TACTICS, *_DIVISIONS):
        undoing: Kind = "hold" if move.kind in TACTICS else "rejoin"
        if (clears := Move(undoing, first=move.first, last=move.last)) not in moves:
            moves.append(clears)
    orders = Plan(kingdom.id, (*moves, move), in_the_field=True)
    if orders.id in battle.holdings:
        clerk.change(battle, orders, rules.PLAN)
    else:
        clerk.add(battle, orders, rules.PLAN, to=kingdom.keepers)


def _with_rounds(pattern: str) -> tuple[str, ...]:
    """The patterns of a battle order, which may go on to name its rounds and its battle."""
    return (f"{pattern} {_ROUNDS} [at <yak:battle>]",)


class Attack(Manoeuvre, frozen=True):
    """Take the offensive stance, from this round on."""

    verb = "yak.attack"
    kind = "attack"
    patterns = _with_rounds("attack")
    example = "attack"


class Defend(Manoeuvre, frozen=True):
    """Take the defensive stance, from this round on."""

    verb = "yak.defend"
    kind = "defend"
    patterns = _with_rounds("defend")
    example = "defend from round 3"


class Sally(Manoeuvre, frozen=True):
    """Divide the army: these units attack, whatever the stance of the rest."""

    verb = "yak.sally"
    kind = "sally"
    patterns = _with_rounds("sally [forth|out] with <yak:units>")
    example = "sally with all cavalry"


class Guard(Manoeuvre, frozen=True):
    """Divide the army: these units defend, whatever the stance of the rest."""

    verb = "yak.guard"
    kind = "guard"
    patterns = _with_rounds("guard with <yak:units>")
    example = "guard with 2 archers"


class Rejoin(Manoeuvre, frozen=True):
    """Make a divided army whole again."""

    verb = "yak.rejoin"
    kind = "rejoin"
    patterns = _with_rounds("rejoin")
    example = "rejoin"


class Split(Manoeuvre, frozen=True):
    """Try to cut some of the enemy off, and fight them apart with the units named."""

    verb = "yak.split"
    kind = "split"
    patterns = _with_rounds("split [off] <yak:targets> with <yak:units>")
    example = "split 1 siege weapon with 2 cavalry"


class Flank(Manoeuvre, frozen=True):
    """Try to turn the enemy's flank."""

    verb = "yak.flank"
    kind = "flank"
    patterns = _with_rounds("flank with <yak:units>")
    example = "flank with 2 cavalry"


class Conceal(Manoeuvre, frozen=True):
    """Try to hide some units. They deal no damage this round."""

    verb = "yak.conceal"
    kind = "conceal"
    patterns = _with_rounds("conceal|hide <yak:units>")
    example = "conceal 2 scouts in round 1"


class LieInWait(Manoeuvre, frozen=True):
    """Hide units before the battle, on home ground or if first to the field. Only a plan can."""

    verb = "yak.lie-in-wait"
    kind = "wait"
    patterns = _with_rounds("lie in wait with <yak:units>")
    example = "lie in wait with 2 ambushers"

    def check(self, field: Field, side: Side, move: Move) -> None:
        raise Impossible(rules.LIE_IN_WAIT, "The battle has begun: use `conceal`.")


class Reveal(Manoeuvre, frozen=True):
    """Search for hidden enemies, with these units or all that may."""

    verb = "yak.reveal"
    kind = "reveal"
    patterns = _with_rounds("reveal [with <yak:units>]")
    example = "reveal with 1 scout"


class Hunt(Manoeuvre, frozen=True):
    """Attack any enemy units that leave the line to hide."""

    verb = "yak.hunt"
    kind = "hunt"
    patterns = _with_rounds("hunt with <yak:units>")
    example = "hunt with 1 cavalry"


class Ambush(Manoeuvre, frozen=True):
    """Spring out with these hidden units, or all of them."""

    verb = "yak.ambush"
    kind = "ambush"
    patterns = _with_rounds("ambush [with <yak:units>]")
    example = "ambush"


class Hold(Manoeuvre, frozen=True):
    """Try no tactic this round, whatever the plan says."""

    verb = "yak.hold"
    kind = "hold"
    patterns = _with_rounds("hold")
    example = "hold"


class Flee(Manoeuvre, frozen=True):
    """Quit the field: now, or once you are down to so many units."""

    verb = "yak.flee"
    kind = "flee"
    patterns = _with_rounds("flee|retreat [with <count> unit(s) left]")
    example = "flee with 2 units left"


class Stand(Manoeuvre, frozen=True):
    """Give up any thought of flight."""

    verb = "yak.stand"
    kind = "stand"
    patterns = _with_rounds("stand fast|firm")
    example = "stand fast"


class Lose(Manoeuvre, frozen=True):
    """Name the kinds of unit that take damage, in order."""

    verb = "yak.lose"
    kind = "lose"
    patterns = _with_rounds("lose <yak:kinds>")
    example = "lose infantry, pikemen"


class Lead(Manoeuvre, frozen=True):
    """Name the kind of unit that your general fights with, searches with and hides with."""

    verb = "yak.lead"
    kind = "lead"
    patterns = _with_rounds("lead from <yak:kinds>")
    example = "lead from cavalry"
