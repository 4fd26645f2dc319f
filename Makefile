PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: demo test lint lab benchmark pins

demo: .venv/.installed
	$(BIN)/wordlabs demo

# The tests fill every core already, so each keeps to one thread.
test: lint
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q -n auto --dist loadfile --no-loadscope-reorder

lint: .venv/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check --exclude '*.ipynb' --exclude '*.md'
	$(BIN)/mypy
	$(BIN)/lint-imports

# On a copy, so that trying the labs does not change the release.
lab: .venv/.installed
	test -d practice || cp -R release practice
	$(BIN)/jupyter lab practice

benchmark: .venv/.installed-dev
	$(BIN)/python -m benchmarks.grading

.venv/.installed: pyproject.toml pins.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -c pins.txt -e .
	touch $@

.venv/.installed-dev: pyproject.toml pins.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -c pins.txt -e '.[cluster,dev]'
	touch $@ .venv/.installed

# After upgrading packages in .venv.
pins:
	$(BIN)/pip freeze --exclude-editable | sed 's/+cpu$$//' > pins.txt
