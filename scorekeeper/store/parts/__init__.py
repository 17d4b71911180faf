"""The parts of a table: a module for each kind of stored thing."""
