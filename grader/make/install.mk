# Installs the grader, and packs its sources.

PREFIX ?= /usr/local
VERSION = $(shell sed -n 's/^.define VERSION "\(.*\)"$$/\1/p' grader/src/cli/main.c)
TARBALL = build/examiner-$(VERSION).tar.gz

EXAM_FOLDERS = $(foreach exam,$(notdir $(wildcard subject/*)), \
	$(addsuffix /$(exam),subject reference student_template tests))
INSTALLED = build/examiner build/examiner-student build/host build/libjudge.a $(wildcard Makefile README.md) grader \
	$(EXAM_FOLDERS)
DISTRIBUTED = $(wildcard Makefile README.md .ci .clang-format .clang-tidy .gitattributes .github \
	.gitignore) grader reference student_template subject tests

# Leaves out what a student's commands write, and owners.
PACK = tar --create --sort=name --owner=0 --group=0 --numeric-owner --mode=u+w,go-w,a+rX \
	--anchored --no-wildcards-match-slash --exclude='student_template/*/build' \
	--exclude='student_template/*/handin-*.tar.gz'

.PHONY: install uninstall dist

# Recipes read the place from the environment, so that it may hold spaces and quotes.
install uninstall: export ROOT = $(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))

# The program takes the folder above its own for its home, so the tree keeps a checkout's shape.
install: all
	@umask 022 && mkdir -p "$$ROOT/bin" "$$ROOT/share/man/man1" "$$ROOT/lib/examiner" && \
		test -w "$$ROOT/lib/examiner" || \
		{ echo "Use sudo, or choose a folder of your own: make install PREFIX=~/.local" >&2; exit 1; }
	@$(remove-installed)
	@$(PACK) --file=build/installed.tar $(INSTALLED)
	@umask 022 && tar --extract --no-same-owner --file=build/installed.tar -C "$$ROOT/lib/examiner"
	@rm build/installed.tar
	@ln -sfn ../lib/examiner/build/examiner "$$ROOT/bin/examiner"
	@umask 022 && sed 's/@VERSION@/$(VERSION)/' grader/docs/examiner.1 \
		>"$$ROOT/share/man/man1/examiner.1"
	@echo "Installed $$ROOT/bin/examiner"

# Only what was installed is removed: an exam that someone added to that tree stays.
define remove-installed
if [ "$$ROOT/lib/examiner" -ef . ]; then \
	echo "These sources are in $$ROOT/lib/examiner itself: run this from a copy elsewhere." >&2; exit 1; \
fi; \
for path in $(INSTALLED); do rm -rf "$$ROOT/lib/examiner/$$path" || exit; done
endef

uninstall:
	@$(remove-installed)
	@rm -f "$$ROOT/bin/examiner" "$$ROOT/share/man/man1/examiner.1"
	@test ! -d "$$ROOT/lib/examiner" || find "$$ROOT/lib/examiner" -maxdepth 1 -type d -empty -delete

dist:
	@mkdir -p build
	@$(PACK) --gzip --transform='s,^,examiner-$(VERSION)/,S' --file=$(TARBALL) $(DISTRIBUTED)
	@echo "Wrote $(TARBALL)"
