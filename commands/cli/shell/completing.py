"""Shell completion. click does commands and options; this adds files and a campaign's names."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

import click

from commands.cli.shell.context import (
    open_view,
)
from ledger.core.base.errors import Refused

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

    from ledger.access.view import View


def _from_ledger(names: Callable[["View"], Iterable[str]]) -> Callable[[], list[str]]:
    def read() -> list[str]:
        with suppress(Refused, OSError), open_view() as view:
            return list(names(view))
        return []

    return read


def _rulesets() -> Iterable[str]:
    from ledger.rulesets import names

    return names()


_KINGDOMS = _from_ledger(lambda view: view.campaign.seats)
# By the name of the parameter, so that a new command has them with no more work.
_NAMES: dict[str, Callable[[], Iterable[str]]] = {
    **dict.fromkeys(("kingdom", "subject", "to", "winner"), _KINGDOMS),
    **dict.fromkeys(("rules", "ruleset", "rulesets"), _rulesets),
    "viewer": _from_ledger(lambda view: view.campaign.viewers),
    "track": _from_ledger(lambda view: view.now.tracks),
    "question": _from_ledger(lambda view: (q.id for q in view.campaign.docket.waiting)),
    "battle": _from_ledger(lambda view: (battle.id for battle in view.now.game.battles)),
}
_FILES = ("file", "path", "setup", "ledger")


def teach(command: click.Command) -> None:
    """Give a command's parameters, and its subcommands', their completions."""
    for parameter in command.params:
        if parameter.name in (*_NAMES, *_FILES):
            # Set on the instance, since the commands are declared with no thought of a shell.
            parameter.shell_complete = partial(_complete, parameter.name)  # type: ignore[method-assign]
    for each in command.commands.values() if isinstance(command, click.Group) else ():
        teach(each)


def _complete(name: str, ctx: click.Context, incomplete: str) -> list["CompletionItem"]:
    from click.shell_completion import CompletionItem

    if name in _FILES:
        return [CompletionItem(incomplete, type="file")]
    with ctx.scope(cleanup=False):
        return [CompletionItem(n) for n in _NAMES[name]() if n.startswith(incomplete.lower())]
