"""The audit site, whose every page is drawn from one audience's database and nothing else."""
