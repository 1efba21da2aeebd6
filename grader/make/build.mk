# Builds the three programs: the grader, the host, and the library that suites link with.

# Searching the built-in rules for each header would take a third of a quick `make check`.
MAKEFLAGS += --no-builtin-rules

CC := gcc
CFLAGS ?= -O1
JOBS := -j$(shell nproc)
LIBRARIES := glib-2.0 jansson libarchive libpng libcmark-gfm libseccomp libelf libdw libmagic
# A handout has neither the teachers' commands nor the need for their libraries.
LIBRARIES += $(if $(wildcard grader/src/cli/grade.c),libmicrohttpd yaml-0.1)
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings
INCLUDES := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES) libffi 2>/dev/null))
COMPILE_FLAGS := -std=gnu17 -D_GNU_SOURCE -Igrader/src $(INCLUDES) $(WARNINGS)
LINK_FLAGS := -Wl,--as-needed $(shell pkg-config --libs $(LIBRARIES) 2>/dev/null) \
	-lcmark-gfm-extensions -lm

SOURCES := $(wildcard grader/src/*/*.c grader/src/*/*/*.c)
HOST_SOURCES := $(filter grader/src/host/%,$(SOURCES))
JUDGE_SOURCES := $(filter $(addprefix grader/src/,judge/% model/% base/%),$(SOURCES))
GRADER_SOURCES := $(filter-out grader/src/host/% grader/src/judge/%,$(SOURCES))
objects = $(patsubst %.c,build/objects/%.o,$(1))

.PHONY: all programs libraries

# The lock lets two commands start at once on a checkout that is not built yet.
all:
	@$(MAKE) -q programs || { echo "Building the grader..." >&2; mkdir -p build && \
		flock build $(MAKE) -s $(JOBS) programs; }

programs: build/examiner build/host build/libjudge.a

build/objects:
	@mkdir -p $@

# Nearly every file includes GLib, and compiling it once halves the build.
define precompile
@mkdir -p $(@D)
@echo '#include <glib.h>' >$@
$(CC) $(1) -x c-header $@ -o $@.gch
endef

build/objects/common.h: grader/packages.txt | build/objects
	@pkg-config --exists $(LIBRARIES) libffi criterion || grader/setup.sh require run
	$(call precompile,$(COMPILE_FLAGS) $(CFLAGS))

build/objects/%.o: %.c | build/objects/common.h
	@mkdir -p $(@D)
	$(CC) $(COMPILE_FLAGS) $(CFLAGS) -include $| -MMD -MP -c $< -o $@

build/examiner: $(call objects,$(GRADER_SOURCES))
	$(CC) $(CFLAGS) $^ -o $@ $(LINK_FLAGS)

# Student code finds the clock and the bounds handler here, and fixtures find fixture.h.
build/host: $(call objects,$(HOST_SOURCES)) grader/src/host/exports.list
	$(CC) $(CFLAGS) $(filter %.o,$^) -o $@ -Wl,-z,now,--dynamic-list=$(filter %.list,$^) \
		$(shell pkg-config --libs libffi 2>/dev/null) 

build/libjudge.a: $(call objects,$(JUDGE_SOURCES))
	@rm -f $@
	$(AR) rcs $@ $^

-include $(patsubst %.o,%.d,$(call objects,$(SOURCES)))
