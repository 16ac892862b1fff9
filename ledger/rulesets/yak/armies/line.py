"""How a kingdom's armies in one place draw up together, and what of them can be seen."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ledger.core.state.game import Kingdom
from ledger.rulesets.yak.armies.rosters import leader, skill_in_battle
from ledger.rulesets.yak.holdings import Army
from ledger.rulesets.yak.tactics.plans import TACTICS, Moves, lying_in_wait
from ledger.rulesets.yak.units.generals import Wing
from ledger.rulesets.yak.units.picks import ALL
from ledger.rulesets.yak.units.stacks import Stack, Stacks, merged, without

# What a wing's own plan may say. The rest is for the army that leads.
WING_MOVES = (*TACTICS, "wait", "sally", "guard")


class Line(NamedTuple):
    armies: list[Army]  # the first leads, and the others are its wings
    stacks: Stacks
    moves: Moves

    def part_of(self, army: Army, stacks: Sequence[Stack]) -> Stacks:
        return part_of(stacks, None if army is self.armies[0] else army.name)

    @property
    def in_sight(self) -> Stacks:
        return without(self.stacks, lying_in_wait(self.stacks, self.moves))


def part_of(stacks: Sequence[Stack], wing: str | None) -> Stacks:
    """The units of a wing or of the main body, as an army of their own again."""
    return merged(replace(s, wing=None) for s in stacks if (s.wing and s.wing.name) == wing)


def draw_up(kingdom: Kingdom, armies: Sequence[Army]) -> Line:
    """The line of some armies in one place.

    The best general leads, unless that army is all in hiding: the enemy would miss it.
    """

    def precedence(army: Army) -> tuple[bool, bool, int]:
        unseen = not without(army.stacks, lying_in_wait(army.stacks, army.plan))
        return unseen, army.subordinate, -skill_in_battle(leader(kingdom, army, "battle"))

    main, *others = sorted(armies, key=precedence)
    stacks, moves = main.stacks, main.plan
    for army in others:
        wing = Wing.under(army.name, leader(kingdom, army, "battle"), army.subordinate)
        stacks += tuple(replace(stack, wing=wing) for stack in army.stacks)
        moves += tuple(
            replace(move, troops=tuple(replace(p, wing=army.name) for p in move.troops or ALL))
            for move in army.plan
            if move.kind in WING_MOVES
        )
    return Line([main, *others], stacks, moves)
