"""The words of senmir: the players' orders and the GM's decrees."""

from collections.abc import Iterable
from fractions import Fraction

from ledger.core.base.errors import Refused
from ledger.core.base.names import match, slug
from ledger.core.rulebook import slots
from ledger.core.rulebook.clerk import Given
from ledger.core.rulebook.grammar import Deed, Form, Slot, Vocabulary
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir.holdings import HOUSES, Map, Settlement, settlement_id
from ledger.rulesets.senmir.tables import ATTRIBUTES, Tables


class Claim(Deed, frozen=True):
    """Take a free square next to your land."""

    verb = "senmir.claim"
    square: str


class Found(Deed, frozen=True):
    """Begin a new settlement on a square of yours."""

    verb = "senmir.found"
    level: str
    name: str
    square: str


class Upgrade(Deed, frozen=True):
    """Begin raising a settlement to the next level."""

    verb = "senmir.upgrade"
    settlement: str


class Build(Deed, frozen=True):
    """Add a building to a settlement that has room."""

    verb = "senmir.build"
    building: str
    settlement: str


class MoveCapital(Deed, frozen=True):
    """Make another settlement the Capital, after the next upkeep."""

    verb = "senmir.move-capital"
    settlement: str


class Raise(Deed, frozen=True):
    """Raise Troops, up to your Military."""

    verb = "senmir.raise"
    count: int


class Disband(Deed, frozen=True):
    """Send Troops home."""

    verb = "senmir.disband"
    count: int


class Deal(Deed, frozen=True):
    count: int
    good: str
    realm: str
    price: Fraction | None = None


class Sell(Deal, frozen=True):
    """Sell goods. A player must order the matching purchase; with an NPC, a price is your least."""

    verb = "senmir.sell"


class Buy(Deal, frozen=True):
    """Buy goods. A player must order the matching sale; with an NPC, a price is your most."""

    verb = "senmir.buy"


class RefuseUpkeep(Deed, frozen=True):
    """Withhold this month's upkeep, or part of it."""

    verb = "senmir.refuse-upkeep"
    amount: Fraction | None = None


class Offer(Deed, frozen=True):
    """Offer a bordering NPC a price for each of some squares. The GM gives its answer."""

    verb = "senmir.offer"
    price: Fraction
    squares: tuple[str, ...]
    realm: str


class Annex(Deed, frozen=True):
    """Take the land of a realm that you have wholly defeated. The GM says how much."""

    verb = "senmir.annex"
    realm: str


class Spend(Deed, frozen=True):
    """Spend Piety, Prestige or Wealth on something. The GM says what it achieves."""

    verb = "senmir.spend"
    amount: Fraction
    currency: str
    text: str


class Check(Deed, frozen=True):
    """Try something that turns on an attribute, once a month for each. The GM sets the target."""

    verb = "senmir.check"
    attribute: str
    text: str


ORDERS = (
    Form(Claim, "claim [square] <square>", example="claim D2"),
    Form(
        Found,
        "build|found [a|an] [new] <level> [called|named] <name> at|on|in <square>",
        example='build village "Oak Ford" at D2',
    ),
    Form(Upgrade, "upgrade <settlement>", example="upgrade Camelot"),
    Form(
        Build, "build [a|an] [new] <building> in|at <settlement>", example="build market in Camelot"
    ),
    Form(
        MoveCapital,
        "move [the|my|our] capital to <settlement>",
        example='move capital to "Mill End"',
    ),
    Form(Raise, "raise|recruit <count> troop(s)", example="raise 2 troops"),
    Form(Disband, "disband <count> troop(s)", example="disband 1 troop"),
    Form(
        Sell,
        "sell <count> <good> to <realm> [at <price> [wealth] [each]]",
        "sell <count> <good> to <realm> for <price> [wealth] each",
        example="sell 7 timber to Brim",
    ),
    Form(
        Buy,
        "buy <count> <good> from <realm> [at <price> [wealth] [each]]",
        "buy <count> <good> from <realm> for <price> [wealth] each",
        example="buy 7 timber from Brim",
    ),
    Form(
        RefuseUpkeep,
        "refuse upkeep [<amount>]",
        "refuse [to pay] [<amount> [of]] [the] upkeep",
        "refuse [to pay] all|any upkeep",
        example="refuse upkeep 4",
    ),
    Form(
        Offer,
        "offer <realm> <price> [wealth] each for <squares>",
        "offer <realm> <price> [wealth] a|per square for <squares>",
        example="offer Saltmarch 12 each for D1, E1",
    ),
    Form(Annex, "annex <realm>", example="annex Brim"),
    Form(
        Spend,
        "spend <amount> <currency> on <text>",
        "spend <amount> <currency> to|for <text>",
        example="spend 1 piety on a dry harvest",
    ),
    Form(
        Check, "check <attribute> to|for <text>", example="check negotiation to win over the guilds"
    ),
)


class CallCheck(Deed, frozen=True):
    """Have a kingdom make a check now."""

    verb = "senmir.call-check"
    realm: str
    attribute: str
    target: int | None = None


class Grant(Deed, frozen=True):
    """Give squares, with any settlements on them, to a realm. Whoever held them loses them."""

    verb = "senmir.grant"
    squares: tuple[str, ...]
    realm: str


class Settle(Deed, frozen=True):
    """Put natives on a square."""

    verb = "senmir.natives"
    square: str
    name: str


class Contest(Deed, frozen=True):
    """Mark a square as contested."""

    verb = "senmir.contest"
    square: str


class Clear(Deed, frozen=True):
    """Rid a square of its natives or its contest."""

    verb = "senmir.clear"
    square: str


class SetWant(Deed, frozen=True):
    """Make an NPC want a good."""

    verb = "senmir.want"
    realm: str
    good: str


class EndWant(Deed, frozen=True):
    """End an NPC's want of a good."""

    verb = "senmir.sate"
    realm: str
    good: str


class SetOutput(Deed, frozen=True):
    """Set how much of a good a realm makes each month. With no number, it makes none."""

    verb = "senmir.output"
    realm: str
    good: str
    count: int | None = None


DECREES = (
    Form(
        CallCheck,
        "check <realm> <attribute> [against <target>]",
        example="check Avalon stability against 12",
    ),
    Form(Grant, "grant <squares> to <realm>", example="grant D2, D3 to Avalon"),
    Form(Settle, "natives <square> <name>", example='natives E3 "the reed folk"'),
    Form(Contest, "contest <square>", example="contest E3"),
    Form(Clear, "clear <square>", example="clear E3"),
    Form(SetWant, "want <realm> <good>", example="want Saltmarch timber"),
    Form(EndWant, "sate <realm> <good>", example="sate Saltmarch timber"),
    Form(
        SetOutput,
        "output <realm> <good> [<count>]",
        "output <realm> <good> 0|none",
        example="output Avalon timber 3",
    ),
)


def is_secret(given: Given[Deed]) -> bool:
    """Whether an order is hidden from some who can see its kingdom's sheet."""
    return given.cite.audience != given.kingdom.sheet


def words(scope: Scope, kingdom: Kingdom | None) -> Vocabulary:
    tables = scope.tables(Tables)
    grid = scope.game.world.one(Map).grid

    def plain_names(what: str, ids: Iterable[str]) -> Slot:
        return slots.one_of(what, {id_: id_ for id_ in ids})

    def building(text: str) -> str:
        if match(text, tables.settlements):
            raise Refused(f'a settlement needs a name and a square: build {text} "Name" at D2')
        return match(text, [HOUSES, *tables.buildings]) or slug(slots.NEW_NAME.read(text))

    return {
        "square": Slot(grid.square),
        "squares": slots.squares(grid),
        "level": plain_names("level", tables.settlements),
        "good": plain_names("good", tables.goods),
        "attribute": plain_names("attribute", ATTRIBUTES),
        "currency": plain_names("currency", ("piety", "prestige", "wealth")),
        "building": Slot(building, most_words=4),
        "settlement": _settlements(kingdom.all(Settlement) if kingdom else []),
        "name": slots.NEW_NAME,
        "price": slots.AMOUNT,
        "target": slots.COUNT,
    }


def _settlements(settlements: list[Settlement]) -> Slot:
    """By name, or by the square that one stands on."""
    names = {settlement.id: settlement.name for settlement in settlements}
    by_name = slots.one_of("settlement of yours called", names)

    def read(text: str) -> str:
        on_square = settlement_id(text) in names and slug(text) not in map(slug, names.values())
        return settlement_id(text) if on_square else str(by_name.read(text))

    return Slot(read, by_name.spell, by_name.most_words)
