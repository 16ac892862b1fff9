"""The facts that judging gives. Each carries a branch, and a correction may supersede it.

Rulesets add none of their own: they say what happened with these, under their own rule ids and
kinds of holding. So a ledger opens and folds whatever becomes of the code that judged it.
"""

from fractions import Fraction
from typing import Any, Literal

from ledger.core.base.amounts import Term
from ledger.core.base.audience import Audience
from ledger.core.base.wording import Prose
from ledger.core.events.envelope import Fact, Stored
from ledger.core.events.record import Tables


class Outcome(Fact, frozen=True):
    """Something that judging gave. It goes in the stream of the world, a kingdom or a battle."""


class Narration(Outcome, frozen=True):
    """An outcome that tells the story of its stream, and leaves its state alone."""


class WorldMade(Outcome, frozen=True):
    topic = "world.made/1"
    fog: bool
    tables: Tables


class TableAmended(Outcome, frozen=True):
    topic = "world.amended/1"
    path: tuple[str, ...]
    before: Any
    value: Any


class BattleListed(Outcome, frozen=True):
    """The world's note of a battle, by which it knows whose streams are worth loading."""

    topic = "world.battle-listed/1"
    battle: str
    open: bool


class KingdomFounded(Outcome, frozen=True):
    topic = "kingdom.founded/1"
    name: str
    npc: bool
    sheet: Audience


class Posted(Outcome, frozen=True):
    topic = "kingdom.posted/1"
    track: str
    amount: Fraction
    terms: tuple[Term, ...]
    text: Prose


class OrderTaken(Narration, frozen=True):
    """An order comes up for judging. All that follows from it cites this event."""

    topic = "kingdom.order-taken/1"
    text: Prose
    # Its place among the orders of the event that it cites. A line number would count secrets.
    number: int | None = None


class OrderFailed(Narration, frozen=True):
    topic = "kingdom.order-failed/1"
    text: Prose


class QuestionSettled(Narration, frozen=True):
    topic = "kingdom.question-settled/1"
    question: str
    text: Prose
    answer: str


class HoldingAdded(Outcome, frozen=True):
    topic = "holding.added/1"
    holding: str
    kind: str
    fields: dict[str, Any]
    text: Prose = ""


class HoldingChanged(Outcome, frozen=True):
    topic = "holding.changed/1"
    holding: str
    fields: dict[str, Any]
    reset: tuple[str, ...] = ()  # the fields that go back to their defaults
    text: Prose = ""


class HoldingRemoved(Outcome, frozen=True):
    topic = "holding.removed/1"
    holding: str
    text: Prose = ""


class Die(Stored, frozen=True):
    sides: int
    face: int


class Rolled(Narration, frozen=True):
    topic = "dice.rolled/1"
    address: str
    expression: str
    dice: tuple[Die, ...]
    total: int
    source: Literal["seeded", "entered"]
    owner: str  # whose seed it takes
    luck: str
    text: Prose
    kingdom: str | None = None
    foreseeable: bool = False  # first made in a correction, when its seed was already known


class Told(Narration, frozen=True):
    """Something that happened and changed no number."""

    topic = "story.told/1"
    text: Prose


class Annotated(Narration, frozen=True):
    """More causes for an event whose audience is too wide to be told of them."""

    topic = "story.annotated/1"
    event: str


class BattleOpened(Outcome, frozen=True):
    topic = "battle.opened/1"
    name: Prose
    sides: tuple[str, ...]
    by_round: bool = False
    staged: bool = False  # by the GM, so that it has no aftermath


class RoundBegun(Outcome, frozen=True):
    topic = "battle.round-begun/1"
    round: int


class Blow(Stored, frozen=True):
    """One side's part in an exchange."""

    kingdom: str
    strength: Fraction
    terms: tuple[Term, ...]
    die: int
    roll: int


class Exchanged(Outcome, frozen=True):
    topic = "battle.exchanged/1"
    round: int
    blows: tuple[Blow, ...]
    winner: str | None
    damage: int
    text: Prose


class BattleEnded(Outcome, frozen=True):
    topic = "battle.ended/1"
    winner: str | None
    text: Prose
