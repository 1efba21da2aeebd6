# Builds the three programs: the grader, the host, and the library that suites link with. The
# student's grader is the first without the teachers' commands; FOR=student builds it alone.

include $(dir $(lastword $(MAKEFILE_LIST)))system.mk

# Searching the built-in rules for each header would take a third of a quick `make check`.
MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:

CC := gcc
CFLAGS ?= -O1
JOBS := -j$(shell nproc)
STUDENT_LIBRARIES := glib-2.0 jansson libpng libseccomp libelf libdw libmagic
LIBRARIES := $(STUDENT_LIBRARIES) libarchive $(if $(FOR),,libcmark-gfm libmicrohttpd yaml-0.1)
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings
INCLUDES := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES) libffi 2>/dev/null))
COMPILE_FLAGS := -std=gnu17 -D_GNU_SOURCE -Igrader/src $(INCLUDES) $(WARNINGS)
LINK_FLAGS := -Wl,--as-needed $(shell pkg-config --libs $(LIBRARIES) 2>/dev/null) \
	-lcmark-gfm-extensions -lm

SOURCES := $(wildcard grader/src/*/*.c grader/src/*/*/*.c)
HOST_SOURCES := $(filter grader/src/host/%,$(SOURCES))
JUDGE_SOURCES := $(filter $(addprefix grader/src/,judge/% model/% base/%),$(SOURCES))
GRADER_SOURCES := $(filter-out grader/src/host/% grader/src/judge/%,$(SOURCES))
STUDENT_SOURCES := $(filter-out $(addprefix grader/src/,desk/% store/% similar/% platforms/% author/% \
	cli/% intake/submitters.c),$(GRADER_SOURCES)) $(addprefix grader/src/,cli/main.c cli/command.c \
	cli/student.c cli/autograders.c platforms/gradescope.c platforms/vpl.c author/autograder/autograding.c)
objects = $(patsubst %.c,build/objects/%.o,$(1))

# Two programs go into a handout, which is smaller and runs on more systems with a library linked
# in. Of libarchive, the xar format is left out, since its XML library would bring 30 MB.
library = $(wildcard $(shell $(CC) -print-file-name=lib$(1)))
linked-in = $(or $(call library,$(1).a),-l$(1)) \
	$(shell ldd $(call library,$(1).so) | awk '$$2 == "=>" { print $$3 }')

.PHONY: all programs

# The lock lets two commands start at once on a checkout that is not built yet.
all:
	@$(MAKE) -q programs || { echo "Building the grader..." >&2; mkdir -p build && \
		flock build $(MAKE) -s $(JOBS) programs; }

programs: $(if $(FOR),,build/examiner) build/examiner-student build/host build/libjudge.a

build/objects:
	@mkdir -p $@

# Nearly every file includes GLib, and compiling it once halves the build.
define precompile
@mkdir -p $(@D)
@echo '#include <glib.h>' >$@
$(CC) $(1) -x c-header $@ -o $@.gch
endef

build/objects/common.h: grader/packages.txt | build/objects
	@pkg-config --exists $(LIBRARIES) libffi criterion || sh grader/setup.sh require $(if $(FOR),sources,run)
	$(call precompile,$(COMPILE_FLAGS) $(CFLAGS))

build/objects/%.o: %.c | build/objects/common.h
	@mkdir -p $(@D)
	$(CC) $(COMPILE_FLAGS) $(CFLAGS) -ffunction-sections -include build/objects/common.h -MMD -MP -c $< -o $@

build/examiner: $(call objects,$(GRADER_SOURCES))
	$(CC) $(CFLAGS) $^ -o $@ $(LINK_FLAGS)

build/examiner-student: $(call objects,$(STUDENT_SOURCES))
	$(CC) $(CFLAGS) -s -Wl,--defsym=archive_write_set_format_xar=0 $^ -o $@ -Wl,--as-needed,--gc-sections -lm \
		$(shell pkg-config --libs $(STUDENT_LIBRARIES)) $(call linked-in,archive)

# Student code finds the clock and the bounds handler here, and fixtures find fixture.h.
build/host: $(call objects,$(HOST_SOURCES)) grader/src/host/exports.list
	$(CC) $(CFLAGS) $(filter %.o,$^) -o $@ -Wl,-z,now,--as-needed,--dynamic-list=$(filter %.list,$^) \
		$(call linked-in,ffi)

build/libjudge.a: $(call objects,$(JUDGE_SOURCES))
	@rm -f $@
	$(AR) rcs $@ $^

-include $(patsubst %.o,%.d,$(call objects,$(SOURCES)))
