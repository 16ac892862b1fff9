"""What decrees leave behind them: tokens, and effects that are carried out in later turns."""

from ledger.core.base import rules
from ledger.core.base.names import slug
from ledger.core.events.record import Order
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.orders import fingerprint
from ledger.core.state.game import Holding


class Effect(Holding, frozen=True):
    """A decree that is carried out at the end of each turn from `first` to `last`."""

    kind = "core.effect/1"
    decree: Order
    first: int
    last: int | None = None

    @property
    def id(self) -> str:
        return f"effect-{self.first}-{fingerprint(self.decree)}"

    def __str__(self) -> str:
        until = "" if self.last is None else f" to turn {self.last}"
        when = f"In turn {self.last}" if self.first == self.last else f"Each turn{until}"
        return f"{when}: {self.decree}"


class Token(Holding, frozen=True):
    kind = "core.token/1"
    text: str

    @property
    def id(self) -> str:
        return f"token-{slug(self.text)[:40]}"

    def __str__(self) -> str:
        return self.text


def run_effects(clerk: Clerk) -> None:
    """Run the phase: carry out each effect that is due, and end those that are over."""
    for holder in (clerk.game.world, *clerk.realms):
        for effect in holder.all(Effect):
            origin = holder.origin(effect)
            with clerk.because(origin, within=origin.audience):
                if effect.first <= clerk.turn:
                    clerk.decree_or_say_why(effect.decree, holder, f"{holder.stream}/{effect.id}")
                if effect.last is not None and effect.last <= clerk.turn:
                    clerk.remove(holder, effect, rules.EFFECTS)
                clerk.enforce_caps()
