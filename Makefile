PYTHON ?= python3
BIN := .venv/bin
# A file's tests share costly fixtures, so they stay in one process.
PARALLEL := --numprocesses auto --maxprocesses 4 --dist loadfile
SQL_TESTS ?= tests/store tests/ingestion tests/search tests/comparison tests/spaces tests/exporting

.PHONY: demo cluster-demo test test-old-sqlite test-lowest lint install-check

demo: .venv/.demo
	$(BIN)/python examples/state_of_the_union.py demo/addresses.jsonl
	$(BIN)/semdb ingest demo/addresses.jsonl --db demo/semdb.db
	$(BIN)/semdb query --word follow --top 5 --db demo/semdb.db
	$(BIN)/semdb rank "We shall meet the challenge." meet --top 5 --db demo/semdb.db
	$(BIN)/semdb rank "The commission will meet in Washington." meet --top 5 --db demo/semdb.db
	$(BIN)/semdb rank "the color ran" run --top 5 --db demo/semdb.db

cluster-demo: .venv/.demo .venv/.cluster
	$(BIN)/python examples/state_of_the_union.py demo/addresses.jsonl
	$(BIN)/python examples/local_cluster.py demo/addresses.jsonl --db demo/cluster.db
	$(BIN)/semdb query --word follow --top 5 --db demo/cluster.db

test: .venv/.dev
	$(BIN)/pytest $(PARALLEL)

test-old-sqlite: .venv/.dev
	PYTHON=$(BIN)/python bash .ci/old-sqlite $(BIN)/pytest $(PARALLEL) $(SQL_TESTS)

# With the lowest version of each dependency that pyproject.toml allows.
test-lowest: .venv/.dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip compile --quiet --python .venv/lowest --resolution lowest-direct --extra all \
		pyproject.toml >.venv/lowest/versions.txt
	$(BIN)/uv pip install --quiet --python .venv/lowest -c .venv/lowest/versions.txt -e '.[dev]'
	.venv/lowest/bin/pytest $(PARALLEL)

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
