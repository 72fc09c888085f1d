# Needs only Python 3.11 or later. Everything else goes into .venv and a cache folder.
PYTHON ?= python3
PORT ?= 8000
DATA ?= data

BIN := .venv/bin
BENCH := build/bench/bin/python
# Puts the named programs on PATH, fetching any that this machine lacks.
with = PATH="$$PATH:$$($(BIN)/python -m tests.support.programs $(1))"

# Every install here takes the versions in the lock file. Older pips use the first for builds too.
export PIP_CONSTRAINT := requirements.lock
export PIP_BUILD_CONSTRAINT := requirements.lock
SOURCES := $(shell find shared services deploy/stackproof_ops -type f -not -path '*/__pycache__/*' -not -path '*.egg-info/*')

.PHONY: run test test-oldest lint format lock bench bench-long faults clean

run: build/run/built
	@PYTHONPATH=build/run $(BIN)/stackproof up --data "$(DATA)" --port $(PORT) --demo

test: .venv/installed node_modules/.package-lock.json
	$(with) $(BIN)/pytest -n 2 --dist loadfile $(if $(COVERAGE),--cov)
	$(with) $(BIN)/pytest -n 2 --dist loadfile tests/system --topology=production \
		--ignore tests/system/test_schemathesis.py

# The system tests, on the oldest version of each dependency that pyproject.toml allows.
test-oldest: .venv/installed
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python build/oldest
	$(BIN)/uv pip install --quiet --python build/oldest --resolution lowest-direct --editable .
	$(BIN)/uv pip install --quiet --python build/oldest hypothesis pytest pytest-timeout pytest-xdist \
		standardwebhooks
	$(with) build/oldest/bin/pytest -n 2 --dist loadfile tests/system tests/services \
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

# Keeps each version that still fits pyproject.toml; `make lock UPGRADE=--upgrade` takes the newest.
lock:
	$(BIN)/uv pip compile --quiet pyproject.toml --extra dev --group build --universal $(UPGRADE) \
		--python-version 3.11 --no-annotate --custom-compile-command 'make lock' -o requirements.lock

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
	$(BENCH) -m pip install --quiet '.[dev]'
	PIP_CONSTRAINT= PIP_BUILD_CONSTRAINT= $(BENCH) -m pip install --quiet botris-interface==0.1.21

# For the same reason, `make run` serves an ordinary install, compiled wherever there is a compiler.
build/run/built: .venv/runnable setup.py $(SOURCES)
	@echo "Building stackproof. With a C compiler, the first time takes about a minute."
	@rm -rf build/run build/lib*
	@$(BIN)/pip install --quiet --no-deps --target build/run .
	@touch $@

clean:
	rm -rf .venv build dist node_modules

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("stackproof needs Python 3.11 or later; try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/runnable: pyproject.toml requirements.lock | $(BIN)/python
	@echo "Installing stackproof into .venv, which takes about a minute."
	@$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/installed: pyproject.toml requirements.lock | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/runnable

node_modules/.package-lock.json: package-lock.json | .venv/installed
	$(call with,node) npm ci --no-audit --no-fund
