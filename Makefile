PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo cluster-demo test lint install-check

demo: .venv/.demo
	$(BIN)/python examples/state_of_the_union.py demo/addresses.jsonl
	$(BIN)/semdb ingest demo/addresses.jsonl --db demo/semdb.db
	$(BIN)/semdb query --word follow --top 5 --db demo/semdb.db
	$(BIN)/semdb rank "We shall meet the challenge." meet --top 5 --db demo/semdb.db
	$(BIN)/semdb rank "The commission will meet in Washington." meet --top 5 --db demo/semdb.db

cluster-demo: .venv/.demo .venv/.cluster
	$(BIN)/python examples/state_of_the_union.py demo/addresses.jsonl
	$(BIN)/python examples/local_cluster.py demo/addresses.jsonl --db demo/cluster.db
	$(BIN)/semdb query --word follow --top 5 --db demo/cluster.db

test: .venv/.dev
	$(BIN)/pytest

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install-check: .venv/.dev
	PYTHON=$(BIN)/python bash .ci/install-check

# .venv/.demo and the like record that those extras are installed.
.venv/.%: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@
