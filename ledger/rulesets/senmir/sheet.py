"""What a senmir sheet works out, and what must always be true of it."""

from collections import Counter
from collections.abc import Iterator

from ledger.core.rulebook.contract import Figure
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir import economy, formulas, land
from ledger.rulesets.senmir.holdings import Settlement
from ledger.rulesets.senmir.tables import Tables


def figures(scope: Scope, kingdom: Kingdom) -> list[Figure]:
    if kingdom.npc or land.is_annexed(kingdom):
        return []
    population = formulas.population(scope.tables(Tables), kingdom.tracks)
    return [population, economy.upkeep_bill(scope, kingdom)]


def invariants(scope: Scope) -> Iterator[str]:
    held: Counter[str] = Counter()
    for kingdom in scope.game.kingdoms:
        squares, settlements = land.squares_of(kingdom), kingdom.all(Settlement)
        held.update(squares)
        if kingdom["size"] != len(squares):
            yield f"{kingdom.name}'s Size is not the count of its squares"
        if any(settlement.at not in squares for settlement in settlements):
            yield f"{kingdom.name} has a settlement off its land"
        if sum(settlement.capital for settlement in settlements) > 1:
            yield f"{kingdom.name} has two Capitals"
    yield from (f"{square} has two owners" for square, owners in held.items() if owners > 1)
