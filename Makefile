PYTHON ?= python3
BIN := .venv/bin

.PHONY: run class site test lint bench weights pictures

run: .venv/.app
	$(BIN)/streamlit run app.py

# Opens Chalkboard to everyone on this network. docs/deployment.md says what that exposes.
class: .venv/.app
	$(BIN)/streamlit run app.py --server.address 0.0.0.0

# A static site in site/, with the shipped lessons and any in lessons/. It needs npm.
site: .venv/.app
	$(BIN)/python -m classroom.site.publish site $(if $(wildcard lessons/*.toml),lessons/*.toml)

test: .venv/.dev
	$(BIN)/python tests/install_programs.py
	$(BIN)/pytest --numprocesses 2 --dist worksteal

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.bench
	$(BIN)/python tests/install_programs.py
	$(BIN)/python -m benchmarks.browser
	$(BIN)/python -m benchmarks.features
	$(BIN)/python -m benchmarks.first_visit
	$(BIN)/python -m benchmarks.hall
	$(BIN)/python -m benchmarks.launch
	$(BIN)/python -m benchmarks.live_class
	$(BIN)/python -m benchmarks.peers
	$(BIN)/python -m benchmarks.rushes
	$(BIN)/python -m benchmarks.scaling
	$(BIN)/python -m benchmarks.published
	$(BIN)/python -m benchmarks.uploads

weights: .venv/.app
	$(BIN)/python -m engine.digits.build

pictures: .venv/.dev
	$(BIN)/python -m benchmarks.pictures

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.app: requirements.txt | $(BIN)/python
	$(BIN)/pip install --quiet -r $<
	touch $@

.venv/.dev: requirements-dev.txt .venv/.app
	$(BIN)/pip install --quiet -r $<
	touch $@

.venv/.bench: benchmarks/requirements.txt .venv/.dev
	$(BIN)/pip install --quiet -r $<
	touch $@
