"""A small campaign in yak's own realm, and what the tests read from it."""

from ledger.core.events import outcomes
from ledger.rulesets.yak.holdings import Place
from tests.support import Table

WAR = "declare war on Bill\n"


def realm(
    adam="3 infantry", bill="2 infantry", bill_at="Billton", more="", fog=False, adam_keys=""
):
    """Adamant, the Ford and Billton lie on one road, 40 days apart; the Moor is a dead end."""
    return Table(f"""
        name = "The Road"
        rules = ["yak"]
        fog = {str(fog).lower()}
        {more}
        [places]
        Adamant = {{ owner = "Adam", settlement = "capital", roads = {{ Ford = 40 }} }}
        Ford = {{ terrain = "plains", roads = {{ Billton = 40, Moor = 60 }} }}
        Billton = {{ owner = "Bill", settlement = "town" }}
        Moor = {{ owner = "Bill" }}
        [kingdoms.Adam]
        treasury = 20
        resources = ["horses"]
        armies = [{{ name = "Red Host", units = "{adam}" }}]
        {adam_keys}
        [kingdoms.Bill]
        treasury = 20
        armies = [{{ name = "Blue Host", units = "{bill}", at = "{bill_at}" }}]
    """)


def owner(table, place):
    return table.game.world.get(Place, f"place-{place}").owner


def strengths(judged):
    return [{b.kingdom: b.strength for b in e.blows} for e in judged.facts(outcomes.Exchanged)]
