"""Internal. Settings, entries, scoring, replay and the game file. Pure."""
