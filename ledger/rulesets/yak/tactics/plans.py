"""What a side means to do: a list of moves, each for some rounds."""

from functools import lru_cache
from typing import Literal, NamedTuple, assert_never

from ledger.core.events.envelope import Stored
from ledger.rulesets.yak.units.generals import Stance
from ledger.rulesets.yak.units.picks import Picks, kinds_of, picked
from ledger.rulesets.yak.units.profiles import SIEGE
from ledger.rulesets.yak.units.stacks import Stacks

Tactic = Literal["split", "flank", "conceal", "reveal", "ambush", "hunt"]
Kind = Literal[
    Tactic,
    "hold",
    "attack",
    "defend",
    "sally",
    "guard",
    "rejoin",
    "flee",
    "stand",
    "lose",
    "lead",
    "wait",
]
TACTICS = ("split", "flank", "conceal", "reveal", "ambush", "hunt")
_SPELT = {
    "split": "split {foes} with {troops}",
    "conceal": "conceal {troops}",
    "lose": "lose {kinds}",
    "lead": "lead from {kinds}",
    "wait": "lie in wait with {troops}",
    "stand": "stand fast",
}


class Move(Stored, frozen=True):
    kind: Kind
    troops: Picks = ()
    foes: Picks = ()
    left: int | None = None  # flight waits until the side is down to so many units
    first: int = 1
    last: int | None = None

    def covers(self, round_: int) -> bool:
        return self.first <= round_ <= (self.last or round_)

    @property
    def action(self) -> str:
        """The move as it is ordered, without its rounds."""
        troops, foes = (", ".join(map(str, picks)) for picks in (self.troops, self.foes))
        kinds = kinds_of(self.troops)
        usual = self.kind + " with {troops}" if troops else self.kind
        left = (
            f" with {self.left} {'unit' if self.left == 1 else 'units'} left" if self.left else ""
        )
        return _SPELT.get(self.kind, usual).format(troops=troops, foes=foes, kinds=kinds) + left

    def __str__(self) -> str:
        if self.first == self.last:
            return f"{self.action} in round {self.first}"
        since = f" from round {self.first}" if self.first > 1 else ""
        until = f" until round {self.last}" if self.last else ""
        return self.action + since + until


Moves = tuple[Move, ...]


def stance_move(stance: Stance, first: int = 1) -> Move:
    return Move("attack" if stance == "offensive" else "defend", first=first)


class Intent(NamedTuple):
    """A plan, read for one round."""

    stance: Stance | None = None
    divisions: Moves = ()
    tactics: Moves = ()
    victims: Picks = ()
    escort: Picks = ()  # the kind of unit that the general fights with
    flight: Move | None = None

    def of(self, kind: Tactic) -> list[Move]:
        return [move for move in self.tactics if move.kind == kind]

    def flees(self, units: int) -> bool:
        return self.flight is not None and units <= (self.flight.left or units)


@lru_cache(maxsize=1024)
def intent(moves: Moves, round_: int) -> Intent:
    """The moves in force in a round. The later of a sort wins; tactics and divisions add up."""
    found = Intent()
    for move in (move for move in moves if move.covers(round_)):
        match move.kind:
            case "attack" | "defend":
                found = found._replace(stance="offensive" if move.kind == "attack" else "defensive")
            case "sally" | "guard":
                found = found._replace(divisions=(*found.divisions, move))
            case "rejoin":
                found = found._replace(divisions=())
            case "flee" | "stand":
                found = found._replace(flight=move if move.kind == "flee" else None)
            case "lose":
                found = found._replace(victims=move.troops)
            case "lead":
                found = found._replace(escort=move.troops)
            case "hold":
                found = found._replace(tactics=())
            case "split" | "flank" | "conceal" | "reveal" | "ambush" | "hunt":
                found = found._replace(tactics=(*found.tactics, move))
            case "wait":
                pass  # it is done before the first round: see `lying_in_wait`
            case _:
                assert_never(move.kind)
    return found


def lying_in_wait(stacks: Stacks, moves: Moves) -> Stacks:
    """The units that a plan would hide before the battle."""
    picks = tuple(pick for move in moves if move.kind == "wait" for pick in move.troops)
    return picked([stack for stack in stacks if stack.unit != SIEGE], picks)


def horizon(moves: Moves) -> int:
    """The round from which a plan reads the same for ever."""
    return max((max(move.first, (move.last or 0) + 1) for move in moves), default=1)
