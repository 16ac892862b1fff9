"""The orders, rulings, calculators, rules and tables of a mix, as a page to look things up in."""

from typing import Any

from msgspec import Struct

from ledger.core.base.rules import Rule
from ledger.core.base.shapes import keys_of
from ledger.core.events.codec import to_json
from ledger.core.events.record import Tables
from ledger.core.rulebook.changes import Fix
from ledger.core.rulebook.mix import Mix
from ledger.core.rulebook.scope import Scope
from ledger.core.state.tables import leaves, setting_name
from ledger.rulings.upgrades import Offer, offers
from projections.markup.prose import Page, Paragraph, Table, section
from projections.posts import upgrades


class Usage(Struct):
    usage: str
    help: str
    example: str


class Reference(Struct):
    orders: list[Usage]
    rulings: list[Usage]
    calculators: list[Usage]
    rules: list[Rule]
    tables: dict[str, Any]
    fixes: list[Fix]
    newer_house_rules: list[Offer]


def reference(mix: Mix, tables: Tables, search: str = "") -> tuple[Reference, Page]:
    def found(value: object) -> bool:
        return search.casefold() in to_json(value).decode().casefold()

    scope = Scope.bare(mix, tables)
    orders = [Usage(form.usage, form.help, form.example) for form in scope.forms]
    orders += _PREFIXES
    rulings = [Usage(form.usage, form.help, form.example) for form in mix.decrees.values()]
    calculators = [
        Usage(
            f"{id_} {each.name} {' '.join(keys_of(each.keys))}",
            each.keys.__doc__ or "",
            each.example,
        )
        for id_, ruleset in mix.rulesets.items()
        for each in ruleset.calculators()
    ]
    values = {setting_name(path): value for path, value in leaves(tables) if value is not None}
    shown = Reference(
        list(filter(found, orders)),
        list(filter(found, rulings)),
        list(filter(found, calculators)),
        list(filter(found, scope.rules.values())),
        dict(filter(found, values.items())),
        list(filter(found, (fix for changes in mix.changes for fix in changes.fixes))),
        list(filter(found, offers(mix, tables))),
    )
    rules = [[rule.id, "house" if rule.house else "book", rule.sentence] for rule in shown.rules]
    page = [
        *section("Orders", _usages(shown.orders)),
        *section("Rulings, after: turnledger rule", _usages(shown.rulings)),
        *section("Calculators, after: turnledger calc", _usages(shown.calculators)),
        *section("Rules", Table(["Id", "From", "Rule"], rules)),
        *section("Options and tables", Table(["Name", "Value"], list(shown.tables.items()))),
        *upgrades.fixes("since the first release", shown.fixes),
        *upgrades.house_rules(shown.newer_house_rules),
    ]
    return shown, page or [Paragraph(f"Nothing in these rules mentions {search!r}.")]


_PREFIXES = [
    Usage(
        "secret <order>",
        "Keep an order between you and the GM.",
        "secret attempt bribe the ferryman",
    ),
    Usage(
        "every turn <order>",
        "Give an order now and each turn after.",
        "every turn attempt court the guilds",
    ),
]


def _usages(usages: list[Usage]) -> Table:
    return Table(["Write", "For example", "To"], [[u.usage, u.example, u.help] for u in usages])
