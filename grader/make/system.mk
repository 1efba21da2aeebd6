# Stops on a system that is not Linux, before anything fails obscurely. The make of macOS reads this.
KERNEL := $(if $(filter Windows_NT,$(OS)),Windows,$(shell uname -s))
ifneq ($(KERNEL),Linux)
$(info This needs Linux, and this system is $(KERNEL:Darwin=macOS).)
$(error On Windows use WSL, and on macOS a container: README.md gives the steps)
endif
