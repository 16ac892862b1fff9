"""How a ruleset has changed since its first release, so that old steps keep their own rules.

A ruleset declares all of it in its own `changes.py`. Its phases hold today's rules alone.
"""

from collections.abc import Callable
from functools import update_wrapper
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from msgspec import Struct

from ledger.core.rulebook.scope import Scope

S = TypeVar("S", bound=Scope)
P = ParamSpec("P")
R = TypeVar("R")


class Fix(Struct, frozen=True):
    """A wrong result that was mended. It applies to the steps of its revision, and later ones."""

    ruleset: str
    name: str
    revision: int
    sentence: str

    @property
    def id(self) -> str:
        return f"{self.ruleset}.{self.name}"

    def applies_to(self, scope: Scope) -> bool:
        return scope.mix.revisions[self.ruleset] >= self.revision


class NewHouseRule(Struct, frozen=True):
    """An option or a table's value that older campaigns lack, and so play without."""

    path: tuple[str, ...]
    sentence: str


class Revised(Generic[S, P, R]):
    """A decorator for today's form of a function that a fix has changed. It takes a scope first."""

    def __init__(self, today: Callable[Concatenate[S, P], R]) -> None:
        self.today = today
        self.earlier: list[tuple[Fix, Callable[Concatenate[S, P], R]]] = []  # oldest first
        update_wrapper(self, today)

    def __call__(self, scope: S, /, *args: P.args, **kwargs: P.kwargs) -> R:
        forms = (form for fix, form in self.earlier if not fix.applies_to(scope))
        return next(forms, self.today)(scope, *args, **kwargs)


F = TypeVar("F", bound=Callable[..., Any])


class Changes:
    """One ruleset's fixes and newer house rules. Its code judges each revision from `since` on."""

    def __init__(self, ruleset: str, since: int = 1) -> None:
        self.ruleset = ruleset
        self.since = since
        self.fixes: list[Fix] = []
        self.house_rules: list[NewHouseRule] = []

    def fix(self, name: str, revision: int, sentence: str) -> Fix:
        self.fixes.append(Fix(self.ruleset, name, revision, sentence))
        return self.fixes[-1]

    def before(self, fix: Fix, revised: Revised[Any, ..., Any]) -> Callable[[F], F]:
        """Keep the decorated function as the form that `revised` had before a fix."""

        def keep(form: F) -> F:
            revised.earlier.append((fix, form))
            revised.earlier.sort(key=lambda pair: pair[0].revision)
            return form

        return keep

    def house_rule(self, setting: str, sentence: str) -> None:
        """Declare a newer house rule by its path in the tables, such as `options.steal-limit`."""
        self.house_rules.append(NewHouseRule((self.ruleset, *setting.split(".")), sentence))
