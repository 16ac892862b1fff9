"""Readers of TOML and CSV as people save them, which know nothing of what a file is for."""
