import pytest

from tests.ledger.rulesets.yak.support import SET_UP, battle_file


@pytest.fixture
def yak(sh):
    """A campaign of battles alone, whose kingdoms have only names."""
    sh.found(SET_UP)
    return sh


@pytest.fixture
def fight(yak):
    """A function that stages Adam against Bill, on entered dice if any are given."""

    def stage(adam="infantry", bill="infantry", rolled=None, **ground):
        dice = ["--rolled", rolled] if rolled else []
        return yak.json("battle -", *dice, stdin=battle_file(adam, bill, **ground))

    return stage
