"""A player for simulations, which knows only what its kingdom knows."""

from ledger.core.rulebook.contract import Randomness
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko.bot import ruler, warlord


def play(scope: Scope, kingdom: Kingdom, rng: Randomness) -> list[str]:
    return [*ruler.govern(scope, kingdom, rng), *warlord.campaign(scope, kingdom, rng)]
