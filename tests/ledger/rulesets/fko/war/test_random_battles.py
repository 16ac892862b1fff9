"""Random hosts on random ground, with random orders, keep to what any battle must."""

from itertools import combinations
from random import Random

import pytest

from ledger.core import outcomes
from tests.ledger.rulesets.fko.war.marches import MACHINES, Skirmish

SPELLS = (
    *("size 1, 900 targets, 2 rounds", "slow 40, 900 targets", "shorten 60", "heal 20", "fear 9"),
    *("dispel 12", "ward 3, 900 targets, 4 rounds", "damage 30", "disease 2", "blight 10"),
)
GROUNDS = ("cliff", "rock", "forest", "water", "height", "mist", "wall")
TACTICS = ("usual", "attack", "hold", "ambush", "intimidate")


def side(whim):
    spells = ", ".join(f'S{n} = "{craft}"' for n, craft in enumerate(whim.sample(SPELLS, 3)))
    tactic, formation = whim.choice(TACTICS), whim.choice(["tight", "normal", "loose"])
    return f"""
race = "{whim.choice(["goblin", "satyr", "minotaur", "undead"])}"
morale = {whim.randint(-60, 0)}
plan = {{ tactic = "{tactic}", formation = "{formation}" }}
wizards = [{{ name = "Mage", sp = 150 }}]
spells = {{ {spells} }}
{whim.choice(["", 'king = { path = "magical" }'])}
"""


def units(whim):
    gear = ("melee = 3", "ranged = 2", 'mount = "horse"')
    counts = (whim.choice([1, 20, 60, 400]) for _ in range(whim.randint(1, 2)))
    soldiers = [f'{{ name = "Foot", count = {count}, {whim.choice(gear)} }}' for count in counts]
    return ", ".join(soldiers + ['{ name = "catapult", count = 1 }'] * whim.randint(0, 1))


def square(whim):
    return f"{whim.choice('ABCDEFGHIJKLMNOPQRST')}{whim.randint(1, 10)}"


def post(whim):
    one, other = whim.randint(1, 4), whim.randint(1, 4)
    biddings = (
        *(f"move to {square(whim)}", f"charge {other}", f"shoot {other}", "sneak", "resume"),
        *("form loose 3 wide", "form tight", "split 7", f"cast S{other - 1} on {one}"),
    )
    return "\n".join(f"unit {one} {bidding}" for bidding in whim.sample(biddings, 2))


@pytest.mark.parametrize("seed", range(5))
def test_a_battle_ends_and_no_unit_leaves_the_field_or_stands_on_another(seed):
    whim = Random(seed)
    patches = [f"{whim.choice(GROUNDS)} {square(whim)}:{square(whim)}" for _ in range(2)]
    ground = f"ground = {patches}\ndark = {whim.choice(['true', 'false'])}"
    skirmish = Skirmish(
        units(whim), units(whim), MACHINES, ground=ground, avalon=side(whim), brim=side(whim)
    )
    for _ in range(80):
        field = skirmish.field
        standing = [troop for troop in field.troops.values() if troop.hp]
        assert all(t.box.within(field.ground.bounds) and t.hp <= t.most_hp for t in standing)
        assert all(one.box.gap(other.box) for one, other in combinations(standing, 2))
        if skirmish.turn(avalon=post(whim), brim=post(whim)).facts(outcomes.BattleEnded):
            return
    pytest.fail("morale should have ended it")
