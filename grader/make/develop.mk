# The project's own tests, linters and fuzzers.

SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all
TEST_FLAGS := $(COMPILE_FLAGS) -Itests/grader -Itests
LIBRARY_SOURCES := $(filter-out grader/src/cli/main.c grader/src/judge/main.c \
	 $(HOST_SOURCES),$(SOURCES)) $(wildcard tests/*/*sheet*.c)
SUPPORT_SOURCES := $(wildcard tests/grader/support/*.c)
UNIT_SOURCES := $(wildcard tests/grader/unit/*.c) $(SUPPORT_SOURCES)
SYSTEM_SOURCES := $(wildcard tests/grader/system/*.c) $(SUPPORT_SOURCES)
sanitized = $(patsubst %.c,build/sanitized/%.o,$(1))
FILTER = $(if $(ONLY),--filter '$(ONLY)')

# These suites take over half of the time, so `make test` leaves them to `make slow`.
SLOW_SUITES := handout|install|guards|queens|ie2016_parts|mended_slips|demo_class|own_exam

.PHONY: demo test slow smoke unit system verify determinism agreement bench lint fuzz

# A second make builds, because this one asked pkg-config for its flags before the installation.
demo:
	@grader/setup.sh install run
	@$(MAKE) all
	@build/examiner grade tests/grader/samples/class --similar -o results
	@echo
	@echo "The results are in $(CURDIR)/results. Start by opening a class page in a browser."

test:
	@grader/setup.sh install run test
	@$(MAKE) all
	@$(MAKE) unit
	@$(MAKE) system ONLY='!($(SLOW_SUITES))/*'

slow:
	@grader/setup.sh install run test
	@$(MAKE) all
	@$(MAKE) system ONLY='@($(SLOW_SUITES))/*'

# What another version of GCC, Valgrind or Criterion is most likely to break.
smoke:
	@$(MAKE) all
	@$(MAKE) system ONLY='@(labs|plain_suites|typos|named_faults|ordinary_c)/*'

build/sanitized/common.h: | build/objects
	$(call precompile,$(TEST_FLAGS) -g1 $(SANITIZERS))

build/sanitized/%.o: %.c | build/sanitized/common.h
	@mkdir -p $(@D)
	$(CC) $(TEST_FLAGS) -g1 $(SANITIZERS) -include build/sanitized/common.h -MMD -MP -c $< -o $@

build/sanitized/libexaminer.a: $(call sanitized,$(LIBRARY_SOURCES))
	@rm -f $@
	$(AR) rcs $@ $^

build/unit-tests: $(call sanitized,$(UNIT_SOURCES)) build/sanitized/libexaminer.a
	$(CC) $(SANITIZERS) $^ -o $@ $(LINK_FLAGS) -lcriterion

build/system-tests: $(call sanitized,$(SYSTEM_SOURCES)) build/sanitized/libexaminer.a
	$(CC) $(SANITIZERS) $^ -o $@ $(LINK_FLAGS) -lcriterion -lX11

build/examiner-sanitized: $(call sanitized,$(GRADER_SOURCES))
	$(CC) $(SANITIZERS) $^ -o $@ $(LINK_FLAGS)

# Criterion passes a test whose process leaks, so sanitizers write to files and any file fails.
# Short stack traces and a small quarantine save a third of the unit tests' time.
define run-sanitized
@rm -rf build/findings && mkdir build/findings
@G_SLICE=always-malloc \
	ASAN_OPTIONS="malloc_context_size=6:quarantine_size_mb=8:log_path='$(CURDIR)/build/findings/asan'" \
	timeout --foreground 1800 $(1) $(FILTER); status=$$?; ! cat build/findings/* 2>/dev/null && exit $$status
endef

unit:
	@$(MAKE) -s $(JOBS) build/unit-tests
	$(call run-sanitized,build/unit-tests)

.PHONY: build/without-valgrind
build/without-valgrind:
	@rm -rf $@ && mkdir -p $@ && ln -s /usr/bin/* $@ && rm -f $@/valgrind*

system:
	@$(MAKE) -s $(JOBS) programs build/examiner-sanitized build/system-tests build/without-valgrind
	@$(MAKE) reference
	$(call run-sanitized,build/system-tests)

verify: all
	@build/examiner verify $(if $(EXAM),--exam '$(EXAM)') $(if $(SAMPLE),--sample '$(SAMPLE)') \
		$(if $(SEED),--seed '$(SEED)')
	$(if $(EXAM)$(SAMPLE),,@$(MAKE) determinism)

build/long/%: tests/grader/long/%.c tests/grader/long/rig.c $(call objects,$(wildcard grader/src/base/*.c))
	@mkdir -p $(@D)
	@$(CC) $(TEST_FLAGS) $(CFLAGS) $^ -o $@ $(LINK_FLAGS)

determinism: all
	@$(MAKE) -s build/long/determinism
	@build/long/determinism

agreement: all
	@$(MAKE) -s build/long/agreement
	@rm -rf build/marked
	@for class in tests/grader/samples/marked/*/; do \
		build/examiner grade $$class -o build/marked >/dev/null || exit; done
	@build/long/agreement build/marked
	@tests/grader/golden.sh marked build/marked

bench: all
	@$(MAKE) -s build/long/bench build/long/plain_bench build/long/desk_bench
	@build/long/bench $(if $(QUICK),--quick)
	@build/long/plain_bench
	@build/long/desk_bench

SECONDS := 30
FUZZERS := $(or $(ONLY),$(basename $(notdir $(wildcard tests/grader/fuzz/*.c))))

build/fuzz/%.o: %.c | build/objects
	@mkdir -p $(@D)
	clang $(TEST_FLAGS) -g1 $(CFLAGS) $(SANITIZERS) -fsanitize=fuzzer-no-link -MMD -MP -c $< -o $@

build/fuzz/libexaminer.a: $(patsubst %.c,build/fuzz/%.o,$(LIBRARY_SOURCES))
	@rm -f $@
	$(AR) rcs $@ $^

build/fuzz/%-fuzzer: build/fuzz/tests/grader/fuzz/%.o build/fuzz/libexaminer.a
	clang $(SANITIZERS) -fsanitize=fuzzer $^ -o $@ $(LINK_FLAGS)

fuzz:
	@$(MAKE) -s $(JOBS) $(FUZZERS:%=fuzz/%)

.PRECIOUS: build/fuzz/%-fuzzer build/fuzz/%.o
fuzz/%: build/fuzz/%-fuzzer
	mkdir -p build/fuzz/$*-corpus
	report=$$(G_SLICE=always-malloc $< -max_total_time=$(SECONDS) -seed=$(or $(SEED),0) \
		-artifact_prefix=build/fuzz/ build/fuzz/$*-corpus 2>&1) || { echo "$$report"; exit 1; }; \
		echo "$*: $$(echo "$$report" | tail -1)"

# Sample submissions are data, faulty on purpose or in styles of their own.
FILES ?= $(shell git ls-files '*.c' '*.h' '*.sh' .ci/run ':!tests/grader/samples' \
	':!tests/*/solutions/*' ':!tests/*/blank/*' ':!grader/templates/new-exam')
C_FILES = $(filter %.c,$(FILES))
SHELL_FILES = $(filter %.sh .ci/run,$(FILES))

lint:
	@tests/grader/layers.sh grader/src
	$(if $(filter %.c %.h,$(FILES)),@clang-format --dry-run --Werror $(filter %.c %.h,$(FILES)))
	$(if $(SHELL_FILES),@shellcheck $(SHELL_FILES))
	$(if $(C_FILES),@$(MAKE) -s -k $(JOBS) $(C_FILES:%=lint/%))

# An exam's code is checked as the subject says it is compiled.
exam-of = $(word 2,$(subst /, ,$(1)))
exam-flags = -std=gnu17 -Wall -Wextra -Istudent_template/$(call exam-of,$(1))/given \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags sdl2))
suite-flags = $(TEST_FLAGS) -iquote grader/src/judge -iquote grader/src/host -Ireference/$(call exam-of,$(1)) \
	-Istudent_template/$(call exam-of,$(1))/given
lint-flags = $(if $(filter reference/% student_template/%,$(1)),$(exam-flags),$(suite-flags))

lint/%.c:
	$(CC) $(call lint-flags,$*) -Werror -O1 -S -o /dev/null $*.c
	report=$$(clang-tidy --quiet $*.c -- $(call lint-flags,$*) 2>&1) || { echo "$$report"; exit 1; }

# Reading these would add a quarter to a quick `make check`.
ifneq ($(filter build/% fuzz/%,$(MAKECMDGOALS)),)
-include $(shell find build/sanitized build/fuzz -name '*.d' 2>/dev/null)
endif
