"""The goods that lie on a square, which the GM may add or exhaust."""

from fractions import Fraction

from msgspec.structs import replace

from ledger.core.base.errors import Bug, Refused
from ledger.core.base.names import listed
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.holdings.land import Ground, Square
from ledger.rulesets.fko.land.atlas import Atlas
from ledger.rulesets.fko.order_kinds import RealmDecree
from ledger.rulesets.fko.tables import Tables


def check_good(tables: Tables, good: str, terrain: str, output: Fraction | None) -> None:
    if not tables.goods[good].suits(terrain):
        suited = listed(tables.goods[good].terrains, "or")
        raise Refused(f"{good} cannot lie on {terrain}, only on {suited}")
    if output is not None and good in tables.bonus_goods:
        raise Refused(f"{good} is a bonus good, so it takes no amount")


class Deposit(RealmDecree, frozen=True):
    """Put a good on a square. A strategic good may be given its yield for each turn."""

    verb = "fko.deposit"
    patterns = ("deposit [<amount>] <good> at <square>",)
    example = "deposit 8 iron at G1"

    good: str
    square: str
    amount: Fraction | None = None

    def carry_out(self, clerk: Clerk) -> None:
        at, square = self.square, _true_square(clerk, self.square)
        try:
            check_good(clerk.tables(Tables), self.good, square.terrain, self.amount)
        except Refused as refusal:
            raise Impossible(rules.GOODS, f"At {at}, {refusal.message}.") from None
        rest = _without(square, self.good)
        outputs = rest.outputs | {self.good: self.amount} if self.amount else rest.outputs
        enriched = replace(rest, goods=(*rest.goods, self.good), outputs=outputs)
        _set_goods(clerk, at, enriched, f"There is {self.good} at {at}.")


class Deplete(RealmDecree, frozen=True):
    """Exhaust a square's good."""

    verb = "fko.deplete"
    patterns = ("deplete <good> at <square>",)
    example = "deplete iron at G1"

    good: str
    square: str

    def carry_out(self, clerk: Clerk) -> None:
        at, square = self.square, _true_square(clerk, self.square)
        if self.good not in square.goods:
            raise Impossible(rules.GOODS, f"There is no {self.good} at {at}.")
        text = f"The {self.good} at {at} is exhausted."
        _set_goods(clerk, at, _without(square, self.good), text)


def _true_square(clerk: Clerk, at: str) -> Square:
    square = Atlas.of(clerk).get(at)
    if not square:
        raise Bug(f"the true map has no square {at}")
    return square


def _without(square: Square, good: str) -> Square:
    outputs = {each: amount for each, amount in square.outputs.items() if each != good}
    goods = tuple(each for each in square.goods if each != good)
    return replace(square, goods=goods, outputs=outputs)


def _set_goods(clerk: Clerk, at: str, square: Square, text: str) -> None:
    world = clerk.game.world
    ground = world.one(Ground)
    goods, outputs = ground.goods | {at: square.goods}, ground.outputs | {at: square.outputs}
    clerk.change(world, replace(ground, goods=goods, outputs=outputs), rules.GOODS, text)
    if square.owner and world.fog:
        clerk.tell(clerk.game.kingdom(square.owner), rules.GOODS, text)
