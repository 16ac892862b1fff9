"""The turn's time goes by, from one moment at which something happens to the next."""

from collections import Counter
from collections.abc import Iterator

from ledger.core.base.audience import EVERYONE
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.grammar import Deed
from ledger.rulesets.kingdoms import atlas, deeds, lifesteps, omens, orders, rules, sea, travel
from ledger.rulesets.kingdoms.almanac import A_DAY, Almanac, is_night
from ledger.rulesets.kingdoms.holdings import Character, Estate, Span, Voyage
from ledger.rulesets.kingdoms.scene import Scene

_OURS = {form.kind for form in orders.ORDERS} - {orders.Vote}


class Passing:
    def __init__(self, clerk: Clerk, span: Span) -> None:
        self.clerk, self.span, self.now = clerk, span, span.start
        self.almanac = Almanac(clerk)
        self.done: Counter[tuple[str, str]] = Counter()
        realms = clerk.realms
        first = (clerk.turn - 1) % max(1, len(realms))
        self.realms = realms[first:] + realms[:first]
        given = (each for realm in self.realms for each in clerk.given(Deed, realm))
        self.waiting = [each for each in given if type(each.deed) in _OURS]

    def scenes(self, now: int) -> Iterator[Scene]:
        for kingdom in self.realms:
            with self.clerk.because():
                yield Scene(self.clerk, kingdom, now, self.done)

    def run(self) -> None:
        self._heed_orders()
        while self.now < self.span.end:
            self.now = min(time for time in self._moments() if time > self.now)
            self._happen()
            self._heed_orders()
        for scene in self.scenes(self.now):
            self._turn_away_the_rest(scene)
            sea.end_empty_voyages(scene)
        if self.span.end > self.span.start:
            for scene in self.scenes(self.now - 1):  # an Omen that has only just come did nothing
                self._remind_the_gm(scene)

    def _moments(self) -> Iterator[int]:
        now, span = self.now, self.span
        yield span.end
        if not span.skip:
            yield now - now % A_DAY + A_DAY
        if span.lifesteps:
            yield now - (now - span.start) % self.almanac.lifestep + self.almanac.lifestep
        for scene in self.scenes(now + 1):
            under_way = [who.due for who in atlas.members(scene.kingdom) if who.bound_for]
            under_way += [voyage.due for voyage in scene.kingdom.all(Voyage)]
            yield from (max(time, now + 1) for time in (*under_way, *omens.times_due(scene)))

    def _happen(self) -> None:
        now, span = self.now, self.span
        if not span.skip and is_night(now - 1):
            for scene in self.scenes(now - 1):
                self._end_the_day(scene)
        if (not span.skip or now == span.end) and (event := self.almanac.event(now)):
            self.clerk.inform(self.clerk.game.world, EVERYONE, rules.SEASONS, event)
        for scene in self.scenes(now):
            travel.arrive(scene)
            sea.sail_on(scene)
            omens.run_their_course(scene)
        number, rest = divmod(now - span.start, self.almanac.lifestep)
        if span.lifesteps and not rest:
            for scene in self.scenes(now):
                lifesteps.live_through(scene, number, self.waiting)

    def _writes(self, scene: Scene, id_: str) -> bool:
        journals = self.clerk.given(orders.Write, scene.kingdom)
        return any(each.deed.character == f"{scene.kingdom.id}/{id_}" for each in journals)

    def _end_the_day(self, scene: Scene) -> None:
        for id_ in [who.id for who in scene.kingdom.all(Character) if who.omens]:
            omens.end_the_day(scene, id_, self._writes(scene, id_))

    def _heed_orders(self) -> None:
        """In the order written. One that waits holds up later ones for the same people."""
        for scene in self.scenes(self.now):
            kingdom, held_up = scene.kingdom, list[str]()
            for given in [each for each in self.waiting if each.kingdom is kingdom]:
                if self._needs_a_lifestep(given.deed):
                    continue
                awaited = self._awaited(given.deed)
                busy = [f"{kingdom.id}/{e.id}" for e in atlas.members(kingdom) if e.under_way]
                if set(awaited) & {*busy, *held_up}:
                    held_up += awaited
                    continue
                self.waiting.remove(given)
                with scene.carrying_out(given) as own:
                    deeds.carry_out(own, given.deed)

    def _awaited(self, deed: Deed) -> tuple[str, ...]:
        """Who must have arrived first. A deed is done on the way if the turn runs out."""
        if isinstance(deed, orders.Outing):
            return deed.party
        if isinstance(deed, orders.Act) and not isinstance(deed, orders.Write):
            return (deed.character,) if self.now < self.span.end else ()
        return ()

    def _needs_a_lifestep(self, deed: Deed) -> bool:
        if isinstance(deed, orders.Birth):
            return bool(self.span.lifesteps or deed.lifestep)
        return isinstance(deed, orders.Downtime | orders.Sacrifice)

    def _turn_away_the_rest(self, scene: Scene) -> None:
        for given in (each for each in self.waiting if each.kingdom is scene.kingdom):
            with scene.carrying_out(given) as own:
                if isinstance(given.deed, orders.Act):
                    lifesteps.turn_away(own, given.deed, self.span.lifesteps)
                elif isinstance(given.deed, orders.Outing):
                    travel.gather(own, given.deed.party)
                    raise Impossible(rules.TRAVEL, "An earlier order for this party is not done.")

    def _remind_the_gm(self, scene: Scene) -> None:
        span = self.span
        has_a_night = any(map(is_night, range(span.start, span.end)[:A_DAY]))
        for who in scene.kingdom.all(Character):
            if has_a_night:
                omens.notice(scene, who, "night")
            home = scene.kingdom.get(Estate, Estate(who.at, "").id)
            if home and home.name and not who.under_way:
                omens.notice(scene, who, "home")
            if span.skip and who.id in scene.kingdom.holdings:
                omens.sum_up_nights(scene, who, self._writes(scene, who.id))
