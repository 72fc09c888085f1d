# Needs only Python 3.11 or later. Everything else goes into .venv and a cache folder.
PYTHON ?= python3
PORT ?= 8000
DATA ?= data

BIN := .venv/bin
# Puts the named programs on PATH, fetching any that this machine lacks.
with = PATH="$$PATH:$$($(BIN)/python -m tests.support.programs $(1))"

.PHONY: run test lint format bench clean

run: .venv/runnable
	@$(BIN)/stackproof up --data "$(DATA)" --port $(PORT) --demo

test: .venv/installed
	$(with) $(BIN)/pytest -n 2 --dist loadfile
	$(with) $(BIN)/pytest -n 2 --dist loadfile tests/system --topology=production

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
