from msgspec import Struct

from ledger.core.base.rules import ORDERS
from ledger.core.kit.works import falling_due, sites_falling_due
from ledger.core.state.game import Holding


class Works(Struct, frozen=True):
    due: int


class Site(Holding, frozen=True):
    kind = "tests.site/1"
    name: str
    works: Works | None = None

    @property
    def id(self):
        return self.name


def test_what_falls_due_cites_its_own_beginning_alone(clerk, adam):
    begun = {name: clerk.add(adam, Site(name), ORDERS).id for name in ("mill", "keep", "wall")}
    for site in falling_due(clerk, adam, Site, lambda site: site.name != "keep"):
        clerk.remove(adam, site, ORDERS)
    clerk.tell(adam, ORDERS, "That is all.")
    assert [event.causes for event in clerk.events[3:]] == [(begun["mill"],), (begun["wall"],), ()]


def test_works_at_a_site_cite_the_order_for_them_and_not_its_founding(clerk, adam):
    for site in (Site("idle"), Site("later", Works(2)), Site("now")):
        clerk.add(adam, site, ORDERS)
    ordered = clerk.change(adam, Site("now", Works(1)), ORDERS)
    for site, works in sites_falling_due(clerk, adam, Site, lambda site: site.works):
        clerk.tell(adam, ORDERS, f"{site.name} {works.due}")
    assert [(e.fact.text, e.causes) for e in clerk.events[4:]] == [("now 1", (ordered.id,))]
