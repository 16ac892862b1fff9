"""The slots of the realm, of war and of command, taken together."""

from ledger.core.rulebook.grammar import Vocabulary
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko.words.battle import command_words
from ledger.rulesets.fko.words.realm import realm_words
from ledger.rulesets.fko.words.war import war_words


def words(scope: Scope, kingdom: Kingdom | None) -> Vocabulary:
    return {**realm_words(scope, kingdom), **war_words(scope, kingdom), **command_words(scope)}
