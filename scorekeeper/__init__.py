"""Scorekeeper, the companion for Thirty-One and its relatives.

Every module in this package is internal and may change in any release. What is public
(commands, settings, links, the JSON API and the file formats) is listed in docs/compatibility.md.
"""
