"""What a battle system is lent."""

from ledger.rulesets.kingdoms.war.theatre import THEATRE
from tests.ledger.rulesets.kingdoms.worlds import world


def test_a_battle_system_is_lent_the_books_days_and_gates():
    table = world(districts=["border"])
    scope, avalon = table.scope, table["avalon"]
    ways = dict(THEATRE.ways(scope, "at-vale-1"))
    assert (ways["at-vale-2"], ways["at-mere-2"], "at-strand-1" in ways) == (2, 3.5, False)
    open_ = [THEATRE.lets(scope, avalon, "at-vale-1", f"at-mere-{n}") for n in (1, 2)]
    assert (open_, THEATRE.days(scope)) == ([True, False], 7)
