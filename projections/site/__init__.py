"""The audit site. Every page is drawn from one audience's database, and from nothing else.

`pages` gathers what a page shows and `render` sets it in a template. `plugin` serves the pages from
Datasette, `server` keeps them up to date with a ledger, and `static` writes them to files.
"""
