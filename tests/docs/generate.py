"""Writes the pages under docs/reference from the product itself: `make docs`."""

import click

from commands.cli.main import cli
from ledger.rulesets import built_in, mix_of
from projections.markup.formats import render
from projections.results.reference import reference
from tests.compat import shapes
from tests.support import ROOT

FOLDER = ROOT / "docs" / "reference"
MANUALS = {"freeform": "gm/own-rules"}  # any other is named for its ruleset


def helps(command, name, parent=None):
    context = click.Context(command, parent, name, terminal_width=96, **command.context_settings)
    yield f"## {context.command_path}\n\n```\n{command.get_help(context)}\n```\n"
    if isinstance(command, click.Group):
        for each in command.list_commands(context):
            yield from helps(command.get_command(context, each), each, context)


def pages():
    yield (
        "commands.md",
        "\n".join(
            ["# Commands\n\nWritten by `make docs`, from `--help`.\n", *helps(cli, "turnledger")]
        ),
    )
    for name in built_in():
        mix = mix_of([name])
        [body] = render(reference(mix, mix.default_tables())[1], "markdown")
        manual = MANUALS.get(name, f"rulesets/{name}")
        source = f"Written by `make docs`. The [manual](../{manual}.md) explains it."
        yield f"{name}.md", f"# {name}: {mix.rulesets[name].title}\n\n{source}\n\n{body}\n"


if __name__ == "__main__":
    shapes.keep_the_new()
    FOLDER.mkdir(exist_ok=True)
    for file, text in pages():
        (FOLDER / file).write_text(text, encoding="utf-8", newline="\n")
