# Each target sets up its own virtual environment, from the versions in constraints.txt.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: demo test faults soak reach bench lint docs

demo: $(VENV)/.product
	$(BIN)/python -c "import shutil; shutil.rmtree('build/demo', ignore_errors=True)"
	$(BIN)/turnledger demo --into build/demo

test: $(VENV)/.tools
	$(BIN)/python -m pytest -n auto

# The tests of faults at full length: 200 kills, and twenty times the fuzzing.
faults: $(VENV)/.tools
	TURNLEDGER_FAULTS=full $(BIN)/python -m pytest -rP tests/faults

# Bots play 10,000 turns, in nine mixes of rules, with every promise checked after each.
soak: $(VENV)/.tools
	$(BIN)/python -m tests.soak

# Lists the orders and rules that no test reaches.
reach: $(VENV)/.tools
	$(BIN)/python -c "import shutil; shutil.rmtree('build/reach', ignore_errors=True)"
	$(BIN)/python -m pytest -n auto -p tests.reach
	$(BIN)/python -m tests.reach

bench: $(VENV)/.tools
	$(BIN)/python -m tests.bench

lint: $(VENV)/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

# Rewrites the generated pages under docs/reference, and adds new stored shapes to their list.
docs: $(VENV)/.tools
	$(BIN)/python -m tests.docs.generate

$(VENV)/.product: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(PIP) hatchling editables
	$(PIP) --no-build-isolation --editable .
	echo installed > $@

$(VENV)/.tools: $(VENV)/.product
	$(PIP) --no-build-isolation --editable ".[dev]"
	echo installed > $@
