PYTHON ?= python3
BIN := .venv/bin
SCREENS := acceso perfil pedido contacto

.PHONY: example calibrate test lint docs dev

# Findings are the point of the example, so only exit code 2 fails it.
example: .venv/.installed
	cd fixtures/example && ../../$(BIN)/dslint check --fail-on never
	cd fixtures/example && ../../$(BIN)/dslint score $(addprefix src/screens/,$(SCREENS))

# Try a model on the example's labelled cases: make calibrate MODEL=local/NAME
calibrate: .venv/.installed-judge
	cd fixtures/example && ../../$(BIN)/dslint calibrate calibration/voice.csv $(if $(MODEL),--judge-model '$(MODEL)')

test: .venv/.installed-test
	$(BIN)/pytest -q

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/.installed
	$(BIN)/python tools/generate_rule_reference.py

dev: .venv/.installed-dev

$(BIN)/pip:
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15) and "dslint needs Python 3.15 or later. Set PYTHON.")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.installed-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@ .venv/.installed
