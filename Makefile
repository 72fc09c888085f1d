# Needs only Python 3.11 or later. Everything else goes into .venv and a cache folder.
PYTHON ?= python3
PORT ?= 8000
DATA ?= data

BIN := .venv/bin
BENCH := build/bench/bin/python
# Puts the named programs on PATH, fetching any that this machine lacks.
with = PATH="$$PATH:$$($(BIN)/python -m tests.support.programs $(1))"

.PHONY: run test lint format bench bench-long faults clean

run: .venv/runnable
	@$(BIN)/stackproof up --data "$(DATA)" --port $(PORT) --demo

test: .venv/installed node_modules/.package-lock.json
	$(with) $(BIN)/pytest -n 2 --dist loadfile
	$(with) $(BIN)/pytest -n 2 --dist loadfile tests/system --topology=production \
		--ignore tests/system/test_schemathesis.py

lint: .venv/installed node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(call with,node) npm run --silent check

format: .venv/installed node_modules/.package-lock.json
	$(BIN)/ruff check --fix
	$(BIN)/ruff format
	$(call with,node) npm run --silent format

# Every benchmark runs, and then a missed target fails the whole.
measure = missed=; for name in $(1); do echo "== $$name"; $(BENCH) -m benchmarks.$$name || missed="$$missed $$name"; done; \
	[ -z "$$missed" ] || { echo "Missed a target:$$missed"; exit 1; }

bench: compiled
	@$(call measure,engine stages tournaments throughput boards)

bench-long: compiled
	@$(call measure,event_night fairness footprint backlog)

faults: compiled
	$(BENCH) -m benchmarks.faults

# The editable install in .venv is never compiled, so benchmarks get an ordinary one.
.PHONY: compiled
compiled: | $(BIN)/python
	$(BIN)/python -m venv build/bench
	$(BENCH) -m pip install --quiet '.[dev]' botris-interface==0.1.21

clean:
	rm -rf .venv build dist node_modules

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("stackproof needs Python 3.11 or later; try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/runnable: pyproject.toml | $(BIN)/python
	@echo "Installing stackproof into .venv, which takes about a minute."
	@$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/runnable

node_modules/.package-lock.json: package-lock.json | .venv/installed
	$(call with,node) npm ci --no-audit --no-fund
