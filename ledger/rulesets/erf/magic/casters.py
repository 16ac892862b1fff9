"""Magic between casters: links, thinkagrams, rhymes for another, towers, and improvising."""

from math import ceil

from msgspec.structs import replace

from ledger.core.base.amounts import term
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.figures import Figure
from ledger.core.rulebook.questions import WHAT_HAPPENS, Subject
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.cities import buildings
from ledger.rulesets.erf.holdings.spells import Link
from ledger.rulesets.erf.holdings.units import Unit
from ledger.rulesets.erf.juice.mages import Purse, link_of
from ledger.rulesets.erf.magic.casting import USING, Spell, lay, places, real_units
from ledger.rulesets.erf.order_kinds import SideOrder
from ledger.rulesets.erf.sides.side_turn import SideTurn
from ledger.rulesets.erf.traits.ranks import magic_ranks, spelt
from ledger.rulesets.erf.units import roster
from ledger.rulesets.erf.units.parties import Party, Pick
from ledger.rulesets.erf.war import losses

_LARGEST_LINK = 3


def _check_casts(unit: Unit) -> None:
    if not (magic_ranks(unit.traits) and unit.real):
        raise Impossible(rules.JUICE, f"{unit.label} has no magic.")


class Thinkagram(Spell, frozen=True):
    """Thinkamancy: send a private message to another side."""

    verb = "erf.thinkagram"
    patterns = ("thinkagram [using|by <caster>] to <realm> <text>",)
    example = "thinkagram to Brack We come in peace."
    realm: str
    text: str

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        mage, other = self.cast(turn, "thinkagram", 1, ()), turn.clerk.game.kingdom(self.realm)
        text = f"A thinkagram from {side.name}: {self.text}"
        turn.clerk.inform(other, other.keepers, mage.rule, text)


class LinkUp(Spell, frozen=True):
    """Thinkamancy: link two or three casters, the thinkamancer among them, to pool their juice."""

    verb = "erf.link"
    patterns = ("link <party> [using|by <caster>]",)
    example = "link Casters"
    party: Party

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        party = real_units(turn, self.party)
        mage = self.mage(turn, "link", at=places(party))
        members = list({unit.number: unit for unit in (mage.unit, *party)}.values())
        if not 1 < len(members) <= _LARGEST_LINK:
            raise Impossible(mage.rule, "A link joins two or three casters.")
        for unit in members:
            _check_casts(unit)
            if link_of(side, unit):
                raise Impossible(mage.rule, f"{unit.label} is in a link already.")
        mage.buy(1)
        link = Link(tuple(sorted(unit.number for unit in members)), mage.rate.rank, turn.clerk.turn)
        turn.clerk.add(side, link, mage.rule, f"{roster.roll_call(members)} are linked.")


class Unlink(SideOrder, frozen=True):
    """Break a caster's link, which may kill each caster in it."""

    verb = "erf.unlink"
    patterns = ("unlink <party>",)
    example = "unlink Oriel"
    party: Party

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        rule, party = rules.MAGIC["thinkamancy"], turn.party(self.party)
        if not (link := next(filter(None, (link_of(side, unit) for unit in party)), None)):
            raise Impossible(rule, f"{roster.said_of(party, 'is', 'are')} in no link.")
        if link.since == turn.clerk.turn:
            raise Impossible(rules.SPELLS, "A link holds at least until its side's next turn.")
        losses.break_link(turn.clerk, side, link)


class Amplify(Spell, frozen=True):
    """Rhyme-o-mancy: make another caster's juice go further, until your next turn."""

    verb = "erf.amplify"
    patterns = ("amplify <unit> for <juice> juice" + USING,)
    example = "amplify Oriel for 20 juice"
    unit: Pick
    juice: int

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        _check_casts(unit := turn.unit(self.unit))
        mage = self.mage(turn, "amplify", at=[unit.at])
        if mage.unit.number == unit.number:
            raise Impossible(mage.rule, "A rhyme is for another caster.")
        earlier = unit.charm("amplified")
        share = mage.most(self.juice) + (earlier.amount if earlier else 0)
        lay(mage, side, [unit], turn.charm("amplified", share), f"amplified by {share}%")


class Store(SideOrder, frozen=True):
    """Put a caster's juice in the city where it stands, for casters there to use under siege."""

    verb = "erf.store"
    patterns = ("store <juice> juice from|using|by <caster>",)
    example = "store 10 juice from Oriel"
    juice: int
    caster: Pick

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        unit = turn.unit(self.caster)
        city = turn.city(unit.at)
        room = buildings.gives(turn.tables, city, "juice") - city.juice
        if (juice := min(self.juice, room, unit.juice)) <= 0:
            reason = f"{unit.label} has no juice." if room > 0 else f"{city.name} holds no more."
            raise Impossible(rules.TOWER, reason)
        turn.clerk.change(side, replace(unit, juice=unit.juice - juice), rules.TOWER)
        text = f"{unit.label} stores {juice} juice in {city.name}."
        turn.clerk.change(side, replace(city, juice=city.juice + juice), rules.TOWER, text)


class Improvise(SideOrder, frozen=True):
    """Cast a spell that is not listed. The GM prices it, and then says what it does."""

    verb = "erf.improvise"
    patterns = ("have <caster> improvise|cast <text>",)
    example = "have Oriel improvise a fog over the ford"
    caster: Pick
    text: str

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        _check_casts(unit := turn.unit(self.caster))
        link, rule = link_of(side, unit), rules.IMPROVISED
        linked = [turn.unit(Pick(number)) for number in link.members] if link else [unit]
        who = " linked with ".join(f"{each.label} ({spelt(each.traits)})" for each in linked)
        key = " ".join(self.text.split()[:3])[:30]
        casters = (each.name or each.number for each in linked)
        subject = Subject((*casters, self.text), tuple(each.traits for each in linked))
        question = f'{who} would cast "{self.text}". For what juice?'
        price = turn.quote(f"price {key}", rule, question, subject)
        bill = Figure("juice", rule, (term("the GM's price", ceil(price)),))
        Purse(turn.clerk, side, unit).draw(bill, "the spell")
        question = f'{unit.label} casts "{self.text}". What comes of it?'
        turn.clerk.ask(side, f"spell {key}", rule, question, WHAT_HAPPENS, basis=self.text)
