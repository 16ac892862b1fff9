"""The orders with which a player governs."""

from fractions import Fraction

from ledger.core.rulebook.grammar import Deed, Form


class Split(Deed, frozen=True):
    """Share Economy among Food, Standard Production and Wealth, in percent, until changed.

    `split economy default` goes back to covering the upkeeps first.
    """

    verb = "fko.split"
    shares: tuple[Fraction, ...]


class SplitCulture(Deed, frozen=True):
    """Share Culture between Cultural Production and Happiness, in percent, until changed."""

    verb = "fko.split-culture"
    halves: tuple[Fraction, ...]


class KeepHappiness(Deed, frozen=True):
    """Pay each turn what this rating takes, as far as the Culture income goes."""

    verb = "fko.keep-happiness"
    rating: int


class StoreFood(Deed, frozen=True):
    """Store this share of each turn's spare Food. The rest goes to growth."""

    verb = "fko.store-food"
    percent: Fraction


class Protect(Deed, frozen=True):
    """Pay this much Wealth against spies in every turn."""

    verb = "fko.protect"
    outlay: Fraction


class Donate(Deed, frozen=True):
    """Give this much Wealth to any festival."""

    verb = "fko.donate"
    outlay: Fraction


class JoinHunts(Deed, frozen=True):
    """Let the king ride to any hunt, as he does at first."""

    verb = "fko.join-hunts"


class DeclineHunts(Deed, frozen=True):
    """Keep the king from hunts."""

    verb = "fko.decline-hunts"


class Pick(Deed, frozen=True):
    """Take a cultural trait. A branch alone stands for its next step."""

    verb = "fko.pick"
    trait: str


class Swap(Deed, frozen=True):
    """Exchange one trait for another, in a turn that brings a pick."""

    verb = "fko.swap"
    held: str
    trait: str


class Build(Deed, frozen=True):
    """Build infrastructure, a square at a time, for Standard Production."""

    verb = "fko.build"
    work: str
    squares: tuple[str, ...]


class BuyCapacity(Deed, frozen=True):
    """Buy Potential Land Mass with Standard Production."""

    verb = "fko.buy-capacity"
    count: int


class Annex(Deed, frozen=True):
    """Take in free squares on the border, for Cultural Production and Potential Land Mass."""

    verb = "fko.annex"
    squares: tuple[str, ...]


class Research(Deed, frozen=True):
    """Fund a research, as far as the cap allows: with a sum, or else up to its next level."""

    verb = "fko.research"
    study: str
    amount: Fraction | None = None


class Invest(Deed, frozen=True):
    """Turn Cultural Production into Cultural Value or Manna, or stored Food into growth.

    With no sum, the whole store goes.
    """

    verb = "fko.invest"
    venture: str
    amount: Fraction | None = None


class Achieve(Deed, frozen=True):
    """Make a great work from Cultural Value. The GM prices any that the book does not."""

    verb = "fko.achieve"
    name: str
    count: int | None = None


class Pray(Deed, frozen=True):
    """Ask the gods for something. A Religious people may be answered at once."""

    verb = "fko.pray"
    text: str


class Buy(Deed, frozen=True):
    """Buy from a power that nobody plays."""

    verb = "fko.buy"
    amount: Fraction
    ware: str
    realm: str


class Sell(Deed, frozen=True):
    """Sell to a power that nobody plays."""

    verb = "fko.sell"
    amount: Fraction
    ware: str
    realm: str


class Explore(Deed, frozen=True):
    """Reveal squares with an Expansionistic gift. Each must touch two that are known by then."""

    verb = "fko.explore"
    squares: tuple[str, ...]


class RaiseSettlers(Deed, frozen=True):
    """Gather settlers at a city, or else at the capital. Their city will bear their name."""

    verb = "fko.raise-settlers"
    name: str
    square: str | None = None


class SendSettlers(Deed, frozen=True):
    """Move settlers, for as many turns as it takes. Any who are aboard ship go ashore."""

    verb = "fko.send-settlers"
    name: str
    square: str


class Found(Deed, frozen=True):
    """Have settlers found their city on reaching a square. If there are none, they are raised.

    The city takes the squares named, as far as it can, and then the best near it.
    """

    verb = "fko.found"
    name: str
    square: str
    squares: tuple[str, ...] = ()


class EmbarkSettlers(Deed, frozen=True):
    """Put settlers aboard a fleet that lies in or beside their square."""

    verb = "fko.embark-settlers"
    name: str


class RecallSettlers(Deed, frozen=True):
    """Return settlers who are within the borders to the population."""

    verb = "fko.recall-settlers"
    name: str


class Quell(Deed, frozen=True):
    """Set soldiers who stand at a riot to end it. They cannot fight in this turn."""

    verb = "fko.quell"
    square: str


class ExchangeTrophies(Deed, frozen=True):
    """Give up ten trophies for a Triumph."""

    verb = "fko.exchange-trophies"


class Redeem(Deed, frozen=True):
    """Turn a festival's Resource Point into one of any store."""

    verb = "fko.redeem"
    store: str


class Mission(Deed, frozen=True, kw_only=True):
    realm: str
    stake: int | None = None  # the whole outlay

    @property
    def betrays_a_secret(self) -> bool:
        return True


class Spy(Mission, frozen=True):
    """Have a spy read a kingdom's sheet, or do anything else that the GM then judges."""

    verb = "fko.spy"
    text: str = ""


class Steal(Mission, frozen=True):
    """Have a spy steal part of a store, or a Seed."""

    verb = "fko.steal"
    loot: str


class Sabotage(Mission, frozen=True):
    """Have a spy wreck some infrastructure."""

    verb = "fko.sabotage"
    work: str
    square: str


class Incite(Mission, frozen=True):
    """Have a spy start a riot, in the capital or in the city nearest to a square."""

    verb = "fko.incite"
    square: str | None = None


class Assassinate(Mission, frozen=True):
    """Have a spy kill a king."""

    verb = "fko.assassinate"


class FreeSpy(Deed, frozen=True):
    """Send a captured spy home."""

    verb = "fko.free-spy"
    realm: str


class ExecuteSpy(Deed, frozen=True):
    """Put a captured spy to death."""

    verb = "fko.execute-spy"
    realm: str


_STAKE = "[with|for <stake> [wealth]]"

ORDERS = (
    Form(Split, "split economy <shares>", "split <shares>", example="split economy 40/40/20"),
    Form(SplitCulture, "split culture <halves>", example="split culture 25/75"),
    Form(KeepHappiness, "keep|set happiness at|to <rating>", example="keep happiness at 60"),
    Form(StoreFood, "store <percent> [of] [spare] food", example="store 50% food"),
    Form(
        Protect,
        "protect with <outlay> [wealth]",
        "protection <outlay>",
        "spend <outlay> [wealth] on protection",
        example="protect with 5",
    ),
    Form(Donate, "donate <outlay> [wealth] [to festival(s)]", example="donate 5 to festivals"),
    Form(JoinHunts, "join|accept hunt(s)", example="join hunts"),
    Form(DeclineHunts, "decline|refuse hunt(s)", example="decline hunts"),
    Form(Pick, "pick|choose [trait] <trait>", example="pick focus gold"),
    Form(Swap, "swap [trait] <held> for|with <trait>", example="swap agricultural for artistic"),
    Form(Build, "build [a|an] <work> at|on|in <squares>", example="build road at D2, D3"),
    Form(
        BuyCapacity,
        "buy <count> potential land [mass]",
        "buy|build <count> [city] capacity|plm",
        example="buy 1 potential land",
    ),
    Form(Annex, "annex|assimilate|claim <squares>", example="annex D2"),
    Form(
        Research,
        "research <study> [with|for <amount> [wealth]]",
        "spend|put <amount> [wealth] in|into|on research|researching [into] <study>",
        example="research weaponsmithing with 8",
    ),
    Form(
        Invest,
        "invest [<amount>] in|into <venture>",
        "invest|spend|put all|everything in|into|on <venture>",
        "invest|spend|put <amount> [food|culture] in|into|on <venture>",
        example="invest 2 in cultural value",
    ),
    Form(
        Achieve,
        "achieve <name> [for|with <count> [point(s)]]",
        example='achieve "The Long Song" for 50',
    ),
    Form(Pray, "pray for <text>", example="pray for rain"),
    Form(Buy, "buy <amount> <ware> from <realm>", example="buy 10 iron from Saltmarch"),
    Form(Sell, "sell <amount> <ware> to <realm>", example="sell 10 food to Saltmarch"),
    Form(Explore, "explore <squares>", example="explore J4, J5"),
    Form(
        RaiseSettlers,
        "raise settler(s) <name> [at|in <square>]",
        "raise [a] settler(s) called|named|for <name> [at|in <square>]",
        example="raise settlers Newhaven",
    ),
    Form(
        SendSettlers,
        "send|move settler(s) <name> to <square>",
        "send|move [the] <name> settler(s) to <square>",
        example="send settlers Newhaven to H6",
    ),
    Form(
        Found,
        "found [city] <name> at|on|in <square> [claiming|with <squares>]",
        "found a|the [new] city [called|named|of] <name> at|on|in <square> [claiming <squares>]",
        example="found Newhaven at H6 claiming H7, H8",
    ),
    Form(EmbarkSettlers, "embark settler(s) <name>", example="embark settlers Newhaven"),
    Form(RecallSettlers, "recall settler(s) <name>", example="recall settlers Newhaven"),
    Form(Quell, "quell [the] riot at|in <square>", example="quell riot at D2"),
    Form(ExchangeTrophies, "exchange trophies [for a triumph]", example="exchange trophies"),
    Form(Redeem, "redeem [a] [resource] point for <store>", example="redeem point for wealth"),
    Form(Spy, f"spy on <realm> {_STAKE} [to <text>]", example="spy on Brim with 25"),
    Form(Steal, f"steal [a|the] <loot> from <realm> {_STAKE}", example="steal wealth from Brim"),
    Form(
        Sabotage,
        f"sabotage [the] <work> of <realm> at <square> {_STAKE}",
        example="sabotage fortress of Brim at D2",
    ),
    Form(
        Incite,
        f"incite [a] riot in <realm> [at <square>] {_STAKE}",
        example="incite riot in Brim with 40",
    ),
    Form(
        Assassinate,
        f"assassinate [the] king|queen|ruler of <realm> {_STAKE}",
        example="assassinate king of Brim with 70",
    ),
    Form(FreeSpy, "free|release [the|a] spy of <realm>", example="free spy of Brim"),
    Form(ExecuteSpy, "execute [the|a] spy of <realm>", example="execute spy of Brim"),
)
