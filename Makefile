PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: run test test-fast test-newest test-firefox test-long fuzz lint lint-js format reference bench check-install check-clients check-image check-k8s requirements

run: $(VENV)/.has-service  ## Serve on 127.0.0.1:8000. Options go in ARGS.
	$(BIN)/rummy-referee serve $(ARGS)

test: $(VENV)/.has-test  ## The tests, seeded. The browser's are skipped if there is no Chromium.
	$(BIN)/pytest -n 2 $(ARGS)

# The Schemathesis test is ignored, not just deselected, because collecting it takes seconds.
test-fast: $(VENV)/.has-test  ## A minute or two: no server, browser or slow test, and fewer examples.
	$(BIN)/pytest -n 2 --hypothesis-profile glance -m 'not server and not slow' --ignore tests/service/schemas/test_schemathesis.py $(ARGS)

test-newest:  ## The fast tests on the newest Python that the README names.
	scripts/test-newest

test-firefox: $(VENV)/.has-test  ## The desk's tests in Firefox. FIREFOX names it.
	FIREFOX=$${FIREFOX:-firefox-esr} $(BIN)/pytest -n 2 -m 'not chromium' tests/service/desk $(ARGS)

test-long: $(VENV)/.has-test  ## The generated tests, with 25 times the examples and a new seed.
	$(BIN)/pytest -n 2 --hypothesis-profile long -m hypothesis $(ARGS)

fuzz: $(VENV)/.has-test  ## The card parser and the JSON routes, for some minutes each.
	$(BIN)/pytest --hypothesis-profile fuzz --show-capture=no --durations 3 tests/service/schemas/test_fuzz.py tests/solver/test_typed_hand.py $(ARGS)

lint: $(VENV)/.has-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-js: .tools/eslint/node_modules  ## Needs Node.js.
	.tools/eslint/node_modules/.bin/eslint service/desk/static examples tests/examples

.tools/eslint/node_modules:
	npm install --silent --prefix .tools/eslint eslint@10 @eslint/js@10 globals@16

format: $(VENV)/.has-lint
	$(BIN)/ruff format

reference: $(VENV)/.has-test  ## Rewrite what openapi.yaml and the manual take from declarations.
	$(BIN)/python scripts/write_reference.py

bench: $(VENV)/.has-bench  ## Needs Linux and wrk. Parts go in ARGS.
	$(BIN)/python -m benchmarks $(ARGS)

check-install:  ## Install the last commit as a wheel and from git, and ask each for a verdict.
	PYTHON=$(PYTHON) scripts/check-install

check-clients: $(VENV)/.has-test  ## Generate clients and run them. Needs Node.js and Java.
	PYTHON=$(PYTHON) scripts/check-clients

check-image:  ## Needs root, buildah and debootstrap.
	scripts/check-image

check-k8s: $(VENV)/.has-test  ## Needs kustomize, kubectl, kube-apiserver, etcd, openssl and promtool.
	scripts/check-k8s

PIN := uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate
requirements:  ## Pin the image's dependencies anew. Needs uv.
	$(PIN) --upgrade pyproject.toml -o requirements/run.txt
	$(PIN) --upgrade pyproject.toml --extra parquet --extra screen --extra cluster -c requirements/run.txt -o requirements/full.txt
	echo hatchling | $(PIN) --upgrade - -o requirements/build.txt

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.has-service: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	touch $@
