"""Running a GM's script, gm.txt, through the same commands that a GM would type."""

import shlex
from contextlib import suppress
from pathlib import Path

import click

from commands.cli import disputes, orders, players, rule, running
from commands.cli.shell.context import Script, remember
from commands.cli.shell.hints import spelt_out
from ledger.access.access import Access
from ledger.core.base.errors import Problem, Refused
from ledger.core.base.names import listed
from ledger.core.base.text import split_lines
from ledger.core.events.envelope import Moment
from ledger.files.texts import read_file

_AS_IN_A_SHELL = str.maketrans("\u201c\u201d\u00a0", '"" ', "\ufeff")
# In a script none of these writes anywhere but the ledger, so a stranger's folder is safe to play.
_COMMANDS = {
    command.name: command
    for command in (
        rule.rule,
        running.roll,
        running.battle,
        running.resolve,
        orders.order,
        orders.submit,
        disputes.replay,
        disputes.dispute,
        players.join,
        players.pause,
        players.take_over,
        players.resume,
        players.handover,
        players.retire,
        players.end,
    )
}


def run_script(access: Access, moment: Moment, file: Path) -> None:
    for number, line in enumerate(split_lines(read_file(file)), 1):
        try:
            _run(line, Script(access, file.parent), moment)
        except (Refused, click.ClickException, ValueError, OSError) as error:
            problem = Problem(_in_words(error), number)
            raise Refused("the campaign was not played:", [problem], str(file)) from None


def _in_words(error: Exception) -> str:
    if isinstance(error, click.ClickException):
        return error.format_message()
    return str(spelt_out(error) if isinstance(error, Refused) else error)


def _run(line: str, script: Script, moment: Moment) -> None:
    words = shlex.split(line.translate(_AS_IN_A_SHELL), comments=True)
    words = words[1:] if words[:1] == ["turnledger"] else words
    if not words:
        return
    if words[0] not in _COMMANDS:
        raise Refused(f"a GM's script may use {listed(map(str, _COMMANDS))}, but not {words[0]}")
    command = _COMMANDS[words[0]]
    with (
        suppress(click.exceptions.Exit),  # a resolve that stops at questions
        command.make_context(words[0], words[1:], help_option_names=[]) as context,
    ):
        remember(context, "script", script)
        if command is running.resolve:
            # It names its step, or a second one would resolve the next step too. And nobody
            # is there to be warned of missing orders.
            context.params |= moment._asdict() | {"yes": True}
        command.invoke(context)
