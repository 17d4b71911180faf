"""A table as a value, and how two copies of it become one. Pure."""
