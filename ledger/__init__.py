"""An event-sourced campaign ledger for play-by-post kingdom games.

The names in `__all__`, here and in `authoring` and `testing`, are the public Python API, described
in docs/developers/python-api.md. Every other module under this package is private, as are the
packages `projections`, `commands` and `campaigns`.
"""

from ledger.api import Ledger, Verdict, Waiting
from ledger.core.base.errors import Refused

__all__ = ["Ledger", "Refused", "Verdict", "Waiting"]
