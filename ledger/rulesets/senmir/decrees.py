"""What the GM's decrees do."""

from fractions import Fraction

from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.grammar import Deed
from ledger.core.state.game import Holder, Holding, Kingdom
from ledger.rulesets.senmir import fortunes, land, orders, rules, sight
from ledger.rulesets.senmir.holdings import Obstacle, Output, Want
from ledger.rulesets.senmir.tables import Tables


def apply(clerk: Clerk, decree: Deed) -> None:
    world, realm = clerk.game.world, clerk.game.kingdom
    match decree:
        case orders.CallCheck():
            if realm(decree.realm).npc:
                raise Impossible(rules.CHECK, "An NPC has no attributes: use `turnledger roll`.")
            target = Fraction(decree.target or clerk.tables(Tables).checks.target)
            fortunes.roll_check(clerk, realm(decree.realm), decree.attribute, target)
        case orders.Grant():
            land.transfer(clerk, decree.squares, realm(decree.realm), rules.GRANT)
        case orders.Settle():
            _obstruct(clerk, Obstacle(decree.square, decree.name))
        case orders.Contest():
            _obstruct(clerk, Obstacle(decree.square))
        case orders.Clear():
            absent = f"{decree.square} has no natives and is not contested."
            _remove(clerk, world, Obstacle(decree.square), rules.DISPUTED_LAND, absent)
        case orders.SetWant():
            want = Want(decree.good)
            clerk.put(_npc(realm(decree.realm)), want, rules.NPC, f"{want}.")
        case orders.EndWant():
            npc = _npc(realm(decree.realm))
            _remove(clerk, npc, Want(decree.good), rules.NPC, f"{npc.name} does not want that.")
        case orders.SetOutput(count=None):
            maker, none = realm(decree.realm), Output(decree.good, 0)
            _remove(clerk, maker, none, rules.OUTPUT, f"{maker.name} makes none as it is.")
        case orders.SetOutput(count=int(count)):
            output = Output(decree.good, count)
            clerk.put(realm(decree.realm), output, rules.OUTPUT, f"{output}.")
    sight.look_around(clerk)


def _obstruct(clerk: Clerk, obstacle: Obstacle) -> None:
    if holder := land.owner(clerk, obstacle.at):
        raise Impossible(rules.DISPUTED_LAND, f"{obstacle.at} already belongs to {holder.name}.")
    clerk.put(clerk.game.world, obstacle, rules.DISPUTED_LAND, f"{obstacle}.")


def _remove(clerk: Clerk, holder: Holder, like: Holding, rule: Rule, if_absent: str) -> None:
    holding = holder.get(type(like), like.id)
    if holding is None:
        raise Impossible(rule, if_absent)
    clerk.remove(holder, holding, rule, f"No longer so: {holding}.")


def _npc(realm: Kingdom) -> Kingdom:
    if not realm.npc:
        raise Impossible(rules.NPC_TRADE, f"{realm.name} is played, and only NPCs have wants.")
    return realm
