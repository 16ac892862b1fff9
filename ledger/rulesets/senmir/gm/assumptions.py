"""What senmir takes for granted of its holdings, which a GM's edit must keep."""

from collections import Counter
from collections.abc import Iterator

from ledger.core.base.names import check_name, slug
from ledger.core.maps.grid import LARGEST_SIDE
from ledger.core.rulebook.assumptions import (
    Assumed,
    Items,
    among,
    between,
    held_by,
    needed,
    part,
    require,
    square_on,
)
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Holder
from ledger.rulesets.senmir.attributes.limits import QUESTIONS
from ledger.rulesets.senmir.holdings import (
    Annexed,
    Condition,
    Land,
    Map,
    Obstacle,
    Output,
    Settlement,
    Want,
    Works,
)
from ledger.rulesets.senmir.tables import Tables


def of(scope: Scope, holder: Holder) -> Iterator[Assumed]:
    names = Counter(slug(town.name) for town in holder.all(Settlement))
    tables, side = scope.tables(Tables), between(1, LARGEST_SIDE)
    square = square_on(lambda: scope.game.world.one(Map).grid)
    level, good = among("level", tables.settlements), among("good", tables.goods)
    terrain = Items(among("terrain", tables.terrain), keys=square)
    yield needed(held_by("world", Map, columns=side, rows=side, terrain=terrain))
    yield held_by("world", Obstacle, at=square)
    yield held_by("kingdom", Land, at=square)
    yield held_by(
        "kingdom",
        Settlement,
        require(lambda town: town.level or town.works, "it needs a level, or works to found it"),
        require(lambda town: names[slug(town.name)] < 2, "another settlement has that name"),
        name=check_name,
        at=square,
        level=level,
        buildings=check_name,
    )
    yield part(Works, level=level)
    yield held_by("kingdom", Want, good=good)
    yield held_by("kingdom", Output, good=good)
    yield held_by("kingdom", Condition, name=among("condition", QUESTIONS))
    yield held_by("kingdom", Annexed, by=check_name)
