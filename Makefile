PYTHON ?= python3
BIN = .venv/bin
# A file's tests stay together, so that its servers and browsers start once.
PYTEST = $(BIN)/pytest -n 2 --dist loadfile --strict-markers

.PHONY: demo test test-slow lint examples

demo: .venv/base
	$(BIN)/subtopic cluster src/subtopic/examples/mercury.json

test: .venv/dev
	$(PYTEST) -m "not (slow or outside)"

# Those that take long, or need ../shared, Chromium, OpenSearch or a model. A test skips if what it needs is missing.
test-slow: .venv/dev
	$(PYTEST) -m "slow or outside"

# Runs the docs' examples, and writes what they print into the pages.
examples: .venv/dev
	SUBTOPIC_REFRESH_DOCS=1 $(PYTEST) tests/test_docs.py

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
