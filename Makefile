# Each target installs what it needs, in .venv. Only `lint` and `format` need Node.js, and use node_modules.
PYTHON ?= $(shell for python in python3 python3.15 python3.14 python; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 14))' 2>/dev/null && echo $$python && break; done)
VENV ?= .venv
BIN := $(VENV)/bin
NODE_BIN := node_modules/.bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
COMPILE := $(BIN)/uv pip compile pyproject.toml --quiet --universal --upgrade --python-version 3.14 \
	--no-annotate --custom-compile-command "make requirements"

.PHONY: run test fuzz lint lint-python lint-templates lint-static format bench catalogs requirements browser

run: $(VENV)/requirements.installed
	@$(BIN)/python -m scorekeeper

# Hundreds of servers start, so the bytecode must be cached even under PYTHONDONTWRITEBYTECODE.
# Browser tests often wait, so two cores keep three workers busy. They are also the slowest, hence worksteal.
test: browser
	@$(BIN)/python -m compileall -q rummy scorekeeper
	$(BIN)/python -m pytest --numprocesses 3 --dist worksteal $(ARGS)
	@echo "Tests marked postgres, nginx or webkit need those programs. .ci/run installs them and runs those too."

fuzz: $(VENV)/requirements-dev.installed
	$(BIN)/python -m tests.fuzz $(ARGS)

lint: lint-python lint-templates lint-static

# mypy and manage.py load Django's settings, which must not touch the real data directory.
lint-python: export SCOREKEEPER_DATA := $(abspath $(VENV))/data
lint-python: $(VENV)/requirements-dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/python manage.py makemigrations scorekeeper --check --dry-run

lint-templates: $(VENV)/requirements-dev.installed
	$(BIN)/djlint templates --lint --check

lint-static: node_modules/.installed
	$(NODE_BIN)/prettier --check "**/*.{css,js,mjs}"
	$(NODE_BIN)/eslint --max-warnings 0
	$(NODE_BIN)/stylelint "scorekeeper/**/*.css"
	$(NODE_BIN)/tsc --project tsconfig.json
	$(NODE_BIN)/tsc --project tsconfig.worker.json
	node --test "tests/javascript/**/*.test.js"

format: $(VENV)/requirements-dev.installed node_modules/.installed
	$(BIN)/ruff check --select I --fix --quiet .
	$(BIN)/ruff format .
	$(BIN)/djlint templates --reformat --quiet --warn
	$(NODE_BIN)/prettier --write --log-level warn "**/*.{css,js,mjs}"

bench: browser
	$(BIN)/python -m benchmarks $(ARGS)

catalogs: export SCOREKEEPER_DATA := $(abspath $(VENV))/data
catalogs: $(VENV)/requirements.installed
	$(BIN)/python manage.py catalogs update

requirements: $(VENV)/requirements-dev.installed
	$(COMPILE) --output-file requirements.txt
	$(COMPILE) --extra postgres --group dev --output-file requirements-dev.txt

browser: $(VENV)/requirements-dev.installed
	@$(BIN)/python -m tests.chromium

$(VENV)/%.installed: %.txt | $(BIN)/pip
	@echo "Installing $< into $(VENV)"
	@$(INSTALL) --requirement $<
	@touch $@

node_modules/.installed: package.json
	@node --eval 'process.exitCode = Number(parseInt(process.versions.node) < 26)' 2>/dev/null || \
		{ echo "This needs Node.js 26 or later: https://nodejs.org/"; exit 1; }
	npm install --loglevel error
	@touch $@

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "This needs Python 3.14 or later: https://www.python.org/downloads/"; exit 1; }
	@$(PYTHON) -m venv $(VENV)
