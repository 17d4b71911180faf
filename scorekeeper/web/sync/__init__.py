"""Copies of a table: syncing with a server, and what two copies have done differently."""
