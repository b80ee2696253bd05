PYTHON ?= python3
PORT ?= 8000
HOST ?= 127.0.0.1
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock

# Container images often set it, and then every process that a test starts compiles the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint messages lock

run: .venv/installed
	$(BIN)/weekplate serve --host $(HOST) --port $(PORT)

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(PYTEST_ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

# Needs GNU gettext. Run it after changing a text, and again after translating it.
messages: .venv/installed-dev
	$(BIN)/python manage.py makemessages --locale es --extension html,txt,py --no-location --no-obsolete --no-wrap \
		--ignore tests --ignore .venv --ignore static --ignore build
	msgfmt --check --output-file planner/locale/es/LC_MESSAGES/django.mo planner/locale/es/LC_MESSAGES/django.po
	cd nutrition_site/overrides/locale/es/LC_MESSAGES && msgfmt --check --output-file django.mo django.po

# Needs uv.
lock:
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --no-header --no-annotate \
		--output-file requirements.lock

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Weekplate needs Python 3.11 or newer. Name one with PYTHON=…")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) --editable '.[dev]'
	@touch .venv/installed $@
