"""Every order that a player can give, and every decree of the GM.

Each is one class, in the module of its chapter. To add one, write the class and list it here.
"""

from ledger.core.rulebook.actions import forms
from ledger.rulesets.senmir.attributes.checks import CallCheck, Check
from ledger.rulesets.senmir.attributes.spending import Spend
from ledger.rulesets.senmir.economy.troops import Disband, Raise
from ledger.rulesets.senmir.economy.upkeep import RefuseUpkeep
from ledger.rulesets.senmir.land.annexation import Annex
from ledger.rulesets.senmir.land.claims import Claim, Clear, Contest, PlaceNatives
from ledger.rulesets.senmir.land.offers import Offer
from ledger.rulesets.senmir.land.transfers import Grant
from ledger.rulesets.senmir.settlements.capital import MoveCapital
from ledger.rulesets.senmir.settlements.works import Build, Found, Upgrade
from ledger.rulesets.senmir.trade.deals import Buy, Sell
from ledger.rulesets.senmir.trade.goods import EndWant, SetOutput, SetWant

ORDERS = forms(
    Claim,
    Found,
    Upgrade,
    Build,
    MoveCapital,
    Raise,
    Disband,
    Sell,
    Buy,
    RefuseUpkeep,
    Offer,
    Annex,
    Spend,
    Check,
)

DECREES = forms(CallCheck, Grant, PlaceNatives, Contest, Clear, SetWant, EndWant, SetOutput)
