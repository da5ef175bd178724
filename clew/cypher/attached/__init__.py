"""A user's own graph: connecting to it, reading it, and its stand-ins in clew's store."""
