"""Internal. Cards, their spellings, what a hand is worth, swaps and odds. Pure."""
