"""Makes every run of a test the same, in this process and in any that it starts.

The product's chance follows from the test's name, and its clock stands still. To see whether a test
passes only by luck, give all of them other dice: `TEST_CHANCE=anything make test`.
"""
