"""A kingdom's spells."""

from ledger.core.base.names import counted, slug
from ledger.core.state.game import Holding


class Spell(Holding, frozen=True):
    kind = "fko.spell/1"
    name: str
    effect: str
    amount: int
    targets: int = 0  # none where the effect has its own
    rounds: int = 0

    @property
    def id(self) -> str:
        return f"spell-{slug(self.name)}"

    def __str__(self) -> str:
        parts = [f"{self.effect.replace('-', ' ')} {self.amount}"]
        if self.targets:
            parts.append(f"up to {self.targets} targets")
        if self.rounds:
            parts.append(counted(self.rounds, "round"))
        return f"The spell {self.name}: {', '.join(parts)}"
