"""What an upgrade of turnledger brings to a campaign that is under way."""

from typing import TYPE_CHECKING, Any

from msgspec import Struct

from ledger.access.view import View
from ledger.core.events.record import Revisions, Tables
from ledger.core.rulebook.changes import Fix
from ledger.core.state.tables import setting_name
from ledger.release import VERSION

# The rules are slow to import, and `status` needs them only after an upgrade.
if TYPE_CHECKING:
    from ledger.core.rulebook.mix import Mix


class Offer(Struct, frozen=True):
    """A newer house rule, which a campaign plays without until its GM adopts it."""

    name: str
    value: Any
    sentence: str
    path: tuple[str, ...]


def fixes_between(mix: "Mix", before: Revisions, after: Revisions) -> list[Fix]:
    return [
        fix
        for changes in mix.changes
        for fix in changes.fixes
        if before.get(fix.ruleset, 0) < fix.revision <= after.get(fix.ruleset, 0)
    ]


def offers(mix: "Mix", tables: Tables) -> list[Offer]:
    return [
        Offer(setting_name(rule.path), mix.default_value(rule.path), rule.sentence, rule.path)
        for rule in mix.house_rules_lacking(tables)
    ]


class Upgrade(Struct, frozen=True):
    """News for the table. The step that was open at an upgrade keeps the rules it opened under."""

    fixes: list[Fix]  # that apply from this step on
    coming: list[Fix]  # that will apply from the next
    house_rules: list[Offer]


def news_of_upgrade(view: View) -> Upgrade | None:
    """The news, from an upgrade until the first step that opened after it is resolved."""
    campaign, opened = view.campaign, view.campaign.docket.opened
    if not opened or campaign.affairs.ending:
        return None
    if opened.release == VERSION and not opened.upgraded_from:
        return None
    mix, now = view.mix, campaign.revisions
    return Upgrade(
        fixes_between(mix, opened.upgraded_from or opened.revisions, now),
        fixes_between(mix, now, mix.latest),
        offers(mix, view.game().world.tables),
    )
