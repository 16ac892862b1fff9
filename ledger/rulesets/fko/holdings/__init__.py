"""Everything that a kingdom, the world or a battle can hold, as it is stored."""

from ledger.rulesets.fko.holdings.battle import BATTLE_KINDS
from ledger.rulesets.fko.holdings.magic import Spell
from ledger.rulesets.fko.holdings.realm import REALM_KINDS
from ledger.rulesets.fko.holdings.war import WAR_KINDS

KINDS = (*REALM_KINDS, *WAR_KINDS, Spell, *BATTLE_KINDS)
