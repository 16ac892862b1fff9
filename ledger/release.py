"""What this release is called, and the newest stored format that it reads."""

VERSION = "0.1.0"
FORMAT = 1
