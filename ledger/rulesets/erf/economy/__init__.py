"""A side's Shmuckers, and the dealings that Rulership's tree improves."""
