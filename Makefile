PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo test lint

demo: .venv/base
	$(BIN)/subtopic cluster src/subtopic/examples/mercury.json

test: .venv/dev
	$(BIN)/pytest -n 2

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/base: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet -e .
	touch $@

.venv/dev: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet -e ".[dev]"
	touch $@
