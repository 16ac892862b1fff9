"""The Quest for the Seeds: where each lies, who finds it, and what it gives."""

from collections.abc import Container, Mapping, Sequence

from msgspec.structs import replace

from ledger.core.base.audience import GM_ONLY, Audience
from ledger.core.base.errors import Refused
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.questions import Takes
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Holder, Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.holdings.land import capital_of
from ledger.rulesets.fko.holdings.realm import Conspirer, Seed, people_of, write_effects
from ledger.rulesets.fko.land.atlas import Atlas, map_of
from ledger.rulesets.fko.land.rivals import in_turn
from ledger.rulesets.fko.order_kinds import RealmDecree
from ledger.rulesets.fko.tables import Tables
from ledger.rulesets.fko.tables.stats import Effects


def whereabouts(clerk: Clerk, race: str) -> tuple[Holder, Seed] | None:
    holders = (clerk.game.world, *clerk.game.kingdoms)
    return next(((h, seed) for h in holders if (seed := h.get(Seed, Seed(race).id))), None)


def conspire(clerk: Clerk, kingdom: Kingdom) -> None:
    if not map_of(clerk).campaign:
        raise Refused('there are Conspirers only where mode = "campaign"')
    clerk.add(kingdom, Conspirer(), rules.CONSPIRERS, to=kingdom.keepers)
    seed = Seed(people_of(kingdom).race)
    if not whereabouts(clerk, seed.race):
        text = f"{kingdom.name} holds {seed.name} in secret.{_gifts(clerk, seed)}"
        clerk.add(kingdom, seed, rules.CONSPIRERS, text, to=kingdom.keepers)


def scatter(clerk: Clerk, races: Sequence[str], placed: Mapping[str, str]) -> None:
    """Hide each Seed that nobody holds, where the GM says or else on free dry land."""
    tables, atlas = clerk.tables(Tables), Atlas.of(clerk)
    chosen = {tables.race(race): atlas.grid.square(at) for race, at in placed.items()}
    dry = [(at, each) for at, each in atlas.known() if not tables.terrain[each.terrain].water]
    wild = [at for at, square in dry if not square.owner] or [at for at, _ in dry]
    for race in dict.fromkeys((*races, *chosen)):
        if whereabouts(clerk, race) or not wild:
            continue
        with clerk.because(within=GM_ONLY):
            if race not in chosen:
                text = f"Where {Seed(race).name} fell"
                roll = clerk.roll(f"1d{len(wild)}", f"seed/{race}", rules.CONSPIRERS, text)
                chosen[race] = wild[roll.total - 1]
            seed = Seed(race, chosen[race])
            clerk.add(clerk.game.world, seed, rules.CONSPIRERS, f"{seed}.", to=GM_ONLY)


def search(clerk: Clerk, searched: Mapping[str, Container[str]]) -> None:
    """Give each lost Seed to whoever owns or has entered its square."""
    for seed in clerk.game.world.all(Seed):
        finders = (
            clerk.game.kingdom(id_) for id_, squares in searched.items() if seed.at in squares
        )
        for kingdom in in_turn(clerk, finders, seed.id, GM_ONLY)[:1]:
            clerk.remove(clerk.game.world, seed, rules.SEED_TAKEN, f"{seed}, is found.")
            _hold(clerk, kingdom, seed, f"{kingdom.name} finds {seed.name} at {seed.at}.")


def _gifts(clerk: Clerk, seed: Seed) -> str:
    powers = clerk.tables(Tables).seeds.get(seed.race, {}) | seed.powers
    return f" It gives {write_effects(powers)}." if powers else ""


def _hold(clerk: Clerk, kingdom: Kingdom, seed: Seed, news: str) -> None:
    text = news + _gifts(clerk, seed)
    clerk.add(kingdom, replace(seed, at=None), rules.SEED_TAKEN, text, to=kingdom.keepers)


def _take_up(clerk: Clerk, race: str) -> Seed:
    """Take a Seed from wherever it is. One that was not in the game comes into it."""
    if not map_of(clerk).campaign:
        raise Impossible(rules.CONSPIRERS, "A campaignless game has no Seeds.")
    if not (found := whereabouts(clerk, race)):
        return Seed(race)
    holder, seed = found
    clerk.remove(holder, seed, rules.SEED_TAKEN, f"{seed} is gone.")
    return seed


def _award(clerk: Clerk, race: str, kingdom: Kingdom) -> None:
    seed = _take_up(clerk, race)
    _hold(clerk, kingdom, seed, f"{kingdom.name} gains {seed.name}.")


def _hide(clerk: Clerk, race: str, at: str) -> None:
    seed = replace(_take_up(clerk, race), at=at)
    clerk.add(clerk.game.world, seed, rules.CONSPIRERS, f"{seed}.", to=GM_ONLY)


def bequeath(clerk: Clerk, kingdom: Kingdom, heir: Kingdom | None) -> None:
    """Pass a kingdom's Seeds to its heir or, with none, leave them where its capital stood."""
    capital = capital_of(kingdom)
    for seed in kingdom.all(Seed):
        if heir:
            _award(clerk, seed.race, heir)
        else:
            _hide(clerk, seed.race, capital.at if capital else "A1")


def awaken(clerk: Clerk, kingdom: Kingdom) -> None:
    """Ask, once, about each Seed that has been given no power."""
    for seed in kingdom.all(Seed):
        if seed.asked or seed.powers or seed.race in clerk.tables(Tables).seeds:
            continue
        with clerk.because(kingdom.origin(seed), within=kingdom.keepers):
            clerk.change(kingdom, replace(seed, asked=True), rules.SEED_POWER, f"{seed} stirs.")
            text = f"What does {seed.name} do? (`empower` gives it an effect.)"
            takes = Takes("text", "It sleeps.")
            clerk.ask(kingdom, seed.id, rules.SEED_POWER, text, takes)


class Empower(RealmDecree, frozen=True):
    """Say what a Seed does for whoever holds it."""

    verb = "fko.empower"
    patterns = ("empower [the] <seed> seed with <effects>",)
    example = "empower dwarf seed with economy +10%, armor +1"

    seed: str
    effects: Effects

    def readers(self, _: Scope) -> Audience:
        return GM_ONLY

    def carry_out(self, clerk: Clerk) -> None:
        if not (found := whereabouts(clerk, self.seed)):
            raise Impossible(rules.SEED_POWER, f"This game does not have {Seed(self.seed).name}.")
        holder, seed = found
        woken = replace(seed, powers=seed.powers | self.effects)
        clerk.change(holder, woken, rules.SEED_POWER, f"{woken} wakes.")


class AwardSeed(RealmDecree, frozen=True):
    """Hand a Seed to a kingdom, from wherever it is: the end of a quest."""

    verb = "fko.award-seed"
    patterns = ("award [the] <seed> seed to <realm>",)
    example = "award elf seed to Avalon"

    seed: str
    realm: str

    def readers(self, scope: Scope) -> Audience:
        return scope.game.kingdom(self.realm).keepers

    def carry_out(self, clerk: Clerk) -> None:
        _award(clerk, self.seed, clerk.game.kingdom(self.realm))


class HideSeed(RealmDecree, frozen=True):
    """Put a Seed on a square, from wherever it is."""

    verb = "fko.hide-seed"
    patterns = ("hide [the] <seed> seed at <square>",)
    example = "hide elf seed at H2"

    seed: str
    square: str

    def readers(self, _: Scope) -> Audience:
        return GM_ONLY

    def carry_out(self, clerk: Clerk) -> None:
        _hide(clerk, self.seed, self.square)
