"""A tournament: its settings and log, its draws, and its standings."""
