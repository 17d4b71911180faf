PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4
# The tests start many processes, and each would compile the whole app again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run site test test-slow test-all bench soak format words odds suits mutants

run: .venv/run.stamp
	@$(BIN)/scorekeeper serve $(ARGS)

# The phone app, into the data folder, or into another with ARGS=folder.
site: .venv/run.stamp
	@$(BIN)/scorekeeper site $(ARGS)

# The checks, and every test that needs nothing but Python.
test: .venv/dev.stamp
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(PYTEST) --dist worksteal -m "not slow" $(ARGS)

# The tests that need a browser, a download or another program, such as PostgreSQL.
test-slow: .venv/dev.stamp
	$(PYTEST) -m slow $(ARGS)

test-all: test test-slow

bench: .venv/dev.stamp
	$(BIN)/python -m benchmarks $(ARGS)

# Kills a server in mid-write, and then has three phones and a server live these seeded histories.
HISTORIES ?= 0:1000
soak: .venv/dev.stamp
	$(BIN)/python -m benchmarks.soak $(ARGS)
	SCOREKEEPER_TEST_HISTORIES=$(HISTORIES) $(BIN)/pytest tests/web/sync/test_simulation.py

# Brings every catalogue up to date with the source, and starts one for each new language.
words: .venv/dev.stamp
	$(BIN)/python -m tools.catalogues

# Rebuilds the table of chances behind the knock advice.
odds: .venv/dev.stamp
	$(BIN)/python -m tools.knock_odds

# Rebuilds the fonts that draw the suits.
suits: .venv/dev.stamp
	$(BIN)/python -m tools.suit_fonts

mutants: .venv/dev.stamp
	$(BIN)/python -m tools.mutants $(ARGS)

format: .venv/dev.stamp
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

# pip marks a finished environment; one that uv made has none, and gets it here.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit("Scorekeeper needs Python 3.11 or later." if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	@touch $@

.venv/dev.stamp: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[dev,postgres]'
	@touch $@
