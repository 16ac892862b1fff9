"""Magic that finds and magic that hides: Findamancy, Lookamancy, Foolamancy and Signamancy."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger.core.base.amounts import term
from ledger.core.base.names import counted, listed
from ledger.core.base.rules import Impossible
from ledger.core.maps import hexes
from ledger.core.rulebook.figures import Figure
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.holdings.atlas import others, stack
from ledger.rulesets.erf.holdings.spells import Portal, Trap, Ward
from ledger.rulesets.erf.holdings.units import Charm, CharmName, Unit
from ledger.rulesets.erf.holdings.world import Corpse
from ledger.rulesets.erf.juice import rates
from ledger.rulesets.erf.juice.mages import Mage
from ledger.rulesets.erf.magic.casting import USING, Spell, hits_of, lay, places, real_units, tell
from ledger.rulesets.erf.sides.side_turn import SideTurn
from ledger.rulesets.erf.sides.sight import Foe, foolamancy
from ledger.rulesets.erf.units import abilities, appearance, roster
from ledger.rulesets.erf.units.parties import Party, Pick


def _area(turn: SideTurn, centres: Sequence[str], radius: int) -> list[str]:
    return list(dict.fromkeys(at for centre in centres for at in turn.atlas.within(centre, radius)))


class Find(Spell, frozen=True):
    """Findamancy: learn which hexes hold one kind of thing, such as siege, casters or traps."""

    verb = "erf.find"
    patterns = ("find <quarry> at|in|around <hexes> [within <count>]" + USING,)
    example = "find siege around F4 within 1"
    quarry: str
    hexes: tuple[str, ...]
    count: int = 0

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        area = _area(turn, self.hexes, self.count)
        mage = self.cast(turn, "find", len(area), ())
        turn.needs_the_whole_game()
        found = set(self._whereabouts(turn))
        where = listed(at for at in area if at in found)
        result = f"finds something at {where}" if where else "finds nothing"
        searched = counted(len(area), "hex", "hexes")
        text = f"The search of {searched} for `{self.quarry}` {result}."
        turn.clerk.inform(side, side.keepers, mage.rule, text)

    def _whereabouts(self, turn: SideTurn) -> list[str]:
        game, foreign = turn.clerk.game, others(turn.clerk.game, turn.side)
        match self.quarry:
            case "corpse":
                return [corpse.at for corpse in game.world.all(Corpse)]
            case "trap":
                return [trap.at for side in foreign for trap in side.all(Trap)]
            case "portal":
                return [portal.at for side in foreign for portal in side.all(Portal)]
            case _:
                bare = (
                    unit for side in foreign for unit in side.all(Unit) if not unit.charm("veiled")
                )
                return [unit.at for unit in map(appearance.seeming, bare) if self._is_quarry(unit)]

    def _is_quarry(self, unit: Unit) -> bool:
        kinds = {
            "unit": True,
            "scout": "scouting" in unit.traits,
            "ranged": abilities.has(unit, "ranged"),
            unit.design.role: True,  # whatever its office
        }
        return kinds.get(self.quarry, False) or Pick(kind=self.quarry).fits(unit)


def _watch(mage: Mage, area: Sequence[str]) -> None:
    for ward in (Ward("look", at) for at in area):
        if ward.id not in mage.side.holdings:
            mage.clerk.add(mage.side, ward, mage.rule, to=mage.clerk.told_of(mage.side))


class Look(Spell, frozen=True):
    """Lookamancy: see hexes until your next turn, through cover and Stealth but not veils."""

    verb = "erf.look"
    patterns = ("look at|around <hexes> [within <count>]" + USING,)
    example = "look at F4, G4"
    hexes: tuple[str, ...]
    count: int = 0

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        area, mage = _area(turn, self.hexes, self.count), self.mage(turn, "look")
        mage.pay(rates.looking(mage.rate, [hexes.distance(mage.unit.at, at) for at in area]))
        _watch(mage, area)
        tell(mage, f"{listed(area)} can be seen until the side's next turn.")


class Pierce(Spell, frozen=True):
    """Lookamancy or Findamancy: try the veils and illusions in a hex, by outspending them."""

    verb = "erf.pierce"
    patterns = ("pierce [the] [veil(s) at] <place> for <juice> juice" + USING,)
    example = "pierce D3 for 20 juice"
    place: str
    juice: int

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        mage = self.mage(turn, "look", "find")
        rate, far = mage.rate, hexes.distance(mage.unit.at, self.place)
        least = rates.looking(rate, [far]) if rate.spell == "look" else rate.cost(1)
        if self.juice < least.value:
            raise Impossible(mage.rule, f"It takes {least.value} juice to reach {self.place}.")
        mage.pay(Figure("juice", mage.rule, (term("", self.juice),)))
        if rate.spell == "look":
            _watch(mage, [self.place])
        turn.needs_the_whole_game()
        # What the juice is worth at the list's prices, after any link, rhyme or mimicry.
        worth = rate.listed(rate.effect(self.juice)).amount
        address, found = turn.address("pierce", mage.unit.number, self.place), []
        for other in others(turn.clerk.game, side):
            for foe in (Foe(other, unit) for unit in stack(other, self.place)):
                if (spell := foolamancy(foe.unit)) and worth > spell.amount:
                    bonus = rates.piercing(rate, worth, spell.hits)
                    at = f"{address}/{foe.unit.number}"
                    if turn.lookout.contest(side, mage.unit, foe, at, bonus):
                        found.append(foe)
        text = f"Foolamancy gives way at {self.place}." if found else "Nothing gives way."
        turn.clerk.inform(side, side.keepers, rules.PIERCING, text)
        turn.lookout.expose(side, found, rules.PIERCING)


class _Fooling(Spell, frozen=True):
    party: Party

    def weave(self, turn: SideTurn, spell: str, name: CharmName) -> tuple[Mage, list[Unit], Charm]:
        party = real_units(turn, self.party)
        hits = hits_of(turn, party)
        mage = self.cast(turn, spell, hits, places(party))
        juice = int(rates.Rate(turn.tables, spell, mage.rate.rank).cost(hits).value)
        return mage, party, replace(turn.charm(name, juice), rank=mage.rate.rank, hits=hits)


class Veil(_Fooling, frozen=True):
    """Foolamancy: hide units until your next turn, or until they attack."""

    verb = "erf.veil"
    patterns = ("veil <party>" + USING,)
    example = "veil Archers"

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        mage, party, charm = self.weave(turn, "veil", "veiled")
        lay(mage, side, party, charm, "veiled")


class Double(_Fooling, frozen=True):
    """Foolamancy: make illusions of units, which can move and last until your next turn."""

    verb = "erf.double"
    patterns = ("double <party>" + USING,)
    example = "double 2 Pikers"

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        mage, party, charm = self.weave(turn, "double", "illusion")
        for unit in party:
            number = roster.new_number(
                turn.clerk.game, side, "double", unit.number, turn.clerk.turn
            )
            guise = appearance.mask(unit.guise or unit, number)
            ghost = replace(appearance.mask(unit, number), office=None, items=(), guise=guise)
            ghost = roster.charmed(ghost, charm)
            roster.enlist(turn.clerk, side, ghost, mage.rule, "appears, an illusion,")


class Disguise(Spell, frozen=True):
    """Signamancy: make units look like a design or another unit, until your next turn."""

    verb = "erf.disguise"
    patterns = ("disguise <party> as <model>" + USING,)
    example = "disguise Bram as Piker"
    party: Party
    model: Pick

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        party, clerk = real_units(turn, self.party), turn.clerk
        if f"design-{self.model.kind}" in side.holdings:
            model = roster.recruit(turn.tables, roster.design_of(side, self.model.kind), 0, "")
        else:
            model = turn.party((self.model,))[0]

        def price(rate: rates.Rate) -> Figure:
            pairs = ((hits_of(turn, [unit]), hits_of(turn, [model])) for unit in party)
            return rate.cost(sum(rates.difference(turn.tables, *pair) for pair in pairs))

        mage = self.mage(turn, "disguise", at=places(party), price=price)
        mage.pay(price(mage.rate))
        for unit in (turn.unit(Pick(each.number)) for each in party):
            number = roster.new_number(clerk.game, side, "guise", unit.number, model.title)
            guise = appearance.mask(model, number)
            text = f"Other sides will take {unit.label} for {guise.label}."
            clerk.change(side, replace(unit, guise=guise), mage.rule, text)
