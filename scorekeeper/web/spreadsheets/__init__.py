"""Bringing in old results from a spreadsheet."""
