"""Adding the result of a game that nobody logged."""
