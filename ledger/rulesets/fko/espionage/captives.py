"""What a kingdom does with a spy whom it has caught."""

from ledger.core.base.names import counted
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.holdings.realm import Captive
from ledger.rulesets.fko.order_kinds import Governing


class FreeSpy(Governing, frozen=True):
    """Send a captured spy home."""

    verb = "fko.free-spy"
    patterns = ("free|release [the|a] spy of <realm>",)
    example = "free spy of Brim"

    realm: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        _give_up(clerk, kingdom, self.realm, freed=True)


class ExecuteSpy(Governing, frozen=True):
    """Put a captured spy to death."""

    verb = "fko.execute-spy"
    patterns = ("execute [the|a] spy of <realm>",)
    example = "execute spy of Brim"

    realm: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        _give_up(clerk, kingdom, self.realm, freed=False)


def _give_up(clerk: Clerk, kingdom: Kingdom, realm: str, freed: bool) -> None:
    home = clerk.game.kingdom(realm)
    if not (held := kingdom.get(Captive, Captive(home.name).id)):
        raise Impossible(rules.CAPTIVE, f"{kingdom.name} holds no spy of {home.name}.")
    text = f"{kingdom.name} {'frees' if freed else 'executes'} a spy of {home.name}."
    if held.count > 1:
        left = f"{text} It still holds {counted(held.count - 1, 'spy', 'spies')}."
        clerk.change(kingdom, Captive(held.of, held.count - 1), rules.CAPTIVE, left)
    else:
        clerk.remove(kingdom, held, rules.CAPTIVE, text)
    clerk.inform(home, home.keepers, rules.CAPTIVE, text)
