"""The numbers on a kingdom's sheet."""

from fractions import Fraction

from ledger.core.base.amounts import Term
from ledger.core.base.names import title
from ledger.core.base.rules import Rule
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope, Track
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko.tables import Tables

POPULATION = Track("population", "Population", whole=True)
ECONOMY = Track(
    "economy", "Economy Income", follows="it is worked out each turn, so use a `bless` ruling"
)
FOOD = Track("food", "Food", tradable=True)
PRODUCTION = Track("standard-production", "Standard Production", tradable=True)
WEALTH = Track("wealth", "Wealth", tradable=True)
MILITARY = Track("military-production", "Military Production", tradable=True)
CULTURE = Track("cultural-production", "Cultural Production", tradable=True)
CULTURAL_VALUE = Track("cultural-value", "Cultural Value")
HAPPINESS = Track("happiness", "Happiness", whole=True)
POTENTIAL_LAND = Track("potential-land", "Potential Land Mass", whole=True)
MANNA = Track("manna", "Manna", hidden_until_used=True)
INFRASTRUCTURE = Track("infrastructure", "Spent on Infrastructure", hidden_until_used=True)
TROPHIES = Track("trophies", "Trophies", whole=True, hidden_until_used=True)
TRIUMPHS = Track("triumphs", "Triumphs", whole=True, hidden_until_used=True)
RESOURCE_POINTS = Track("resource-points", "Resource Points", whole=True, hidden_until_used=True)
SCIENCE_GRANT = Track("science-grant", "Science Grant", hidden_until_used=True)
SURVEYS = Track("surveys", "Squares to Explore", whole=True, hidden_until_used=True)

STORES = (FOOD, PRODUCTION, WEALTH, MILITARY, CULTURE)


def all_tracks(scope: Scope) -> list[Track]:
    stockpiles = (
        Track(good, title(good), hidden_until_used=True, tradable=True)
        for good in scope.tables(Tables).stockpiled
    )
    return [
        *(POPULATION, ECONOMY, *STORES, CULTURAL_VALUE, HAPPINESS, POTENTIAL_LAND, MANNA),
        *(INFRASTRUCTURE, TROPHIES, TRIUMPHS, RESOURCE_POINTS, SCIENCE_GRANT, SURVEYS),
        *stockpiles,
    ]


def gain(clerk: Clerk, kingdom: Kingdom, track: Track, rule: Rule, text: str, count: int) -> None:
    clerk.post(kingdom, track, rule, text, Term("gained", Fraction(count)))
