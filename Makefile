PYTHON ?= python3
BIN := .venv/bin
# The tests start many kernels, and without bytecode each would compile all that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint chromium lab benchmarks installs screenshots

run: .venv/.run  ## Serve the dashboards. Pass options as ARGS=--lan
	$(BIN)/playkit serve $(ARGS)

test:  ## Every check
	$(MAKE) --no-print-directory -j2 chromium lint
	$(BIN)/python -m tests.browser.get_chromium
	$(BIN)/pytest -q -n 3 --dist worksteal

lint: .venv/.test  ## The checks that run no code
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

chromium:
	$(PYTHON) -m tests.browser.get_chromium --system

lab: .venv/.test  ## The notebooks, in JupyterLab
	$(BIN)/jupyter lab

benchmarks: .venv/.test  ## The figures in docs/performance.md
	for name in pages table classroom odds simulation; do $(BIN)/python -m tests.benchmarks.$$name || exit; done

installs: .venv/.test  ## Every way of installing, and JupyterHub. Needs Python 3.11 and 3.13, and npm
	$(BIN)/python -m tests.installs.matrix
	$(BIN)/python -m tests.installs.hub

screenshots: .venv/.test  ## The pictures in docs/
	$(BIN)/python -m tests.browser.screenshots

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

.venv/.test: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q --no-compile -e ".[test]"
	touch $@ .venv/.run
