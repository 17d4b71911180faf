"""Internal. Amounts of money, and who pays whom. Pure."""
