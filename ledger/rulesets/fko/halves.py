"""Joins the realm's orders, decrees and sheets with those of the war, as one layer."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ledger.core.base.audience import Audience
from ledger.core.base.shapes import Shape
from ledger.core.maps.charts import Chart
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.contract import AnyLayer, AnyRealm, Realm
from ledger.core.rulebook.grammar import Deed, Vocabulary
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom

Phase = Callable[[Clerk], None]


def joined(
    first: AnyRealm, *others: AnyLayer, phases: Sequence[Phase], closing: Sequence[Phase]
) -> AnyRealm:
    """A later half's set-up shapes extend the earlier's, so each half is given the last."""
    halves = (first, *others)

    def found(clerk: Clerk, world: Any, kingdoms: Mapping[str, Any]) -> None:
        for half in halves:
            with clerk.because():
                half.found(clerk, world, kingdoms)

    def join(clerk: Clerk, kingdom: Kingdom, given: Any) -> None:
        for half in halves:
            half.join(clerk, kingdom, given)

    def release(clerk: Clerk, kingdom: Kingdom, heir: Kingdom | None) -> None:
        for half in reversed(halves):
            half.release(clerk, kingdom, heir)

    def decree(clerk: Clerk, deed: Deed) -> None:
        for half in halves:
            if any(form.kind is type(deed) for form in half.decrees):
                half.decree(clerk, deed)

    def readers(scope: Scope, deed: Deed) -> Audience | None:
        return next(filter(None, (half.readers(scope, deed) for half in halves)), None)

    def words(scope: Scope, kingdom: Kingdom | None) -> Vocabulary:
        return {name: slot for half in halves for name, slot in half.words(scope, kingdom).items()}

    def chart(scope: Scope, drawn: Chart | None) -> Chart | None:
        for half in halves:
            drawn = half.chart(scope, drawn)
        return drawn

    return Realm(
        world=[half.world for half in halves if half.world is not Shape][-1],
        kingdom=[half.kingdom for half in halves if half.kingdom is not Shape][-1],
        template="".join(half.template for half in halves),
        secret_set_up=True,
        found=found,
        join=join,
        release=release,
        orders=[form for half in halves for form in half.orders],
        decrees=[form for half in halves for form in half.decrees],
        words=words,
        phases=phases,
        closing=closing,
        decree=decree,
        readers=readers,
        tracks=lambda scope: [track for half in halves for track in half.tracks(scope)],
        figures=lambda scope, kingdom: [f for half in halves for f in half.figures(scope, kingdom)],
        invariants=lambda scope: [fault for half in halves for fault in half.invariants(scope)],
        assumptions=lambda *given: [each for half in halves for each in half.assumptions(*given)],
        chart=chart,
        bot=lambda *given: [line for half in halves for line in half.bot(*given)],
        date=first.date,
        sample=first.sample,
        survey=first.survey,
        land=first.land,
        fogged=first.fogged,
    )
