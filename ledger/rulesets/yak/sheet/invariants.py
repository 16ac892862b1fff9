"""What must always be true of armies and generals."""

from collections.abc import Iterator

from ledger.core.rulebook.scope import Scope
from ledger.rulesets.yak.holdings import Army, Officer, army_id


def broken(scope: Scope) -> Iterator[str]:
    for kingdom in scope.game.kingdoms:
        for army in kingdom.all(Army):
            if not (army.stacks or army.ships) or any(s.count < 1 or s.wing for s in army.stacks):
                yield f"{kingdom.name}'s {army.name} has a roster that no army can have"
        for officer in kingdom.all(Officer):
            if officer.army and army_id(officer.army) not in kingdom.holdings:
                yield f"{officer.general.name} leads an army that {kingdom.name} does not have"
