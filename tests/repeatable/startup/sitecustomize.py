"""Python runs this as it starts, in every process of a test's that has this folder on its path."""

import os

import held_still

if held_still.SEED in os.environ:
    held_still.stop_the_clock()
    held_still.seed_a_new_process()
