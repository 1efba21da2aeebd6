#include "cli/command.h"
#include "report/terminal.h"

#include <locale.h>
#include <signal.h>
#include <stdio.h>

#define VERSION "1.10.0"

static const struct {
    const char *name;
    int (*run)(GStrv words);
    const char *summary;
} commands[] = {
    {"grade", command_grade, "mark a class, and write its grades and feedback"},
    {"review", command_review, "look over a marked class in the browser, and decide its marks"},
    {"cases", command_cases, "accept or refuse the cases that grade or verify proposes"},
    {"check", command_check, "mark your own work"},
    {"watch", command_watch, "mark it again each time you save"},
    {"hint", command_hint, "get a hint on a question"},
    {"trace", command_trace, "see your variables turn by turn, in a call that fails"},
    {"try", command_try, "call one of your functions with arguments of your own"},
    {"reset", command_reset, "start a question again, and keep a copy of your work"},
    {"run", command_run, "build your program and run it"},
    {"debug", command_debug, "only build it, for the debugger"},
    {"compare", command_compare, "run a program beside the model solution"},
    {"submit", command_submit, "pack the files to hand in"},
    {"clean", command_clean, "remove what run and compare wrote"},
    {"handout", command_handout, "pack an exam for students, without its answers"},
    {"gradescope", command_gradescope, "pack an exam as a Gradescope autograder"},
    {"vpl", command_vpl, "pack a handout for Moodle's Virtual Programming Lab"},
    {"reference", command_reference, "build the model solutions"},
    {"verify", command_verify, "prove that an exam's tests mark fairly"},
    {"new", command_new, "start an exam of your own, from a working example"},
};

static void print_help(FILE *stream) {
    fputs("Usage: examiner COMMAND [OPTION...]\n\nMarks C programming exams.\n\nCommands:\n",
          stream);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (commands[i].run != NULL) {
            fprintf(stream, "  %-10s %s\n", commands[i].name, commands[i].summary);
        }
    }
    fputs("\n`examiner COMMAND --help` lists a command's options; `examiner --version` gives the "
          "version.\n",
          stream);
}

int main(int argc, char **argv) {
    if (setlocale(LC_CTYPE, "C.UTF-8") == NULL) { /* Names are UTF-8, whatever the user's locale. */
        setlocale(LC_CTYPE, "");
    }
    signal(SIGXFSZ, SIG_IGN); /* A quota is then an error with a message, like a full disk. */
    const char *name = argc > 1 ? argv[1] : "";
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (commands[i].run != NULL && g_str_equal(name, commands[i].name)) {
            return commands[i].run(argv + 1);
        }
    }
    if (g_str_equal(name, "--version")) {
        puts("examiner " VERSION);
        return 0;
    }
    const bool asked =
        g_str_equal(name, "--help") || g_str_equal(name, "-h") || g_str_equal(name, "help");
    if (!asked && argc > 1) {
        fprintf(stderr, "examiner: there is no command \"%s\"\n\n", name);
    }
    print_help(asked ? stdout : stderr);
    return asked ? 0 : EXIT_USAGE;
}
