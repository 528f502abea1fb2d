PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: demo test test-spawn test-lowest test-newest lint generate bench soak oracle

demo: .venv/installed
	$(BIN)/python docs/demo.py

test: lint
	$(BIN)/pytest -q -n auto

# As on macOS and Windows. The tests of tests/rewrite and tests/languages start no worker.
test-spawn: .venv/installed-dev
	ASTEDIT_WORKERS=spawn $(BIN)/pytest -q -n auto --ignore tests/rewrite --ignore tests/languages

test-lowest: .tools/venv-lowest/installed
	.tools/venv-lowest/bin/pytest -q -n auto

# With the Python and the git that .ci/run installs, and the newest pre-commit and prek.
test-newest: .tools/venv-newest/installed
	.tools/venv-newest/bin/python -m pip install --quiet --upgrade pre-commit prek
	PATH="$(CURDIR)/.tools/conda/bin:$$PATH" .tools/venv-newest/bin/pytest -q -n auto

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

generate: .venv/installed-dev
	$(BIN)/python hooks/generate.py

bench: .venv/installed-dev
	$(BIN)/python -m tests.bench.run

soak: .venv/installed-dev
	$(BIN)/python -m tests.bench.soak

oracle: .venv/installed-dev
	$(BIN)/python -m tests.oracle.run

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable '.[dev,mcp]'
	touch $@ .venv/installed

.tools/venv-lowest/installed: pyproject.toml
	$(PYTHON) -m venv $(@D)
	$(PYTHON) .ci/lowest.py >$(@D)/constraints.txt
	$(@D)/bin/python -m pip install --quiet --constraint $(@D)/constraints.txt --editable '.[dev,mcp]'
	touch $@

.tools/venv-newest/installed: pyproject.toml
	.tools/python/bin/python -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --editable '.[dev,mcp]'
	touch $@
