"""The GM's decrees on goods: what a realm makes, and what an NPC wants."""

from ledger.core.base.rules import Impossible
from ledger.core.rulebook.actions import Decree
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir import rules
from ledger.rulesets.senmir.holdings import Output, Want


class SetWant(Decree, frozen=True):
    """Make an NPC want a good."""

    verb = "senmir.want"
    patterns = ("want <realm> <good>",)
    example = "want Saltmarch timber"
    realm: str
    good: str

    def carry_out(self, clerk: Clerk) -> None:
        want = Want(self.good)
        clerk.put(_npc(clerk, self.realm), want, rules.NPC, f"{want}.")


class EndWant(Decree, frozen=True):
    """End an NPC's want of a good."""

    verb = "senmir.sate"
    patterns = ("sate <realm> <good>",)
    example = "sate Saltmarch timber"
    realm: str
    good: str

    def carry_out(self, clerk: Clerk) -> None:
        npc, want = _npc(clerk, self.realm), Want(self.good)
        if want.id not in npc.holdings:
            raise Impossible(rules.NPC, f"{npc.name} does not want that.")
        clerk.remove(npc, want, rules.NPC, f"No longer so: {want}.")


class SetOutput(Decree, frozen=True):
    """Set how much of a good a realm makes each month. With no number, it makes none."""

    verb = "senmir.output"
    patterns = ("output <realm> <good> [<count>]", "output <realm> <good> 0|none")
    example = "output Avalon timber 3"
    realm: str
    good: str
    count: int | None = None

    def carry_out(self, clerk: Clerk) -> None:
        maker, output = clerk.game.kingdom(self.realm), Output(self.good, self.count or 0)
        if self.count is not None:
            clerk.put(maker, output, rules.OUTPUT, f"{output}.")
        elif ended := maker.get(Output, output.id):
            clerk.remove(maker, ended, rules.OUTPUT, f"No longer so: {ended}.")
        else:
            raise Impossible(rules.OUTPUT, f"{maker.name} makes none as it is.")


def _npc(scope: Scope, id_: str) -> Kingdom:
    realm = scope.game.kingdom(id_)
    if not realm.npc:
        raise Impossible(rules.NPC_TRADE, f"{realm.name} is played, and only NPCs have wants.")
    return realm
