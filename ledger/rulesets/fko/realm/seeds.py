"""The Quest for the Seeds."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import structs

from ledger.core.audience import GM_ONLY
from ledger.core.clerk import Clerk
from ledger.core.errors import Refused
from ledger.core.game import Holder, Kingdom
from ledger.core.questions import Takes
from ledger.rulesets.fko.realm import rules
from ledger.rulesets.fko.realm.atlas import Atlas, map_of
from ledger.rulesets.fko.realm.holdings import Conspirer, Seed, people_of
from ledger.rulesets.fko.tables import Tables


def whereabouts(clerk: Clerk, race: str) -> tuple[Holder, Seed] | None:
    holders = (clerk.game.world, *clerk.game.kingdoms)
    return next(((h, seed) for h in holders if (seed := h.get(Seed, Seed(race).id))), None)


def conspire(clerk: Clerk, kingdom: Kingdom) -> None:
    if not map_of(clerk).campaign:
        raise Refused('there are Conspirers only where mode = "campaign"')
    clerk.add(kingdom, Conspirer(), rules.CONSPIRERS, to=kingdom.keepers)
    seed = Seed(people_of(kingdom).race)
    if not whereabouts(clerk, seed.race):
        text = f"{kingdom.name} holds {seed.name} in secret."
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


def search(clerk: Clerk, kingdom: Kingdom, squares: Iterable[str]) -> None:
    lost = clerk.game.world.all(Seed)
    searched = set(squares) if lost else set()
    for seed in (seed for seed in lost if seed.at in searched):
        clerk.remove(clerk.game.world, seed, rules.SEED_TAKEN)
        text = f"{kingdom.name} finds {seed.name} at {seed.at}."
        held = structs.replace(seed, at=None)
        clerk.add(kingdom, held, rules.SEED_TAKEN, text, to=kingdom.keepers)


def awaken(clerk: Clerk, kingdom: Kingdom) -> None:
    """Ask, once, about each Seed that has been given no power."""
    for seed in kingdom.all(Seed):
        if seed.asked or seed.powers or seed.race in clerk.tables(Tables).seeds:
            continue
        with clerk.because(kingdom.origin(seed), within=kingdom.keepers):
            clerk.change(kingdom, structs.replace(seed, asked=True), rules.SEED_POWER)
            example = f"empower {seed.race} seed with economy +10%"
            text = f"What does {seed.name} do? Give it a power with a decree such as `{example}`."
            takes = Takes("text", "It sleeps.")
            clerk.ask(kingdom, seed.id, rules.SEED_POWER, text, takes)
