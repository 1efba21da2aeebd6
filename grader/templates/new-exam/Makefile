# Type `make` to see what you can do here.
ifneq ($(wildcard ../../grader/make/student.mk),)
include ../../grader/make/student.mk
else

# Away from the grader's tree: the examiner that made this exam, or else the one on the PATH.
MAKER := @EXAMINER@
EXAMINER ?= $(if $(shell test -x $(MAKER) && echo found),$(MAKER),examiner)
option = $(if $(findstring command line,$(origin $(2))),$(1) '$(subst ','\'',$($(2)))')

.PHONY: help check watch hint reset run compare submit clean

help:
	@echo 'make check, watch or hint [Q=question]; make reset Q=question;'
	@echo 'make run or compare [P=program]; make submit; make clean'

check watch hint reset run compare submit clean:
	@$(EXAMINER) $@ $(call option,--question,Q) $(call option,--program,P) \
		$(call option,--input,INPUT) $(call option,--args,ARGS) \
		$(if $(filter 1,$(V)),--verbose) $(call option,--,DIR)

endif
