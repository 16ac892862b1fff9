"""The bot gives each order when its occasion comes, and the order can be carried out."""

from random import Random

import pytest

from ledger.rulesets.fko.bot import ruler
from tests.ledger.rulesets.fko.gent import Gent, reasons

MARKET = "[npcs.Market]\nprices = { cultural-production = 5 }"


class Eager(Random):
    """Does whatever the bot does only sometimes, and takes the last of any choice."""

    def random(self):
        return 0

    def choice(self, seq):
        return seq[-1]


def played(gent):
    scope = gent.seen_by("avalon")
    post = "\n".join(ruler.govern(scope, scope.game.kingdom("avalon"), Eager(0)))
    assert reasons(gent.turn(defaults=True, avalon=post)) == []
    return post


@pytest.mark.parametrize(
    ("stock", "orders"),
    [
        ("population = 2100", ["split culture 10/90", "store 100% food"]),
        ("cultural-production = 200", ["annex "]),
        ("food = 20", ["invest 5 in growth"]),
    ],
)
def test_it_uses_what_it_has(stock, orders):
    post = played(Gent(avalon=f"stock = {{ {stock} }}"))
    assert [order for order in orders if order not in post] == []


def test_it_spends_a_hoard():
    gent = Gent(avalon="stock = { wealth = 5000 }", more=MARKET)
    played(gent)
    assert gent["avalon"]["wealth"] < 200
    assert gent["avalon"]["cultural-production"] > 900


def test_it_explores():
    gent = Gent()
    gent.adjust("avalon", surveys=4)
    played(gent)
    assert gent["avalon"]["surveys"] == 0


def test_it_swaps_a_trait_that_is_spent():
    gent = Gent(avalon='traits = "scientific, artistic"')
    gent.turn_number = 24
    gent.turn()
    assert "swap scientific-1 for focus" in played(gent)


def test_at_war_it_sabotages_and_keeps_its_king_from_hunts():
    gent = Gent(avalon="stock = { wealth = 300 }", brim='works = { J3 = "fortress" }')
    gent.decree("grant I3 to Avalon")
    gent.turn(avalon="declare war on Brim")
    post = played(gent)
    assert "sabotage fortress of brim at J3" in post
    assert "decline hunts" in post
    gent.turn(avalon="make peace with Brim", brim="make peace with Avalon")
    assert "join hunts" in played(gent)


def test_its_settlers_take_ship():
    gent = Gent(
        avalon="""cities = [{ name = "Port", at = "B7" }]
            works = { B7 = "harbor" }
            stock = { population = 1500, military-production = 100 }""",
        more="[ships]\ncog = { price = 60, crew = 10, hold = 1100, hp = 40, speed = 50 }",
    )
    gent.turn(avalon="launch 1 cog at B7 into Navy")
    assert "embark settlers" in played(gent)
