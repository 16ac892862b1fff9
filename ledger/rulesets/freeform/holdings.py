"""What freeform keeps besides tracks: the places of its map, and orders that wait out a delay."""

from ledger.core.base.names import slug
from ledger.core.base.wording import Prose
from ledger.core.rulebook.grammar import Deed
from ledger.core.state.game import Holding


class Place(Holding, frozen=True):
    """A named place of the map, which everyone knows even under fog."""

    kind = "freeform.place/1"
    on_sheet = False
    name: str
    terrain: str = ""
    town: int = 0
    ways: tuple[tuple[str, int], ...] = ()  # each with its days
    owner: str | None = None
    capital: bool = False

    @property
    def id(self) -> str:
        return f"place-{self.key}"

    @property
    def key(self) -> str:
        return slug(self.name)

    def __str__(self) -> str:
        return self.name


class FilledOrder(Deed, frozen=True):
    """The id of an order that the set-up defines, and what a player wrote in its blanks."""

    order: str
    blanks: dict[str, str]


class Undertaking(Holding, frozen=True):
    """An order that has been paid for, and waits out its delay."""

    kind = "freeform.undertaking/1"
    key: str
    deed: FilledOrder
    text: Prose
    due: int
    secret: bool = False

    @property
    def id(self) -> str:
        return f"undertaking-{self.key}"

    def __str__(self) -> str:
        return f"Under way: {self.text}, due in turn {self.due}"


KINDS = (Undertaking, Place)
