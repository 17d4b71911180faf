"""`python -m scorekeeper`."""

from scorekeeper.cli.main import main

main()
