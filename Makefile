PYTHON ?= python3
BIN := .venv/bin
COURSE := .venv/course-installed
DEV := .venv/dev-installed

.PHONY: lab test test-browser lint notebooks figures bench

lab: $(COURSE)
	$(BIN)/jupyter lab --allow-root --ServerApp.root_dir=notebooks \
		--LabApp.default_url=/lab/tree/00-start.ipynb

test: $(COURSE)
	$(BIN)/pytest --ignore=tests/browser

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

bench: $(DEV)
	$(BIN)/python -m benchmarks.slider
	$(BIN)/python -m benchmarks.scaling

$(COURSE): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"gapviz needs Python 3.11 or later. Name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --disable-pip-version-check -r requirements.txt
	touch $@

$(DEV): $(COURSE) requirements-dev.txt
	$(BIN)/python -m pip install --disable-pip-version-check -r requirements-dev.txt
	touch $@
