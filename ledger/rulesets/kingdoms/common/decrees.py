"""The bases of the decrees that are about one kingdom's people."""

from ledger.core.rulebook.actions import Decree
from ledger.core.rulebook.clerk import Clerk
from ledger.rulesets.kingdoms.common.scene import Scene


def owner_id(ref: str) -> str:
    """The kingdom's id in a reference such as `avalon/character-ada`."""
    return ref.partition("/")[0]


class PeopleDecree(Decree, frozen=True):
    """A decree about one kingdom's people. It is told to those who may see that kingdom's sheet."""

    @property
    def kingdom_id(self) -> str:
        raise NotImplementedError

    def scene(self, clerk: Clerk) -> Scene:
        return Scene.at_present(clerk, clerk.game.kingdom(self.kingdom_id))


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
