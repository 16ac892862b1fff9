"""The decrees, and their words."""

import re
from typing import Any

from ledger.core.base.amounts import parse_amount, signed, thousandths
from ledger.core.base.errors import Refused
from ledger.core.base.expressions import Expression
from ledger.core.base.names import slug
from ledger.core.events.codec import plain, to_json
from ledger.core.events.envelope import WORLD
from ledger.core.events.record import Order
from ledger.core.rulebook import slots
from ledger.core.rulebook.grammar import WHOLE_LINE, Deed, Form, Slot, Vocabulary
from ledger.core.rulebook.scope import Scope

_DEEPEST = 4  # decrees within decrees


class Adjust(Deed, frozen=True):
    """Change one of a kingdom's numbers, by an amount or by a roll such as -2d6."""

    verb = "core.adjust"
    realm: str
    track: str
    change: str


class Test(Deed, frozen=True):
    """Roll, and carry out a decree if the roll reaches the target, or another if it does not."""

    verb = "core.test"
    realm: str
    dice: str
    difficulty: int
    branches: tuple[Order | None, Order | None] = (None, None)


class Tell(Deed, frozen=True):
    """Tell one kingdom something, in its own report."""

    verb = "core.tell"
    realm: str
    text: str


class Recur(Deed, frozen=True):
    """Carry out a decree at the end of each turn from this one on, for ever or for some turns."""

    verb = "core.recur"
    decree: Order
    count: int | None = None


class Lend(Deed, frozen=True):
    """Change a number now, and change it back after some turns."""

    verb = "core.adjust-for"
    count: int
    realm: str
    track: str
    change: str


class Create(Deed, frozen=True):
    """Give a kingdom, or the world, a holding of any kind. `show --json` has kinds and fields."""

    verb = "core.create"
    holder: str
    kind: str
    fields: dict[str, Any]


class Bestow(Deed, frozen=True):
    """Put a line on a kingdom's sheet that no rule acts on, such as a title or a relic."""

    verb = "core.bestow"
    realm: str
    text: str


class Change(Deed, frozen=True):
    """Change fields of a holding."""

    verb = "core.change"
    holder: str
    holding: str
    fields: dict[str, Any]


class Remove(Deed, frozen=True):
    """Take a holding away, or end a lasting effect."""

    verb = "core.remove"
    holder: str
    holding: str


def _change(text: str) -> str:
    text = "".join(text.lower().replace("\u2212", "-").split())
    if re.search(r"d[0-9%]", text):
        return "-" * text.startswith("-") + Expression(text.lstrip("+-")).text
    if not thousandths(amount := parse_amount(text)):
        raise Refused(f"an adjustment by {text} changes nothing")
    return signed(amount)


def _holding_id(text: str) -> str:
    """Two hyphens part the names in the id of a war or a deal."""
    return "--".join(map(slug, text.split("--")))


def _fields(text: str) -> dict[str, Any]:
    from ledger.core.documents.toml import parse_value

    fields = parse_value(text.strip() if text.lstrip().startswith("{") else "{" + text + "}")
    if not isinstance(fields, dict):
        raise Refused('write fields as in TOML: name = "Oak Ford", level = "village"')
    return {name.replace("-", "_"): plain(value) for name, value in fields.items()}


def _spell_fields(fields: dict[str, Any]) -> str:
    return ", ".join(f"{name} = {to_json(value).decode()}" for name, value in fields.items())


def words(scope: Scope) -> Vocabulary:
    def decree(text: str) -> Order:
        if len(re.findall(r"\b(?:then|each turn)\b", text)) >= _DEEPEST:
            raise Refused("too many decrees stand within each other")
        return scope.read_decree(text.strip())

    def branches(text: str) -> tuple[Order | None, Order | None]:
        parts = re.fullmatch(r"(?:then\b(.*?))?(?:\belse\b(.*))?", text, re.IGNORECASE)
        if not parts:
            raise Refused("after the target comes `then DECREE`, `else DECREE` or both")
        return (decree(parts[1]) if parts[1] else None, decree(parts[2]) if parts[2] else None)

    def spell(both: tuple[Order | None, Order | None]) -> str:
        named = zip(("then", "else"), both, strict=True)
        return " ".join(f"{word} {order}" for word, order in named if order)

    holders = {WORLD: "world"} | {each.id: each.name for each in scope.game.kingdoms}
    kinds = {kind: kind.partition("/")[0] for kind in scope.mix.holdings if kind[:5] != "core."}
    return {
        "core:track": slots.one_of("track", {id_: t.name for id_, t in scope.tracks.items()}),
        "core:change": Slot(_change),
        "core:dice": Slot(lambda text: Expression(text).text),
        "core:difficulty": slots.COUNT,
        "core:branches": Slot(branches, spell, WHOLE_LINE),
        "core:decree": Slot(decree, most_words=WHOLE_LINE),
        "core:holder": slots.one_of("kingdom", holders),
        "core:holding": Slot(_holding_id),
        "core:kind": slots.one_of("kind of holding", kinds),
        "core:fields": Slot(_fields, _spell_fields, WHOLE_LINE),
    }


DECREES = (
    Form(
        Adjust,
        "adjust <realm> <core:track> by <core:change>",
        example="adjust Brim wealth by -2d6",
    ),
    Form(
        Lend,
        "for <count> turn(s) adjust <realm> <core:track> by <core:change>",
        example="for 3 turns adjust Brim prestige by -1",
    ),
    Form(
        Recur,
        "each turn [for <count> turn(s)] <core:decree>",
        example="each turn for 3 turns adjust Brim wealth by 2",
    ),
    Form(
        Test,
        "test <realm> <core:dice> against <core:difficulty> [<core:branches>]",
        example="test Brim d20+2 against 12 then adjust Brim wealth by 5 else tell Brim No.",
    ),
    Form(Tell, "tell <realm> <text>", example="tell Brim The ferryman is a spy."),
    Form(Bestow, "bestow on <realm> <text>", example="bestow on Brim The Ferryman's Oath"),
    Form(
        Create,
        "create <core:kind> for <core:holder> with <core:fields>",
        example='create senmir.want for Fenwick with good = "timber"',
    ),
    Form(
        Change,
        "set <core:holding> of <core:holder> to <core:fields>",
        example='set settlement-f4 of Brim to name = "Queensrest"',
    ),
    Form(
        Remove,
        "remove <core:holding> from <core:holder>",
        example="remove token-the-ferrymans-oath from Brim",
    ),
)
