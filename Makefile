PYTHON ?= python3
BIN := .venv/bin
COURSE := .venv/course-installed
DEV := .venv/dev-installed

.PHONY: lab test test-long test-browser lint notebooks figures site count fuzz bench

lab: $(COURSE)
	$(BIN)/gapviz lab notebooks $(LAB_OPTIONS)

test: $(COURSE)
	$(BIN)/pytest --ignore=tests/browser -m "not long"

test-long: $(COURSE)
	$(BIN)/pytest --ignore=tests/browser -m long

test-browser: $(DEV)
	$(BIN)/pytest tests/browser

lint: $(DEV)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

notebooks: $(COURSE)
	$(BIN)/python -m tools.notebooks

figures: $(COURSE)
	$(BIN)/gapviz figures

site: $(DEV)
	$(BIN)/python -m tools.site

count: $(COURSE)
	$(BIN)/python -m tools.count

fuzz: $(COURSE)
	$(BIN)/python tools/fuzz.py 1000

bench: $(DEV)
	$(BIN)/python -m pip install --disable-pip-version-check -q -r benchmarks/requirements.txt
	$(BIN)/python -m benchmarks.slider
	$(BIN)/python -m benchmarks.scaling
	$(BIN)/python -m benchmarks.rivals
	$(BIN)/python -m benchmarks.proofs

$(COURSE): requirements.txt pyproject.toml gapviz/showing/jupyterlab.json
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"gapviz needs Python 3.11 or later. Name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --disable-pip-version-check -r requirements.txt
	touch $@

$(DEV): $(COURSE) requirements-dev.txt
	$(BIN)/python -m pip install --disable-pip-version-check -r requirements-dev.txt
	touch $@
