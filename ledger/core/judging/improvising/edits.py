"""The decrees that create, change and remove holdings of any kind."""

from collections.abc import Iterator
from typing import Any

from msgspec import structs

from ledger.core.base import rules
from ledger.core.base.audience import GM, Audience
from ledger.core.base.errors import Refused
from ledger.core.base.names import unknown
from ledger.core.base.rules import Impossible
from ledger.core.events.codec import typed
from ledger.core.events.envelope import WORLD
from ledger.core.rulebook.actions import Decree
from ledger.core.rulebook.changes import Revised
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Game, Held, Holder, Holding, Kingdom


class _Edit(Decree, frozen=True):
    """A decree on one holding, which must leave a game that the rules can go on with."""

    holder: str

    def carry_out(self, clerk: Clerk) -> None:
        trial = Clerk(clerk.game, clerk.mix, clerk.stamper, clerk.dice)
        self.edit(trial)
        if clerk.viewer == GM:  # a part of the game need not keep the invariants of the whole
            faults = list(_faults(trial))
            excused = faults_to_excuse(clerk) if faults else set()
            for fault in faults:
                if fault not in excused:
                    raise Impossible(rules.RULING, f"That cannot be, for then {fault}.")
        self.edit(clerk)

    def edit(self, clerk: Clerk) -> None:
        """Make the edit, whatever it does to the rest of the game."""
        raise NotImplementedError

    def holder_in(self, game: Game) -> Holder:
        return game.world if self.holder == WORLD else game.kingdom(self.holder)

    def readers(self, scope: Scope) -> Audience | None:
        holder = scope.game.streams.get(f"kingdom/{self.holder}")
        return holder.sheet if isinstance(holder, Kingdom) else None


class Create(_Edit, frozen=True):
    """Give a kingdom, or the world, a holding of any kind. A sheet's JSON has kinds and fields."""

    verb = "core.create"
    patterns = ("create <core:kind> for <core:holder> with <core:fields>",)
    example = 'create senmir.want for Fenwick with good = "timber"'
    kind: str
    fields: dict[str, Any]

    def edit(self, clerk: Clerk) -> None:
        holder = self.holder_in(clerk.game)
        made = _holding(clerk.mix.holdings[self.kind], self.fields)
        if made.id in holder.holdings:
            raise Impossible(rules.RULING, f"There is such a holding already: {made.id}.")
        clerk.add(holder, made, rules.RULING, f"New: {made}.")


class _EditOfHeld(_Edit, frozen=True):
    """An edit of a holding that is there already."""

    holding: str

    def held_by(self, holder: Holder, game: Game) -> Held:
        if held := holder.holdings.get(self.holding):
            return held
        if self.holding in game.world.holdings:
            raise Refused(f"{self.holding} is the world's: write `world` in place of the kingdom")
        raise Refused(unknown("holding", self.holding, holder.holdings))

    def readers(self, scope: Scope) -> Audience | None:
        holder = scope.game.streams.get(f"kingdom/{self.holder}", scope.game.world)
        held = holder.holdings.get(self.holding)
        return held.audience if held else super().readers(scope)


class Change(_EditOfHeld, frozen=True):
    """Change fields of a holding."""

    verb = "core.change"
    patterns = ("set <core:holding> of <core:holder> to <core:fields>",)
    example = 'set settlement-f4 of Brim to name = "Queensrest"'
    fields: dict[str, Any]

    def edit(self, clerk: Clerk) -> None:
        holder = self.holder_in(clerk.game)
        held = self.held_by(holder, clerk.game)
        old = clerk.mix.holding(held)
        new = _holding(type(old), held.fields | self.fields)
        if new.id != old.id:
            raise Impossible(rules.RULING, "That would make it another holding: remove and create.")
        clerk.change(holder, new, rules.RULING, f"Now: {new}.")


class Remove(_EditOfHeld, frozen=True):
    """Take a holding away, or end a lasting effect."""

    verb = "core.remove"
    patterns = ("remove <core:holding> from <core:holder>",)
    example = "remove token-the-ferrymans-oath from Brim"

    def edit(self, clerk: Clerk) -> None:
        holder = self.holder_in(clerk.game)
        old = clerk.mix.holding(self.held_by(holder, clerk.game))
        clerk.remove(holder, old, rules.RULING, f"No more: {old}.")


def _holding(kind: type[Holding], fields: dict[str, Any]) -> Holding:
    try:
        return typed(fields, kind)
    except Refused as refusal:
        names = ", ".join(field.encode_name for field in structs.fields(kind))
        cause = refusal.message.partition("(")[2].removesuffix(")")
        raise Impossible(rules.RULING, f"{cause}. Its fields are {names}.") from None


def _faults(trial: Clerk) -> Iterator[str]:
    try:
        trial.enforce_caps()
        yield from trial.broken_invariants()
        for kingdom in trial.realms:
            trial.figures(kingdom)
        trial.chart()
    except (Refused, LookupError, ValueError, ArithmeticError):
        yield "the rules could not read the game"


@Revised
def faults_to_excuse(clerk: Clerk) -> set[str]:
    """The faults that the game had before an edit. If they counted, no two could ever be mended."""
    return set(_faults(Clerk(clerk.game, clerk.mix, clerk.stamper, clerk.dice)))
