"""The CPU time of exact odds, and of those in a report. Run: python -m tests.bench.odds"""

from time import process_time

from ledger.core.documents.toml import Document
from ledger.core.events.envelope import Moment
from ledger.core.kit.odds import QUICK, reckon, standing
from ledger.turns.odds import of_file
from tests.ledger.rulesets.yak.support import Staged, battle_file

TARGET = 2  # seconds
ARMIES = {
    "10 infantry": "10 infantry",
    "10 different units": "heavy-3 cavalry, heavy-2 cavalry, heavy cavalry, cavalry, heavy-3, "
    "heavy-2, heavy, berserker, pikemen, archer",
    "10 heavy-3 cavalry": "10 heavy-3 cavalry",
}


def main():
    for name, units in ARMIES.items():
        file = Document(battle_file(units, units, rules="yak", terrain="plains"), name)
        start = process_time()
        odds = of_file(file, None).odds
        print(f"{name}: {process_time() - start:.2f} s of {TARGET} s, {odds.method}")
    for units in ("20 heavy", "95 infantry", "400 infantry"):
        game = Staged(units, units, "1,1").table
        start = process_time()
        odds = reckon(game.scope, Moment(1), standing("field"), QUICK)
        print(f"{units}, for a report: {process_time() - start:.2f} s, {odds.method}")


if __name__ == "__main__":
    main()
