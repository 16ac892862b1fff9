"""Random hosts on random ground, with random orders, keep to what any battle must."""

from itertools import combinations
from random import Random

import pytest

from ledger.core.events import outcomes
from tests.ledger.rulesets.fko.marches import MACHINES, Skirmish

SPELLS = (
    *("size 1, 900 targets, 2 rounds", "slow 40, 900 targets", "shorten 60", "heal 20", "fear 9"),
    *("dispel 12", "ward 3, 900 targets, 4 rounds", "damage 30", "disease 2", "blight 10"),
)
GROUNDS = ("cliff", "rock", "forest", "water", "height", "mist", "wall")
TACTICS = ("usual", "attack", "hold", "ambush", "intimidate")


def side(rng):
    spells = ", ".join(f'S{n} = "{craft}"' for n, craft in enumerate(rng.sample(SPELLS, 3)))
    tactic, formation = rng.choice(TACTICS), rng.choice(["tight", "normal", "loose"])
    return f"""
race = "{rng.choice(["goblin", "satyr", "minotaur", "undead"])}"
morale = {rng.randint(-60, 0)}
plan = {{ tactic = "{tactic}", formation = "{formation}" }}
wizards = [{{ name = "Mage", sp = 150 }}]
spells = {{ {spells} }}
{rng.choice(["", 'king = { path = "magical" }'])}
"""


def units(rng):
    gear = ("melee = 3", "ranged = 2", 'mount = "horse"')
    counts = (rng.choice([1, 20, 60, 400]) for _ in range(rng.randint(1, 2)))
    soldiers = [f'{{ name = "Foot", count = {count}, {rng.choice(gear)} }}' for count in counts]
    return ", ".join(soldiers + ['{ name = "catapult", count = 1 }'] * rng.randint(0, 1))


def square(rng):
    return f"{rng.choice('ABCDEFGHIJKLMNOPQRST')}{rng.randint(1, 10)}"


def post(rng):
    one, other = rng.randint(1, 4), rng.randint(1, 4)
    biddings = (
        *(f"move to {square(rng)}", f"charge {other}", f"shoot {other}", "sneak", "resume"),
        *("form loose 3 wide", "form tight", "split 7", f"cast S{other - 1} on {one}"),
    )
    return "\n".join(f"unit {one} {bidding}" for bidding in rng.sample(biddings, 2))


@pytest.mark.parametrize("seed", range(5))
def test_a_battle_ends_and_no_unit_leaves_the_field_or_stands_on_another(seed):
    rng = Random(seed)
    patches = [f"{rng.choice(GROUNDS)} {square(rng)}:{square(rng)}" for _ in range(2)]
    ground = f"ground = {patches}\ndark = {rng.choice(['true', 'false'])}"
    skirmish = Skirmish(
        units(rng), units(rng), MACHINES, ground=ground, avalon=side(rng), brim=side(rng)
    )
    for _ in range(80):
        field = skirmish.field
        standing = [troop for troop in field.troops.values() if troop.hp]
        assert all(t.box.within(field.ground.bounds) and t.hp <= t.most_hp for t in standing)
        assert all(one.box.gap(other.box) for one, other in combinations(standing, 2))
        if skirmish.turn(avalon=post(rng), brim=post(rng)).facts(outcomes.BattleEnded):
            return
    pytest.fail("morale should have ended it")
