PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: demo test lint generate bench soak

demo: .venv/installed
	$(BIN)/python docs/demo.py

test: lint
	$(BIN)/pytest -q -n auto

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

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable '.[dev,mcp]'
	touch $@ .venv/installed
