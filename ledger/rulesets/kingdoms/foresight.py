"""What a post's earlier orders will make, so that its later ones can name it."""

from collections.abc import Sequence

from ledger.core.rulebook.grammar import Deed, Vocabulary
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import orders, words
from ledger.rulesets.kingdoms.holdings import Character, Company, Location, Region
from ledger.rulesets.kingdoms.tables import Tables


def foresee(scope: Scope, kingdom: Kingdom, earlier: Sequence[Deed]) -> Vocabulary:
    """An order that names what is not made after all fails when its moment comes."""
    coming, most = words.Coming(), scope.tables(Tables).world.most_locations
    for deed in earlier:
        match deed:
            case orders.Settle():
                coming.towns.append((deed.name, deed.location))
            case orders.Levy():
                coming.people.append(Company(name=deed.name, at="", where="", units=0))
            case orders.Birth():
                child = Character(name=deed.name, at="", where="", stage="infant", stats={})
                coming.people.append(child)
            case orders.Explore():
                region = Region(deed.name, "", "")
                if region.id not in scope.game.world.holdings:
                    coming.regions.append(region)
                    coming.locations += [Location.of(region, n + 1) for n in range(most)]
    return words.words(scope, kingdom, coming)
