import pytest

from ledger.core.rulebook.clerk import Clerk
from tests.support import Table

SET_UP = """
name = "The Kit"
rules = ["yak"]
npcs = ["Crows"]
[kingdoms.Adam]
treasury = 10
[kingdoms.Bill]
"""


@pytest.fixture
def clerk():
    """A clerk in turn 1 of a game of two players and an NPC."""
    table = Table(SET_UP)
    return Clerk(table.game, table.mix, table._stamper(), table._dice(None))


@pytest.fixture
def adam(clerk):
    return clerk.game.kingdom("adam")
