"""Commands with which the GM moves the game on."""

import click

from commands.cli.shell.options import (
    dice_options,
    for_the_gm,
    in_a_played_folder,
    key_option,
    ledger_path,
    open_view,
    own_dice,
    read_document,
    step_option,
    turn_option,
)
from commands.cli.shell.output import WAITING, at_a_terminal, emit, warn
from ledger.core.base.audience import EVERYONE, GM
from ledger.core.events import outcomes
from ledger.core.events.envelope import facts
from projections.markup.prose import Heading, Page, Paragraph
from projections.telling.sentences import Teller, roll_result


@click.command()
@turn_option
@step_option
@click.option("--defaults", is_flag=True, help="Take the default answer to every open question.")
@click.option("--preview", is_flag=True, help="Show how it might go, on throwaway dice.")
@click.option("--yes", is_flag=True, help="Do not ask, even if orders are missing or late.")
@for_the_gm
def resolve(turn: int | None, step: int | None, defaults: bool, preview: bool, yes: bool) -> None:
    """Resolve the open step, or stop at its questions.

    At a terminal it asks them there and then; Ctrl-C keeps the answers given so far. It also asks
    before it goes on with no orders in, or early with some missing. In a script it only warns.
    Naming a turn that is already resolved succeeds and changes nothing, so a retry is safe.
    """
    from commands.cli.shell import asking
    from ledger.turns.resolve import resolve
    from projections.posts.status import doubts_before_resolving, how_to_answer, questions

    if preview:
        _preview(turn, step)
        return
    with open_view() as view:
        now = view.campaign.moment
        is_open = turn in (None, now.turn) and step in (None, now.step)
        doubts = doubts_before_resolving(view) if is_open else []
    if doubts and at_a_terminal() and turn is None and not yes:
        asking.confirm_resolving(now, doubts)
        turn, step = now  # and no other, if it has been resolved while the GM thought
    elif not (yes or in_a_played_folder()):
        for doubt in doubts:
            warn(doubt)
    done = resolve(ledger_path(), turn, step, defaults)
    patient = at_a_terminal()
    while done.questions and patient:
        patient = asking.ask(ledger_path(), done.questions)
        done = resolve(ledger_path(), *done.moment)
    name = str(done.moment).capitalize()
    if done.checkpoint:
        with open_view() as view:
            if view.campaign.moment.turn == done.moment.turn:
                name = f"Step {done.moment.step} of turn {done.moment.turn}"
        state = "was already resolved" if done.repeated else "is resolved"
        page: Page = [
            Paragraph(f"{name} {state}.\nCheckpoint: {done.checkpoint}"),
            Paragraph("Next: turnledger reports" + f" --turn {done.moment.turn}" * done.repeated),
        ]
    else:
        page = [
            Paragraph(
                f"{name} waits for you. Its orders are closed, and no outcome is written yet."
            ),
            *questions(done.questions),
            Paragraph(f"Next: {how_to_answer(done.questions[0])}, then resolve again."),
        ]
    data = {"checkpoint": done.checkpoint, "questions": done.questions, "repeated": done.repeated}
    emit(done.moment._asdict() | data | {"warnings": doubts}, page)
    if not done.checkpoint:
        click.get_current_context().exit(WAITING)


def _preview(turn: int | None, step: int | None) -> None:
    from ledger.turns.resolve import preview
    from projections.posts.report import happenings
    from projections.posts.status import questions

    seen = preview(ledger_path(), turn, step)
    page: Page = [
        Heading(f"A preview of {seen.moment}", 1),
        Paragraph(
            "For the GM only. The dice are throwaway, answers are defaults, and nothing is written."
        ),
        *happenings(seen.events, seen.before, seen.after, GM),
        *questions(seen.questions),
    ]
    tracks = {kingdom.id: kingdom.tracks for kingdom in seen.after.game.kingdoms}
    data = {"checkpoint": None, "preview": True, "questions": seen.questions, "tracks": tracks}
    emit(seen.moment._asdict() | data, page)


@click.command()
@click.argument("expression", metavar="EXPR")
@click.option("--for", "purpose", required=True, metavar="TEXT", help="What the roll decides.")
@dice_options
@click.option("--secret", is_flag=True, help="Only the GM sees it.")
@key_option
@for_the_gm
def roll(
    expression: str, purpose: str, rolled: str | None, luck: str, secret: bool, key: str | None
) -> None:
    """Roll outside the rules, on the record.

    EXPR is such as 2d6+1, 4d6kh3, d% or 1d6!. Division rounds down.
    """
    from ledger.turns.roll import roll

    sealed = roll(ledger_path(), expression, purpose, own_dice(rolled, luck), secret, key)
    [(event, made)] = facts(sealed.events, outcomes.Rolled)
    data = {
        "id": event.id,
        "total": made.total,
        "dice": made.dice,
        "expression": made.expression,
        "address": made.address,
        "source": made.source,
        "luck": made.luck,
        "repeated": sealed.repeated,
    }
    recorded = "Already recorded" if sealed.repeated else "Recorded"
    where = f"{recorded} at {made.address}, as event {event.id}{', for the GM only' * secret}."
    emit(data, f"{made.text}: {roll_result(made)}\n{where}")


@click.command()
@click.argument("file", required=False)
@click.option("--resume", metavar="BATTLE", help="In place of FILE: fight on in an open battle.")
@dice_options
@key_option
@for_the_gm
def battle(
    file: str | None, resume: str | None, rolled: str | None, luck: str, key: str | None
) -> None:
    """Fight a battle between the forces that a file gives.

    Entered dice go to the first side first. If they run out, the battle stays open.
    """
    from ledger.turns import battle as battles
    from projections.telling.story import Story

    if file and not resume:
        fought = battles.stage(ledger_path(), read_document(file), own_dice(rolled, luck), key)
    elif resume and not file:
        fought = battles.resume(ledger_path(), resume, own_dice(rolled, luck), key)
    else:
        raise click.UsageError("Give either a battle's FILE or --resume BATTLE.")
    events, state = fought.sealed.events, fought.battle
    exchanges = [
        {
            "round": each.round,
            "strengths": [blow.strength for blow in each.blows],
            "dice": [blow.die for blow in each.blows],
            "rolls": [blow.roll for blow in each.blows],
            "winner": each.winner,
            "damage": each.damage,
        }
        for _, each in facts(events, outcomes.Exchanged)
    ]
    data = {
        "id": state.id,
        "name": state.name,
        "sides": state.sides,
        "over": state.over,
        "winner": state.winner,
        "exchanges": exchanges,
        "holdings": {id_: held.fields for id_, held in state.holdings.items()},
        "repeated": fought.sealed.repeated,
    }
    onward = Paragraph(f"Next: turnledger battle --resume {state.id}" * (not state.over))
    secrets = any(event.stream == state.stream and event.audience != EVERYONE for event in events)
    warning = Paragraph("For the GM only: this shows the battle's secrets." * secrets)
    emit(data, [warning, *Story(events, Teller(fought.scope), strengths=True).battles(), onward])
