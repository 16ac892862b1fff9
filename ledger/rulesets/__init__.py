"""Private. The registry of rulesets. Each is a package here with a `RULESET`, loaded on demand."""

from collections.abc import Iterable
from importlib import import_module
from pkgutil import iter_modules

from ledger.core.common import COMMON
from ledger.core.contract import Ruleset
from ledger.core.errors import Refused
from ledger.core.mix import Mix
from ledger.core.names import slug, unknown


def names() -> list[str]:
    return sorted(module.name for module in iter_modules(__path__) if module.ispkg)


def ruleset(name: str) -> Ruleset:
    if slug(name) not in names():
        raise Refused(unknown("ruleset", name, names()))
    found: Ruleset = import_module(f"{__name__}.{slug(name)}").RULESET
    return found


def mix_of(ruleset_names: Iterable[str]) -> Mix:
    return Mix([ruleset(name) for name in ruleset_names], COMMON)
