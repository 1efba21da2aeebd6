# The student's commands, for the top Makefile and for the one in each exam's folder.

TOP := $(dir $(lastword $(MAKEFILE_LIST)))../..
include $(TOP)/grader/make/system.mk

.DEFAULT_GOAL := help
MAKEFLAGS += --no-print-directory
AT_TOP := $(wildcard grader/make/student.mk)
IN_HANDOUT := $(wildcard $(TOP)/launch.sh)
COMMANDS := check watch hint trace try reset run debug compare submit \
	$(if $(IN_HANDOUT),,handout reference)
PROGRAM := $(if $(IN_HANDOUT),sh $(TOP)/launch.sh,$(TOP)/build/examiner)

# Settings count only when typed after `make`, and reach the program exactly as typed.
SETTINGS := EXAM:exam Q:q P:p DIR:dir V:v ARGS:args INPUT:input PROGRAMS:programs CALL:call \
	FORMAT:format JUNIT:junit CODE_QUALITY:code_quality
unexport $(subst :, ,$(SETTINGS))
typed = $(or $(call typed-as,$(1)),$(call typed-as,$(word 2,$(subst :, ,$(filter $(1):%,$(SETTINGS))))))
typed-as = $(if $(findstring command line,$(origin $(1))),$(value $(1)))
quote = '$(subst ','\'',$(1))'
option = $(if $(call typed,$(2)),$(1) $(call quote,$(call typed,$(2))))
switch = $(if $(filter-out 0 no,$(call typed,$(2))),$(1))

# After `make -C`, a path still starts where it was typed, if it leads somewhere from there. $PWD
# says where that was only if a shell started make, which sets $_, or after -C, which sets -w.
KNOWS_PWD := $(filter make gmake,$(notdir $(_)))$(findstring w,$(filter-out -%,$(firstword $(MAKEFLAGS))))
typed-elsewhere = $(if $(KNOWS_PWD),$(shell ! test $(call quote,$(value PWD)) -ef . && \
	test -e $(call quote,$(value PWD)/$(call typed,$(1))) && echo yes))
path = $(if $(call typed,$(1)),$(2) \
	$(call quote,$(if $(call typed-elsewhere,$(1)),$(value PWD)/)$(call typed,$(1))))

# Words after a command that are no target, as in `make check ex2` or `DIR=my work`.
TARGETS = $(COMMANDS) $(shell sed -n 's/^\([a-z]*\):\([^=].*\)\{0,1\}$$/\1/p' \
	$(wildcard $(TOP)/Makefile) $(TOP)/grader/make/*.mk)
COMMAND := $(filter $(COMMANDS),$(firstword $(MAKECMDGOALS)))
STRAY := $(if $(and $(COMMAND),$(word 2,$(MAKECMDGOALS))),$(filter-out $(TARGETS),$(MAKECMDGOALS)))
LIKELY_SETTING = $(if $(filter check watch hint trace reset,$@),Q,$(if $(filter run debug compare,$@),P,$(if $(filter try,$@),CALL,EXAM)))
STRAY_ADVICE = "$(STRAY)" needs a name before it, like $(LIKELY_SETTING)=$(firstword $(STRAY)). \
	Put a path that has spaces in quotes.

# A wrong answer is not a fault in a Makefile. With --question, a recipe that starts with + and
# exits 1 makes `make` fail without its own "*** Error 1" under the advice.
IS_DRY_RUN := $(findstring n,$(filter-out --%,$(firstword $(MAKEFLAGS))))
ifeq ($(if $(COMMAND),$(words $(filter-out $(STRAY),$(MAKECMDGOALS))))$(IS_DRY_RUN),1)
MAKEFLAGS += --question
FORCE := +
endif

watch-options = $(call option,--question,Q) $(call switch,--verbose,V) $(call path,DIR,--)
check-options = $(call option,--format,FORMAT) $(call option,--junit,JUNIT) \
	$(call option,--code-quality,CODE_QUALITY) $(watch-options)
hint-options = $(call option,--question,Q) $(call path,DIR,--)
reset-options = $(hint-options)
trace-options = $(call option,--call,CALL) $(call path,INPUT,--input) $(hint-options)
try-options = $(call option,--args,ARGS) $(trace-options)
debug-options = $(call option,--program,P) $(call path,DIR,--)
run-options = $(call option,--args,ARGS) $(debug-options)
compare-options = $(call path,INPUT,--input) $(call option,--program,P) $(call path,DIR,--)
submit-options = $(call path,DIR,--)
handout-options = $(call switch,--programs,PROGRAMS)

.PHONY: help clean $(COMMANDS)

$(COMMANDS):
	$(if $(STRAY),$(FORCE)@echo $(call quote,$(STRAY_ADVICE)) >&2; exit 1)
	$(FORCE)@trap : INT; $(if $(IN_HANDOUT),,MAKEFLAGS= make -s -C $(TOP) all &&) \
		$(PROGRAM) $@ $(call option,--exam,EXAM) $($@-options) || exit 1

# It builds nothing first. At the top level the grader's own build goes too, part by part, since
# build/ also remembers the hints and may hold anything else.
BUILT := objects exams examiner examiner-student host libjudge.a reference sanitized \
	examiner-sanitized unit-tests system-tests without-valgrind marked long fuzz
clean:
	@test ! -e $(TOP)/build/examiner || \
		$(PROGRAM) clean $(call option,--exam,EXAM) $(call path,DIR,--) $(if $(AT_TOP),|| true)
	$(if $(AT_TOP),@rm -rf $(BUILT:%=build/%) && echo 'The grader will be built again when it is needed.')

# One line of help, if this tree has the target: $(call line,TARGET,SETTINGS,TEXT)
line = $(if $(filter $(1),$(TARGETS)),printf '  make %-26s %s\n' '$(1) $(2)' '$(3)';)

help:
	@echo 'For students:'; \
	$(call line,check,[Q=question],mark your work; V=1 adds warnings and raw reports) \
	$(call line,watch,[Q=question],mark it at each save and move on by keys) \
	$(call line,hint,[Q=question],get a hint; ask again for a bigger one) \
	$(call line,trace,[Q=question],see your variables turn by turn; or CALL=...) \
	$(call line,try,CALL="f(1)",call one function with your own arguments) \
	$(call line,reset,Q=question,start it again; a copy of your work is kept) \
	$(call line,run,P=program,build your program and run it; ARGS=words) \
	$(call line,debug,P=program,only build it for the debugger) \
	$(call line,compare,P=program,run it beside the model solution; INPUT=file) \
	$(call line,submit,,pack the files to hand in) \
	$(call line,clean,,remove what was built and none of your files) \
	echo 'Q= also takes the start of several ids, such as an exercise.'; \
	echo 'Each also takes $(if $(AT_TOP),EXAM=name and )DIR=path, for work kept elsewhere.'
ifneq ($(and $(AT_TOP),$(wildcard reference)),)
	@echo; echo 'For teachers:'; \
	printf '  %-31s %s\n' 'grader/grade.sh SUBMISSIONS' 'mark a class'; \
	$(call line,demo,,install what is missing and mark a sample class) \
	$(call line,reference,,build the model solutions in build/reference/) \
	$(call line,handout,EXAM=name,pack an exam for students) \
	$(call line,verify,[EXAM=name],prove that the tests of an exam mark fairly) \
	$(call line,install,[PREFIX=folder],install the examiner command) \
	echo; echo 'For developers:'; \
	$(call line,test,,install what is missing and run the tests) \
	$(call line,slow,,run the slow tests too) \
	$(call line,lint,,run the formatter and the linters) \
	$(call line,bench,,measure how fast marking is) \
	$(call line,dist,,pack the sources)
endif
