"""The bases of the orders that happen at some moment of a turn, and when each one's moment comes.

An order names a character or a company by its kingdom's id and its own: `avalon/character-ada`.
"""

from msgspec import Struct

from ledger.core.base.errors import Bug
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.actions import Action
from ledger.core.rulebook.scope import Scope
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.common.scene import Scene
from ledger.rulesets.kingdoms.holdings import Location, Region, Span, Traveller


class Planned(Struct):
    """What a post's earlier orders will make, so that its later ones can name it."""

    regions: list[Region] = []
    locations: list[Location] = []
    towns: list[tuple[str, str]] = []  # each name with its location
    people: list[Traveller] = []


class TimedOrder(Action[Scene], frozen=True):
    """An order that is carried out as the turn's time goes by: by default, as soon as it starts."""

    def waits_for(self, time_is_left: bool) -> tuple[str, ...]:
        """The travellers who must have arrived before it can be carried out."""
        return ()

    def needs_a_lifestep(self, span: Span, /) -> bool:
        """Whether it is kept for the end of a lifestep."""
        return False

    def turn_away(self, scene: Scene, span: Span, /) -> None:
        """Raise `Impossible` to say why the turn has ended before its moment came."""
        raise Bug(f"the order {self.verb} was left waiting")

    def foresee(self, scope: Scope, planned: Planned, /) -> None:
        """Add what it will make and name, if it `coins_a_name`."""


class Act(TimedOrder, frozen=True):
    """Something that one character does: on arriving or, if the turn runs out first, on the way."""

    character: str

    def waits_for(self, time_is_left: bool) -> tuple[str, ...]:
        return (self.character,) if time_is_left else ()


class LifestepAct(Act, frozen=True):
    """An act that takes one lifestep of a skip."""

    def needs_a_lifestep(self, span: Span) -> bool:
        return True

    def turn_away(self, scene: Scene, span: Span) -> None:
        if not span.lifesteps:
            raise Impossible(rules.SKIP, "This takes a lifestep, in a skip of Years or Ages.")
        raise self.left_over(scene, span)

    def left_over(self, scene: Scene, span: Span, /) -> Impossible:
        """The reason why none of this skip's lifesteps had room for it."""
        raise NotImplementedError
