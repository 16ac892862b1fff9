"""Reads a change to an option or a table."""

from ledger.core.base.errors import Refused
from ledger.core.base.hints import Hint, Way
from ledger.core.base.names import slug
from ledger.core.documents.toml import parse_value
from ledger.core.events import record
from ledger.core.rulebook.mix import Mix
from ledger.core.state.tables import amended, find_setting, leaves, value_at


def amendment(mix: Mix, tables: record.Tables, name: str, value: str) -> record.Amend:
    # An older campaign's tables lack the newer house rules, which may be set all the same.
    known = tables
    for rule in mix.house_rules_lacking(tables):
        known = amended(known, rule.path, mix.default_value(rule.path))
    setting = find_setting(known, name)
    # Laid over what is there, so that no row in use can be taken away.
    for (_, *keys), leaf in leaves({"": parse_value(value)}):
        tables = amended(tables, (*setting, *map(slug, keys)), leaf)
    new = value_at(mix.checked_tables(setting[0], tables[setting[0]]), setting[1:])
    if new is None:
        raise Refused(f"{name} names no value", hint=Hint(Way.LIST_SETTINGS))
    return record.Amend(setting, new)
