"""A rulebook's formulas, worked without a ledger."""

from collections.abc import Mapping, Sequence

from ledger.core.base.names import look_up
from ledger.core.base.shapes import fit
from ledger.core.rulebook.figures import Figure, Finding
from ledger.rulesets import mix_of


def calculate(ruleset_name: str, name: str, keys: Mapping[str, str]) -> Sequence[Figure | Finding]:
    mix = mix_of([ruleset_name])
    [ruleset] = mix.rulesets.values()
    _, calculator = look_up("calculator", name, {each.name: each for each in ruleset.calculators()})
    tables = fit(mix.default_tables()[ruleset.id], ruleset.tables)
    return calculator.work(tables, keys)
