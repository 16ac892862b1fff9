"""What the GM may decree about land, fortune, Seeds and the powers that nobody plays."""

from fractions import Fraction

from msgspec import structs

from ledger.core.base.audience import GM_ONLY, Audience
from ledger.core.base.errors import Refused
from ledger.core.base.names import title
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.grammar import Deed, Form
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko.realm import fortune, land, rules, science, seeds, sight, works, worlds
from ledger.rulesets.fko.realm.atlas import Atlas
from ledger.rulesets.fko.realm.holdings import Boon, Ground, Omen, Power, Riot
from ledger.rulesets.fko.stats import Effects
from ledger.rulesets.fko.tables import Tables


class Bless(Deed, frozen=True):
    """Change some of a kingdom's stats, for good or ill, for some turns or until it is lifted."""

    verb = "fko.bless"
    realm: str
    effects: Effects
    count: int | None = None
    name: str | None = None


class Lift(Deed, frozen=True):
    """End a blessing or a curse."""

    verb = "fko.lift"
    name: str
    realm: str


class Empower(Deed, frozen=True):
    """Say what a Seed does for whoever holds it."""

    verb = "fko.empower"
    seed: str
    effects: Effects


class AwardSeed(Deed, frozen=True):
    """Hand a Seed to a kingdom, from wherever it is: the end of a quest."""

    verb = "fko.award-seed"
    seed: str
    realm: str


class HideSeed(Deed, frozen=True):
    """Put a Seed on a square, from wherever it is."""

    verb = "fko.hide-seed"
    seed: str
    square: str


class Grant(Deed, frozen=True):
    """Give squares to a kingdom, with all that stands on them, whoever owns them."""

    verb = "fko.grant"
    squares: tuple[str, ...]
    realm: str


class Reveal(Deed, frozen=True):
    """Put squares on a kingdom's map."""

    verb = "fko.reveal"
    squares: tuple[str, ...]
    realm: str


class Deposit(Deed, frozen=True):
    """Put a good on a square. A strategic good may be given its yield for each turn."""

    verb = "fko.deposit"
    good: str
    square: str
    amount: Fraction | None = None


class Deplete(Deed, frozen=True):
    """Exhaust a square's good."""

    verb = "fko.deplete"
    good: str
    square: str


class Ruin(Deed, frozen=True):
    """Destroy some infrastructure."""

    verb = "fko.ruin"
    work: str
    square: str


class Teach(Deed, frozen=True):
    """Give a kingdom the next level of a research."""

    verb = "fko.teach"
    realm: str
    study: str


class Foretell(Deed, frozen=True):
    """Have a square roll for an event when events next come, or name its event."""

    verb = "fko.foretell"
    realm: str
    square: str
    event: str | None = None


class Calm(Deed, frozen=True):
    """End a riot without soldiers."""

    verb = "fko.calm"
    realm: str
    square: str


class SetAttitude(Deed, frozen=True):
    """Set how a power that nobody plays regards the kingdoms."""

    verb = "fko.attitude"
    realm: str
    mood: str


class SetPrice(Deed, frozen=True):
    """Set the Wealth for which such a power sells one of a good. It buys for less."""

    verb = "fko.price"
    ware: str
    realm: str
    amount: Fraction


DECREES = (
    Form(
        Bless,
        "bless|curse <realm> [for <count> turn(s)] [as <name>] with <effects>",
        example='bless Avalon for 6 turns as "Fat Years" with economy +20%',
    ),
    Form(Lift, "lift <name> from <realm>", example='lift "Fat Years" from Avalon'),
    Form(
        Empower,
        "empower [the] <seed> seed with <effects>",
        example="empower dwarf seed with economy +10%, armor +1",
    ),
    Form(AwardSeed, "award [the] <seed> seed to <realm>", example="award elf seed to Avalon"),
    Form(HideSeed, "hide [the] <seed> seed at <square>", example="hide elf seed at H2"),
    Form(Grant, "grant <squares> to <realm>", example="grant D2, D3 to Avalon"),
    Form(Reveal, "reveal <squares> to <realm>", example="reveal H1, H2 to Avalon"),
    Form(Deposit, "deposit [<amount>] <good> at <square>", example="deposit 8 iron at G1"),
    Form(Deplete, "deplete <good> at <square>", example="deplete iron at G1"),
    Form(Ruin, "ruin [the] <work> at <square>", example="ruin bridge at D2"),
    Form(Teach, "teach <realm> <study>", example="teach Avalon weaponsmithing"),
    Form(
        Foretell,
        "foretell [<event>] for|in <realm> at <square>",
        example="foretell festivals for Avalon at D2",
    ),
    Form(Calm, "calm <realm> at <square>", example="calm Avalon at D2"),
    Form(SetAttitude, "attitude [of] <realm> [is] <mood>", example="attitude Saltmarch friendly"),
    Form(SetPrice, "price <ware> in <realm> at <amount>", example="price iron in Saltmarch at 2"),
)


def readers(scope: Scope, decree: Deed) -> Audience | None:
    """Seeds and omens are secret even without fog."""
    if isinstance(decree, AwardSeed):
        return scope.game.kingdom(decree.realm).keepers
    return GM_ONLY if isinstance(decree, Empower | HideSeed | Foretell) else None


def apply(clerk: Clerk, decree: Deed) -> None:  # noqa: C901
    realm, world = clerk.game.kingdom, clerk.game.world
    match decree:
        case Bless():
            kingdom = realm(decree.realm)
            name = decree.name or _fresh_name(kingdom, f"Fate of turn {clerk.turn}")
            fortune.bless(clerk, kingdom, name, decree.effects, decree.count, rules.BOON)
        case Lift():
            kingdom = realm(decree.realm)
            if not (boon := kingdom.get(Boon, Boon(decree.name, {}).id)):
                raise Impossible(
                    rules.BOON, f"Nothing called {decree.name} lies on {kingdom.name}."
                )
            clerk.remove(kingdom, boon, rules.BOON, f"{boon.name} is lifted.")
        case Empower():
            seeds.empower(clerk, decree.seed, decree.effects)
        case AwardSeed():
            seeds.award(clerk, decree.seed, realm(decree.realm))
        case HideSeed():
            seeds.hide(clerk, decree.seed, decree.square)
        case Grant():
            land.grant(clerk, realm(decree.realm), decree.squares, rules.TRANSFER)
        case Reveal():
            sight.show(clerk, realm(decree.realm), decree.squares, rules.EXPLORING)
        case Deposit() | Deplete():
            _change_goods(clerk, decree)
        case Ruin():
            if not works.wreck(clerk, decree.square, [decree.work], rules.WORKS):
                raise Impossible(rules.WORKS, f"{decree.square} has no {title(decree.work)}.")
        case Teach():
            science.grant_level(clerk, realm(decree.realm), decree.study, rules.RESEARCH)
        case Foretell():
            _foretell(clerk, realm(decree.realm), Omen(decree.square, decree.event or ""))
        case Calm():
            kingdom, riot = realm(decree.realm), Riot(decree.square)
            if riot.id not in kingdom.holdings:
                raise Impossible(rules.RIOT, f"{kingdom.name} has no riot at {riot.at}.")
            clerk.remove(kingdom, riot, rules.RIOT, f"The riot at {riot.at} dies down.")
        case SetAttitude():
            power = structs.replace(_power(clerk, decree.realm), attitude=decree.mood)
            clerk.change(world, power, rules.NPC, f"{power}.")
        case SetPrice():
            power = _power(clerk, decree.realm)
            power = structs.replace(power, prices=power.prices | {decree.ware: decree.amount})
            clerk.change(world, power, rules.NPC, f"{power}.")
    sight.look_around(clerk)


def _fresh_name(kingdom: Kingdom, name: str) -> str:
    names = (name, *(f"{name} ({n})" for n in range(2, len(kingdom.holdings) + 2)))
    return next(each for each in names if Boon(each, {}).id not in kingdom.holdings)


def _foretell(clerk: Clerk, kingdom: Kingdom, omen: Omen) -> None:
    if kingdom.npc:
        raise Impossible(rules.EVENT_CHANCE, f"Nobody plays {kingdom.name}, so it has no events.")
    if omen.id in kingdom.holdings:
        clerk.change(kingdom, omen, rules.EVENT_CHANCE, f"{omen}.")
    else:
        clerk.add(kingdom, omen, rules.EVENT_CHANCE, f"{omen}.", to=GM_ONLY)


def _power(clerk: Clerk, realm: str) -> Power:
    name = clerk.game.kingdom(realm).name
    if not (power := clerk.game.world.get(Power, Power(name, "").id)):
        raise Impossible(rules.NPC, f"{name} is played, and makes its own terms.")
    return power


def _change_goods(clerk: Clerk, decree: Deposit | Deplete) -> None:
    ground, at, good = clerk.game.world.one(Ground), decree.square, decree.good
    square, tables = Atlas.of(clerk).get(at), clerk.tables(Tables)
    assert square
    goods = tuple(each for each in square.goods if each != good)
    outputs = {each: amount for each, amount in square.outputs.items() if each != good}
    if isinstance(decree, Deposit):
        try:
            worlds.check_good(tables, good, square.terrain, decree.amount)
        except Refused as refusal:
            raise Impossible(rules.GOODS, f"At {at}, {refusal.message}.") from None
        goods, text = (*goods, good), f"There is {good} at {at}."
        outputs |= {good: decree.amount} if decree.amount else {}
    elif goods == square.goods:
        raise Impossible(rules.GOODS, f"There is no {good} at {at}.")
    else:
        text = f"The {good} at {at} is exhausted."
    now = structs.replace(
        ground, goods=ground.goods | {at: goods}, outputs=ground.outputs | {at: outputs}
    )
    clerk.change(clerk.game.world, now, rules.GOODS, text)
    if square.owner and clerk.game.world.fog:
        clerk.tell(clerk.game.kingdom(square.owner), rules.GOODS, text)
