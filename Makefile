PYTHON ?= python3
BIN := .venv/bin
# The tests start many kernels, and without bytecode each would compile all that it imports.
unexport PYTHONDONTWRITEBYTECODE

TESTS ?= not long

.PHONY: run test test-all lint chromium lab benchmarks installs browsers restarts screenshots

run: .venv/.run  ## Serve the dashboards. Pass options as ARGS=--lan
	$(BIN)/playkit serve $(ARGS)

test:  ## The checks, and all but the longest tests
	$(MAKE) --no-print-directory -j2 chromium .venv/.test
	$(MAKE) --no-print-directory lint
	$(BIN)/python -m tests.browser.get_chromium
	$(BIN)/pytest -q -n 3 --dist worksteal -m "$(TESTS)"

test-all:  ## The same with the longest tests too, before a release
	$(MAKE) --no-print-directory test TESTS=

lint: .venv/.test  ## The checks that run no code
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/python .ci/js/check.py

chromium:
	$(PYTHON) -m tests.browser.get_chromium --system

lab: .venv/.test  ## The notebooks, in JupyterLab
	$(BIN)/jupyter lab

benchmarks: .venv/.test  ## The figures in docs/performance.md
	for name in pages table saves site classroom odds simulation; do $(BIN)/python -m tests.benchmarks.$$name || exit; done

installs: .venv/.test  ## Every way of installing, and JupyterHub. Needs Python 3.11 and 3.13, and npm
	$(BIN)/python -m tests.installs.matrix
	$(BIN)/python -m tests.installs.hub

browsers: .venv/.test  ## Plays a table in Firefox and WebKit. Needs Debian's firefox-esr, webkit2gtk-driver and xvfb
	$(BIN)/python -m pip install -q selenium marionette_driver
	xvfb-run -a $(BIN)/python -m tests.installs.browsers

restarts: .venv/.test  ## Restarts the server ten times, under load, with six pages open
	$(BIN)/python -m tests.installs.restarts

screenshots: .venv/.test  ## The pictures in docs/
	$(BIN)/python -m pip install -q pillow
	$(BIN)/python -m tests.browser.screenshots

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

.venv/.test: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q --no-compile -e ".[test]"
	touch $@ .venv/.run
