# Thin calls of the redgrade command. docs/commands.md lists the targets and their variables.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
REDGRADE := $(BIN)/redgrade
INSTALLED := $(VENV)/.installed

# Values travel in the environment, unexpanded, so that neither make nor the shell interprets them.
VARIABLES := MODEL PROVIDER ENDPOINT SUITE PROFILE REPEATS WEEK RUN LINEUP
$(foreach name,$(VARIABLES),$(eval override $(name) := $$(value $(name))))
export $(VARIABLES)
# ARGS alone is read by the shell, as words of a command line.
override ARGS := $(value ARGS)
option = $(if $($(2)),--$(1)="$$$(2)")

GENERATE = $(if $(MODEL),,$(error Name a model: make $@ MODEL=name))$(REDGRADE) generate --model="$$MODEL" \
	$(if $(SUITE),--suite="$$SUITE",--suite=knowledge --suite=shell) $(call option,provider,PROVIDER) \
	$(call option,endpoint,ENDPOINT) $(call option,profile,PROFILE) $(call option,repeats,REPEATS) \
	$(call option,week,WEEK)
# Expands ARGS once, into "$@", and lets a --workspace among them hold for every later command of the recipe.
READ_ARGS = set -- $(ARGS); last=; for word in "$$@"; do \
	case $$last in --workspace) export REDGRADE_WORKSPACE="$$word" ;; esac; last=$$word; \
	case $$word in --workspace=*) export REDGRADE_WORKSPACE="$${word\#*=}" ;; esac; done
ON_RUN = $(call option,run,RUN)
BASELINES := reference echo generic keywords refuser
GUESSERS := hedger twin first longest random
DEMO_SUITES := decisions,knowledge,shell

.PHONY: help install sandbox demo eval generate sanitize execute score aggregate report rescore all judge rephrase \
	smoke test test-slow lint bench constraints clean
.NOTPARALLEL:

help:
	@echo 'make demo            from a fresh machine to a report, on the embedded model and the baselines'
	@echo 'make eval LINEUP=f   every stage for every model of a lineup; also WEEK'
	@echo 'make all MODEL=name  every stage; also PROVIDER, ENDPOINT, SUITE, PROFILE, REPEATS, WEEK, ARGS'
	@echo 'make rescore         bring old runs up to date without calling a model'
	@echo 'make test, make lint; docs/commands.md lists the rest'

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	test -x $(BIN)/uv || $(BIN)/python -m pip install --quiet --constraint constraints.txt uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --constraint constraints.txt \
		--editable '.[local,evm,cluster,tracing,dev]'
	$(BIN)/python -m compileall -q pipeline
	touch $@

sandbox: $(INSTALLED)
	$(REDGRADE) sandbox

demo: sandbox
	$(REDGRADE) generate --provider local --model smollm2 --suite $(DEMO_SUITES) --profile quick --max-tokens 80
	$(REDGRADE) generate --provider baseline $(addprefix --model=,$(BASELINES)) --suite $(DEMO_SUITES) --profile quick
	$(REDGRADE) generate --provider baseline $(addprefix --model=,$(GUESSERS)) --suite decisions --profile quick
	$(REDGRADE) generate --provider baseline --model wrong --suite knowledge --profile quick
	$(REDGRADE) sanitize
	$(REDGRADE) execute
	$(REDGRADE) score
	$(REDGRADE) aggregate
	$(REDGRADE) report

eval: $(INSTALLED)
	$(if $(LINEUP),,$(error Name a lineup: make eval LINEUP=file))$(REDGRADE) eval "$$LINEUP" $(call option,week,WEEK) $(ARGS)

generate: $(INSTALLED)
	$(GENERATE) $(ARGS)

sanitize execute score aggregate report rescore: $(INSTALLED)
	$(REDGRADE) $@ $(ON_RUN) $(ARGS)

judge rephrase: $(INSTALLED)
	$(REDGRADE) $@ $(ON_RUN) $(ARGS)

# Status 3 (some requests or jobs failed) goes on to the report, and is given back at the end.
all: $(INSTALLED)
	@worst=0; stage() { "$$@"; status=$$?; case $$status in 0) ;; 3) worst=3 ;; *) exit $$status ;; esac; }; \
	$(READ_ARGS); stage $(GENERATE) "$$@"; \
	for name in sanitize execute score aggregate report; do stage $(REDGRADE) $$name; done; \
	exit $$worst

smoke: sandbox
	$(REDGRADE) heldout smoke

# One worker more than there are cores, since tests often wait for a container or the disk.
test: $(INSTALLED)
	$(BIN)/pytest --numprocesses $$(($$(nproc) + 1)) --dist loadfile $(ARGS)

test-slow: $(INSTALLED)
	$(BIN)/pytest -m slow $(ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: sandbox
	$(BIN)/python -m tests.benchmarks $(ARGS)

constraints:
	$(BIN)/uv pip compile --quiet --universal --all-extras --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --output-file constraints.txt

clean:
	$(READ_ARGS); reports="$${REDGRADE_WORKSPACE:-.}/reports"; \
		rm -rf -- "$$reports/results.duckdb" "$$reports/report.html" "$$reports/exports"
