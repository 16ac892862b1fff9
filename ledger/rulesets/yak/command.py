"""Orders for the next round of a battle that goes by round, and a bot that gives them."""

from collections.abc import Iterator

from ledger.core.base.names import listed
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.contract import Randomness
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Battle, Kingdom
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.field import Field, Side
from ledger.rulesets.yak.holdings import Plan
from ledger.rulesets.yak.manoeuvres import Manoeuvre
from ledger.rulesets.yak.plans import TACTICS, Move
from ledger.rulesets.yak.units import SIEGE, Pick, headcount, picked, profile, roster

_DIVISIONS = ("sally", "guard")


def heed(clerk: Clerk) -> None:
    for given in clerk.given(Manoeuvre):
        with clerk.carrying_out(given):
            give_order(clerk, given.kingdom, given.deed)


def give_order(clerk: Clerk, kingdom: Kingdom, order: Manoeuvre) -> None:
    """A round's tactics replace the plan's for that round, and its divisions any earlier ones."""
    battle = _battle_of(clerk, kingdom, order.battle)
    field, now = Field.of(clerk, battle), battle.round + 1
    move = order.move(now, now if order.kind in (*TACTICS, "hold") else None)
    _check(field, field.sides[battle.sides.index(kingdom.id)], move)
    orders = Plan(kingdom.id, (), in_the_field=True)
    orders = battle.get(Plan, orders.id) or orders
    moves = [each for each in orders.moves if (each.last or now) >= now]
    if move.kind in (*TACTICS, *_DIVISIONS):
        clears = Move(
            "hold" if move.kind in TACTICS else "rejoin", first=move.first, last=move.last
        )
        moves += [clears] * (clears not in moves)
    orders = Plan(kingdom.id, (*moves, move), in_the_field=True)
    if orders.id in battle.holdings:
        clerk.change(battle, orders, rules.PLAN)
    else:
        clerk.add(battle, orders, rules.PLAN, to=kingdom.keepers)


def _battle_of(scope: Scope, kingdom: Kingdom, id_: str | None) -> Battle:
    found = [each for each in _fought_by(scope, kingdom) if id_ in (None, each.id)]
    if not found:
        reason = f"{kingdom.name} is in no open battle: use `plan` for the battles to come."
        raise Impossible(rules.PLAN, reason)
    if len(found) > 1:
        choice = listed((f"`at {battle.name}`" for battle in found), "or")
        raise Impossible(rules.PLAN, f"{kingdom.name} is in several battles: add {choice}.")
    return found[0]


def _fought_by(scope: Scope, kingdom: Kingdom) -> list[Battle]:
    return [each for each in scope.game.battles if kingdom.id in each.sides and not each.over]


def _check(field: Field, side: Side, move: Move) -> None:
    own = side.host.stacks + side.hidden
    if move.kind == "wait":
        raise Impossible(rules.LIE_IN_WAIT, "The battle has begun: use `conceal`.")
    if move.first < field.round:
        raise Impossible(rules.PLAN, f"Round {move.first} has been fought.")
    if move.troops and not picked(own, move.troops):
        raise Impossible(rules.PLAN, f"{side.name} has no such units here, only {roster(own)}.")


def bot(scope: Scope, kingdom: Kingdom, rng: Randomness) -> Iterator[str]:
    battles = [battle for battle in _fought_by(scope, kingdom) if battle.by_round]
    names = [battle.name for battle in battles]
    for battle in (battle for battle in battles if names.count(battle.name) == 1):
        field = Field.of(scope, battle)
        side = field.sides[battle.sides.index(kingdom.id)]
        yield from (f'{order} at "{battle.name}"' for order in _wits(field, side, rng))


def _wits(field: Field, side: Side, rng: Randomness) -> Iterator[str]:
    foe, stacks = field.foe(side), [stack for stack in side.host.stacks if stack.unit != SIEGE]
    if side.hidden:
        yield "ambush"
    if not (stacks and foe.host.stacks):
        return
    if 3 * side.headcount < headcount(foe.host.stacks):
        yield "flee"
        return
    yield "defend" if side.host.cover else rng.choice(["attack", "attack", "defend"])
    riders = [stack for stack in stacks if profile(field.tables, stack.unit).mounted]
    unit, target = (Pick(rng.choice(each).unit, 1) for each in (riders or stacks, foe.host.stacks))
    choices = [f"flank with {unit}", "hold", "stand fast", f"lose {unit.kind}", "rejoin"]
    if headcount(stacks) > 1:
        choices += [f"split {target} with {unit}", f"conceal {unit}", f"hunt with {unit}"]
        choices += [f"sally with {unit}", f"guard with {unit}", f"lead from {unit.kind}"]
    yield "reveal" if foe.host.lurking else rng.choice(choices)
