"""The turn's time goes by, from one moment at which something happens to the next."""

from collections import Counter
from collections.abc import Iterator

from ledger.core.base.audience import EVERYONE
from ledger.core.kit.phases import in_rotation, separately
from ledger.core.rulebook.clerk import Clerk, Given
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.common import almanac
from ledger.rulesets.kingdoms.common.almanac import A_DAY, Almanac, is_night
from ledger.rulesets.kingdoms.common.scene import Scene
from ledger.rulesets.kingdoms.holdings import Character, Span, Voyage
from ledger.rulesets.kingdoms.omens import gradual, nightly, reminders
from ledger.rulesets.kingdoms.order_kinds import TimedOrder
from ledger.rulesets.kingdoms.time import lifesteps
from ledger.rulesets.kingdoms.travel import overland, sea
from ledger.rulesets.kingdoms.world import atlas


def let_time_pass(clerk: Clerk) -> None:
    if span := almanac.running(clerk):
        _Timeline(clerk, span).run()


class _Timeline:
    def __init__(self, clerk: Clerk, span: Span) -> None:
        self.clerk, self.span, self.now = clerk, span, span.start
        self.almanac = Almanac(clerk)
        self.done: Counter[tuple[str, str]] = Counter()
        self.realms = in_rotation(clerk, clerk.realms)
        self.waiting = [each for realm in self.realms for each in clerk.given(TimedOrder, realm)]

    def run(self) -> None:
        self._heed_orders()
        while self.now < self.span.end:
            self.now = min(time for time in self._moments() if time > self.now)
            self._happen()
            self._heed_orders()
        for scene in self._scenes(self.now):
            self._turn_away_the_rest(scene)
            sea.end_empty_voyages(scene)
        if self.span.end > self.span.start:
            for scene in self._scenes(self.now - 1):  # an Omen that has only just come did nothing
                self._remind_the_gm(scene)

    def _scenes(self, now: int, lifestep: int = 0) -> Iterator[Scene]:
        """Each kingdom's scene in order of precedence. None cites what happened in another."""
        for kingdom in separately(self.clerk, self.realms):
            yield Scene(self.clerk, kingdom, now, self.done, lifestep=lifestep)

    def _waiting_in(self, scene: Scene) -> list[Given[TimedOrder]]:
        return [each for each in self.waiting if each.kingdom is scene.kingdom]

    def _moments(self) -> Iterator[int]:
        """The times at which something may happen next."""
        now, span = self.now, self.span
        yield span.end
        if not span.skip:
            yield now - now % A_DAY + A_DAY
        if span.lifesteps:
            yield now - (now - span.start) % self.almanac.lifestep + self.almanac.lifestep
        for scene in self._scenes(now + 1):
            under_way = [who.due for who in atlas.members(scene.kingdom) if who.bound_for]
            under_way += [voyage.due for voyage in scene.kingdom.all(Voyage)]
            yield from (max(time, now + 1) for time in (*under_way, *gradual.times_due(scene)))

    def _happen(self) -> None:
        """Do what comes at this moment with no order: night, season, arrivals and lifestep."""
        now, span = self.now, self.span
        if not span.skip and is_night(now - 1):
            for scene in self._scenes(now - 1):
                nightly.end_the_day(scene)
        if (not span.skip or now == span.end) and (event := self.almanac.event(now)):
            self.clerk.inform(self.clerk.game.world, EVERYONE, rules.SEASONS, event)
        for scene in self._scenes(now):
            overland.arrive(scene)
            sea.sail_on(scene)
            gradual.run_their_course(scene)
        number, rest = divmod(now - span.start, self.almanac.lifestep)
        if span.lifesteps and not rest:
            for scene in self._scenes(now, lifestep=number):
                lifesteps.live_through(scene, self.waiting)

    def _heed_orders(self) -> None:
        """Carry out orders as written. One that waits holds up later ones for the same people."""
        for scene in self._scenes(self.now):
            kingdom, held_up = scene.kingdom, set[str]()
            for given in self._waiting_in(scene):
                if given.deed.needs_a_lifestep(self.span):
                    continue
                awaited = set(given.deed.waits_for(time_is_left=self.now < self.span.end))
                busy = {f"{kingdom.id}/{who.id}" for who in atlas.members(kingdom) if who.under_way}
                if awaited & (busy | held_up):
                    held_up |= awaited
                else:
                    self.waiting.remove(given)
                    scene.carry_out(given)

    def _turn_away_the_rest(self, scene: Scene) -> None:
        for given in self._waiting_in(scene):
            with self.clerk.carrying_out(given):
                given.deed.turn_away(scene, self.span)

    def _remind_the_gm(self, scene: Scene) -> None:
        span = self.span
        has_a_night = any(map(is_night, range(span.start, span.end)[:A_DAY]))
        for who in scene.kingdom.all(Character):
            if has_a_night:
                reminders.notice(scene, who, "night")
            home = atlas.estate_of(scene.kingdom, who.at)
            if home and home.name and not who.under_way:
                reminders.notice(scene, who, "home")
            if span.skip and who.id in scene.kingdom.holdings:
                nightly.sum_up_nights(scene, who)
