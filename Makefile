# Every target makes the environment that it needs. `make PYTHON=python3.12 ...` chooses the Python.
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: run web test test-web properties test-windows lint bench picture compiled

run: compiled
	@$(BIN)/bbcrun --pace=arm2 --example rheolism

# The playground, for this computer alone. It needs Node.js.
PORT ?= 6502
web: compiled
	@$(BIN)/python -c 'import socket; socket.create_server(("127.0.0.1", $(PORT)))' 2>/dev/null || { \
	  echo "Port $(PORT) cannot be used. Is the playground already running? Or try: make web PORT=8080"; exit 1; }
	@$(BIN)/bbctool publish --playground --offline -o dist/playground >/dev/null
	@$(BIN)/python -m http.server --bind 127.0.0.1 --directory dist/playground $(PORT)

test: .venv/ready-for-checks compiled
	$(BIN)/pytest -n auto -q

# The web page's type check, lint and tests. They need Node.js, and Chromium on PATH or named by CHROMIUM.
test-web: .venv/ready-for-web node_modules/.package-lock.json compiled
	npm run --silent lint
	$(BIN)/pytest -q tests/web

# `make test` always draws the same examples. This draws new ones; pin any that fails with @example.
properties: .venv/ready-for-checks compiled
	$(BIN)/pytest -n auto -q -m hypothesis --hypothesis-profile=fresh

# What Wine needs is downloaded to WINDOWS, once.
WINDOWS ?= .venv/windows
WINDOWS_TESTS ?= tests/machine/filing tests/riscos/files tests/frontends tests/cli tests/test_session.py \
  tests/tools/test_bbctool.py tests/compiler/backends
test-windows: .venv/created
	@tests/under_wine.sh $(WINDOWS) -m pytest -q -p no:cacheprovider $(WINDOWS_TESTS)

lint: .venv/ready-for-checks
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: compiled
	@$(BIN)/python benchmarks/run.py

picture: .venv/ready
	$(BIN)/bbcrun --headless --seed=8 --keys="$$(cat docs/rheolism.keys)" --record=docs/rheolism.gif \
	  programs/rheolism.bas >/dev/null

# An installed wheel comes with its bytecode. Without it, and with PYTHONDONTWRITEBYTECODE, every start is slow.
compiled: .venv/ready
	@$(BIN)/python -m compileall -q bbcbasic vdu

.venv/created:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
	  echo "bbcrun needs Python 3.11 or later, and $(PYTHON) is older or missing."; \
	  echo "Install one from python.org or your package manager, then: make PYTHON=python3.12 $(MAKECMDGOALS)"; exit 1; }
	@$(PYTHON) -c 'import venv, ensurepip' 2>/dev/null || { \
	  echo "$(PYTHON) cannot make environments. On Debian or Ubuntu: sudo apt install python3-venv"; exit 1; }
	$(PYTHON) -m venv .venv
	@touch $@

.venv/ready: pyproject.toml .venv/created
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/ready-for-checks: pyproject.toml .venv/created
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/ready

.venv/ready-for-web: pyproject.toml .venv/created
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[test-web]'
	@touch $@ .venv/ready-for-checks .venv/ready

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
