"""Private. The registry of rulesets, each loaded on demand.

A built-in one is a package here with a `RULESET`. Any other is an entry point of its own package.
"""

from collections.abc import Iterable
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING

from ledger.core.base.errors import Refused
from ledger.core.base.names import listed, slug, unknown
from ledger.core.judging.common import COMMON
from ledger.core.rulebook.contract import Ruleset
from ledger.core.rulebook.mix import Mix

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINTS = "turnledger.rulesets"


def built_in() -> list[str]:
    return sorted(module.name for module in iter_modules(__path__) if module.ispkg)


def names() -> list[str]:
    return sorted({*built_in(), *_offers()})


def ruleset(name: str) -> Ruleset:
    id_ = slug(name)
    if id_ in built_in():
        found: Ruleset = import_module(f"{__name__}.{id_}").RULESET
        return found
    match _offers().get(id_, []):
        case []:
            advice = "one from another package must be installed beside turnledger"
            raise Refused(f"{unknown('ruleset', name, names())} ({advice})")
        case [offer]:
            return _load(id_, offer)
        case rivals:
            packages = listed(sorted(map(_package, rivals)))
            raise Refused(f"{packages} each have a ruleset called {id_}: keep one installed")


def mix_of(ruleset_names: Iterable[str]) -> Mix:
    return Mix([ruleset(name) for name in ruleset_names], COMMON)


def _offers() -> dict[str, list["EntryPoint"]]:
    # Imported here because it is slow to load, and most campaigns never need it.
    from importlib.metadata import entry_points

    offers: dict[str, list[EntryPoint]] = {}
    for offer in entry_points(group=ENTRY_POINTS):
        offers.setdefault(slug(offer.name), []).append(offer)
    return offers


def _package(offer: "EntryPoint") -> str:
    return f"{offer.dist.name} {offer.dist.version}" if offer.dist else offer.value


def _load(id_: str, offer: "EntryPoint") -> Ruleset:
    def broken(cause: str) -> Refused:
        advice = "Upgrade or reinstall it, or tell its author"
        return Refused(f"the ruleset {id_} from {_package(offer)} is broken: {cause}. {advice}")

    try:
        found = offer.load()
    except Exception as error:  # another package's code may raise anything
        raise broken(f"loading {offer.value} raised {type(error).__name__}: {error}") from None
    if not isinstance(found, Ruleset):
        raise broken(f"{offer.value} is not a Ruleset")
    if found.id != id_:
        raise broken(f"its id is {found.id!r}, and must be the name of its entry point")
    if id_ == COMMON.id:
        raise broken("that name is reserved")
    return found
