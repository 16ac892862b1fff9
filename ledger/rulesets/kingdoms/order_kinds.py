"""The kinds of order and decree that several chapters share, and when each order's moment comes.

An order names a character or a company by its kingdom's id and its own: `avalon/character-ada`.
"""

from msgspec import Struct

from ledger.core.base.audience import Audience
from ledger.core.base.errors import Bug
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.actions import Action, Decree, Written
from ledger.core.rulebook.clerk import Clerk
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


def owner_id(ref: str) -> str:
    """The kingdom's id in a reference such as `avalon/character-ada`."""
    return ref.partition("/")[0]


class AboutPeople(Written, frozen=True):
    """An order or a decree that is about one kingdom's people."""

    @property
    def kingdom_id(self) -> str:
        raise NotImplementedError

    def scene(self, clerk: Clerk) -> Scene:
        return Scene.at_present(clerk, clerk.game.kingdom(self.kingdom_id))

    def readers(self, scope: Scope, /) -> Audience:
        """Who is told of it, when the GM decrees it."""
        return scope.game.kingdom(self.kingdom_id).sheet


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


class Act(AboutPeople, TimedOrder, frozen=True):
    """Something that one character does: on arriving or, if the turn runs out first, on the way."""

    character: str

    @property
    def kingdom_id(self) -> str:
        return owner_id(self.character)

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


class PeopleDecree(AboutPeople, Decree, frozen=True):
    """A decree about one kingdom's people."""


class CharacterDecree(PeopleDecree, frozen=True):
    """Something done to a character."""

    character: str

    @property
    def kingdom_id(self) -> str:
        return owner_id(self.character)


class TravellerDecree(PeopleDecree, frozen=True):
    """Something done to a character or a company."""

    traveller: str

    @property
    def kingdom_id(self) -> str:
        return owner_id(self.traveller)
