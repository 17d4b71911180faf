"""Standings and seasons."""
