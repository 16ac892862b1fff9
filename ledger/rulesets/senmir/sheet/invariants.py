"""What must always be true of the kingdoms and their land."""

from collections import Counter
from collections.abc import Iterator

from ledger.core.rulebook.scope import Scope
from ledger.rulesets.senmir.holdings import Settlement
from ledger.rulesets.senmir.land.squares import squares_of


def broken(scope: Scope) -> Iterator[str]:
    held: Counter[str] = Counter()
    for kingdom in scope.game.kingdoms:
        squares, settlements = squares_of(kingdom), kingdom.all(Settlement)
        held.update(squares)
        if kingdom["size"] != len(squares):
            yield f"{kingdom.name}'s Size is not the count of its squares"
        if any(settlement.at not in squares for settlement in settlements):
            yield f"{kingdom.name} has a settlement off its land"
        if sum(settlement.capital for settlement in settlements) > 1:
            yield f"{kingdom.name} has two Capitals"
    yield from (f"{square} has two owners" for square, owners in held.items() if owners > 1)
