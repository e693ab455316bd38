PYTHON ?= python3
MLIR_OPT ?= mlir-opt-22
FILECHECK ?= FileCheck-22
MINUTES ?= 10
BIN := .venv/bin

.PHONY: run test fuzz test-upstream lint bench bench-networks docs grammar clean

# Rewrite the example's convolution.
run: .venv/.installed
	$(BIN)/pyopt --convert-conv2d-to-img2col examples/conv.mlir

# The tests fill every core, and OpenBLAS would start a spinning thread for each in each process.
test: export OPENBLAS_NUM_THREADS = 1
test: .venv/.installed-dev
	$(BIN)/pytest -q --numprocesses auto
	$(BIN)/lit --succinct --verbose --no-progress-bar tests examples

# New random programs and orders of passes. What fails is saved in build/fuzz.
fuzz: .venv/.installed-dev
	$(BIN)/python tests/unit/fuzz.py --minutes $(MINUTES) $(if $(SEED),--seed $(SEED))

# The lit tests that use only upstream's flags, with the real mlir-opt in pyopt's place.
test-upstream: .venv/.installed-dev
	$(BIN)/lit --succinct --verbose --no-progress-bar tests \
		--param tool=$(MLIR_OPT) --param filecheck=$(FILECHECK)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.installed-dev
	$(BIN)/python benchmarks/run.py
	$(BIN)/python benchmarks/machine_code.py
	$(BIN)/python benchmarks/passes.py

# Whole networks beside ONNX Runtime and PyTorch, which this installs.
bench-networks: .venv/.installed-dev
	$(BIN)/pip install --quiet torch==2.13.0 torch-mlir==20261001 transformers==5.27.1 onnxruntime onnxscript
	$(BIN)/python benchmarks/networks.py

# Rewrite the pages that are generated from the definitions of ops and passes.
docs: .venv/.installed
	$(BIN)/python docs/generate.py

# Rewrite the rules that are generated from the formats of ops, types and attributes.
grammar: .venv/.installed
	$(BIN)/python -m pyopt.syntax.formats.generation grammar/generated

clean:
	rm -rf .venv build dist

.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	@# pip leaves an editable package uncompiled, and Python may not be allowed to cache it.
	$(BIN)/python -m compileall -q pyopt
	touch $@

.venv/.installed-dev: .venv/.installed
	$(BIN)/pip install --quiet --editable '.[dev,lsp,native]'
	touch $@
