"""The players' orders and the GM's decrees. Each is a class in the chapter that it belongs to."""

from ledger.core.rulebook.actions import forms
from ledger.rulesets.kingdoms.activities import attempts, downtime, mapping
from ledger.rulesets.kingdoms.characters import births, fates, stats
from ledger.rulesets.kingdoms.gm import decrees
from ledger.rulesets.kingdoms.land import estates, transfers
from ledger.rulesets.kingdoms.omens import bearing, hunger, nightly, provoked
from ledger.rulesets.kingdoms.time import spans
from ledger.rulesets.kingdoms.travel import overland, parties, sea, ways
from ledger.rulesets.kingdoms.war import companies, zones
from ledger.rulesets.kingdoms.words.vocabulary import with_own_slots
from ledger.rulesets.kingdoms.world import discovery

ORDERS = with_own_slots(
    forms(
        overland.Travel,
        overland.Explore,
        sea.Sail,
        sea.Seek,
        overland.Search,
        sea.Revisit,
        mapping.Passage,
        estates.Settle,
        estates.Build,
        estates.NameCapital,
        transfers.Culture,
        companies.Levy,
        companies.Dismiss,
        stats.Save,
        provoked.Speak,
        attempts.Try,
        attempts.Kill,
        nightly.Write,
        provoked.Burn,
        zones.Dash,
        births.Birth,
        hunger.Sacrifice,
        mapping.Map,
        downtime.Colonize,
        downtime.OtherDowntime,
        spans.Vote,
    )
)

# `Save` and `Speak` are in both lists: the GM may give either in a player's place, with the same
# words, and it then takes effect at once.
DECREES = with_own_slots(
    forms(
        spans.Next,
        spans.SkipTime,
        ways.Invent,
        discovery.NewContinent,
        discovery.NewRegion,
        discovery.Range,
        decrees.Biome,
        transfers.Grant,
        births.NewCharacter,
        bearing.GiveOmen,
        bearing.Lift,
        stats.SetStat,
        stats.Save,
        provoked.Speak,
        attempts.Killed,
        provoked.Crossed,
        fates.Restore,
        fates.Bury,
        parties.Mount,
        parties.Dismount,
        parties.Put,
        zones.OpenFight,
        zones.AddFoe,
        zones.MoveFoe,
        zones.FellFoe,
        zones.Stand,
        zones.CloseFight,
    )
)
