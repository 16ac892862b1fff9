"""What a side and the world hold, and how to look it up."""

from ledger.rulesets.erf.holdings.cities import City
from ledger.rulesets.erf.holdings.sides import Alliance, Cipher, Fallen, Loan
from ledger.rulesets.erf.holdings.spells import Bend, Hats, Link, Portal, Trap, Ward
from ledger.rulesets.erf.holdings.units import Design, Glimpse, Unit
from ledger.rulesets.erf.holdings.world import Corpse, Map, Site, TurnOrder

KINDS = (
    *(Fallen, City, Unit, Design, Loan, Alliance, Link, Bend, Trap, Portal, Hats, Ward),
    *(Map, Site, TurnOrder, Corpse, Glimpse, Cipher),
)
