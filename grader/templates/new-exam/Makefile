# Type `make` to see what you can do here.
ifneq ($(wildcard ../../grader/make/student.mk),)
include ../../grader/make/student.mk
else

# Away from the grader's tree: the examiner that made this exam, or else the one on the PATH.
MAKER := @EXAMINER@
EXAMINER ?= $(if $(shell test -x $(MAKER) && echo found),$(MAKER),examiner)
option = $(if $(findstring command line,$(origin $(2))),$(1) '$(subst ','\'',$($(2)))')

COMMANDS := check watch hint trace try reset run debug compare submit clean
.PHONY: help $(COMMANDS)

help:
	@echo 'make check, watch, hint or trace [Q=question]; make try CALL=...; make reset Q=question;'
	@echo 'make run, debug or compare [P=program]; make submit; make clean'

$(COMMANDS):
	@$(EXAMINER) $@ $(call option,--question,Q) $(call option,--program,P) \
		$(call option,--input,INPUT) $(call option,--args,ARGS) $(call option,--call,CALL) \
		$(call option,--format,FORMAT) $(call option,--junit,JUNIT) \
		$(if $(filter 1,$(V)),--verbose) $(call option,--,DIR)

endif
