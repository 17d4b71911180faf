"""A game's log, and what is derived from logs: replays, summaries, lists and totals."""
