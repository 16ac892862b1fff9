"""Plays a campaign from a folder of text, through the same commands that a GM would type."""

import io
import shlex
from contextlib import chdir, redirect_stdout, suppress
from pathlib import Path

import click

from commands.cli import disputes, orders, players, replaying, rule, running
from commands.cli.shell.options import PLAYED_LEDGER, read_document, read_text
from commands.cli.shell.output import progress, warn
from ledger.access.view import reading
from ledger.core.base.errors import Problem, Refused, placed
from ledger.core.base.names import listed, slug
from ledger.core.base.text import split_lines
from ledger.core.events.envelope import Moment
from ledger.files.found import found
from ledger.orders.submit import submit
from ledger.store.files import new_ledger
from ledger.turns.resolve import resolve

SCRIPT = "gm"
_MOST_TURNS = 10_000
_AS_IN_A_SHELL = str.maketrans("\u201c\u201d\u00a0", '"" ', "\ufeff")

# None of these writes anywhere but the ledger, so a stranger's folder is safe to play.
_COMMANDS = {
    command.name: command
    for command in (
        rule.rule,
        running.roll,
        running.battle,
        running.resolve,
        orders.order,
        orders.submit,
        replaying.replay,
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


def play_folder(folder: Path, ledger: Path, seed: str | None) -> None:
    """Stops early, keeping the ledger, at a turn that waits for the GM or ends the campaign."""
    document, turns = read_document(str(folder / "campaign.toml")), _turn_folders(folder)
    with new_ledger(ledger) as scratch:
        found(scratch, document, seed)
        with reading(scratch) as view:
            first = view.campaign.moment.turn
        for turn, each in turns.items():
            if not first <= turn < first + _MOST_TURNS:
                raise Refused(f"{each} is not a turn of this campaign, which runs from {first}")
        for turn in progress(range(first, max(turns, default=0) + 1), "Playing"):
            if not _play_turn(turns.get(turn), turn, scratch.resolve()):
                break


def _play_turn(folder: Path | None, turn: int, ledger: Path) -> bool:
    """Whether it was played to its end. A later step's files are in `step-2` and so on."""
    moment = Moment(turn)
    while moment.turn == turn:
        files = folder and (folder / f"step-{moment.step}" if moment.step > 1 else folder)
        if files and files.is_dir():
            _play_step(files, moment, ledger)
        with reading(ledger) as view:
            ended = view.campaign.affairs.ending
        if ended or resolve(ledger, *moment).questions:
            return False
        with reading(ledger) as view:
            moment = view.campaign.moment
    return True


def _turn_folders(folder: Path) -> dict[int, Path]:
    turns: dict[int, Path] = {}
    for each in sorted(folder.glob("turns/[!.]*/")):
        if not each.is_dir():
            continue
        if not each.name.isdecimal():
            raise Refused(f"{each} is not named for a turn: use its number, such as 001")
        if turns.setdefault(int(each.name), each) != each:
            raise Refused(f"{each} and {turns[int(each.name)]} are the same turn: merge them")
    return turns


def _play_step(folder: Path, moment: Moment, ledger: Path) -> None:
    texts: dict[str, Path] = {}
    for file in sorted(folder.glob("[!.]*")):
        is_post = file.suffix.lower() in (".txt", ".md")
        if is_post and texts.setdefault(slug(file.stem), file) != file:
            raise Refused(f"{file} and {texts[slug(file.stem)]} are from the same sender: keep one")
        if not is_post and file.is_file() and file.suffix.lower() != ".toml":
            warn(f"{file} is passed over: a post is named KINGDOM.txt")
    script = texts.pop(SCRIPT, None)
    for file in texts.values():
        try:
            submitted = submit(ledger, file.stem, read_text(str(file)), str(file))
        except Refused as refusal:
            raise refusal if refusal.problems else Refused(f"{file}: {refusal}") from None
        for warning in submitted.warnings:
            warn(placed(warning, str(file)))
    for number, line in enumerate(split_lines(read_text(str(script))) if script else (), 1):
        try:
            _run(line, folder, moment, ledger)
        except (Refused, click.ClickException, ValueError, OSError) as error:
            message = (
                error.format_message() if isinstance(error, click.ClickException) else str(error)
            )
            raise Refused(
                "the campaign was not played:", [Problem(message, number)], str(script)
            ) from None


def _run(line: str, folder: Path, moment: Moment, ledger: Path) -> None:
    words = shlex.split(line.translate(_AS_IN_A_SHELL), comments=True)
    words = words[1:] if words[:1] == ["turnledger"] else words
    if not words:
        return
    if words[0] not in _COMMANDS:
        raise Refused(f"a GM's script may use {listed(map(str, _COMMANDS))}, but not {words[0]}")
    command = _COMMANDS[words[0]]
    with (
        chdir(folder),
        redirect_stdout(io.StringIO()),
        suppress(click.exceptions.Exit),  # a resolve that stops at questions
        command.make_context(words[0], words[1:]) as context,
    ):
        context.meta[PLAYED_LEDGER] = ledger
        if command is running.resolve:
            context.params |= moment._asdict()  # or a second one would resolve the next step too
        command.invoke(context)
