/* What came of compiling one C file: the compiler's diagnostics and, if it succeeded, the names in
 * the object file. compile/ makes these, and mend/ reads them. */
#pragma once

#include "model/message.h"
#include <glib.h>
#include <stdbool.h>

/* Appended to a word that would switch a check off, so that the compiler no longer knows it. */
#define SWITCHED_OFF "_OFF"

typedef struct {
    char *file;
    int line, column;
} Location;

typedef enum {
    DIAGNOSTIC_OTHER,
    DIAGNOSTIC_IMPLICIT_CALL,      /* The subject is called, but not declared. */
    DIAGNOSTIC_UNDECLARED,         /* The subject is an unknown variable or type. */
    DIAGNOSTIC_CONFLICTING_TYPES,  /* The subject is declared with two types. */
    DIAGNOSTIC_REDEFINITION,       /* The subject is defined twice. */
    DIAGNOSTIC_NO_FILE,            /* The subject is included, and not found. */
    DIAGNOSTIC_ENDLESS_INCLUDE,    /* Headers include each other. */
    DIAGNOSTIC_EXPECTED_SEMICOLON, /* A semicolon is due here, or is out of place. */
    DIAGNOSTIC_MISFIT,             /* A pointer and an integer, or two pointers, are mixed up. */
    DIAGNOSTIC_OPEN_ENDING,        /* A function can reach its end without a return. */
    DIAGNOSTIC_FAILED_ASSERTION,   /* The subject is the text of a _Static_assert. */
    DIAGNOSTIC_SWITCH,             /* The subject is an attribute that was kept from working. */
    DIAGNOSTIC_REDECLARATION,      /* A variable has the name of a parameter. */
    DIAGNOSTIC_WRONG_ACCESS,       /* A . or a -> does not suit what is before it. */
    DIAGNOSTIC_NO_MEMBER,          /* A struct has no member of that name. */
    DIAGNOSTIC_NOT_A_POINTER,      /* What is indexed or followed is no pointer. */
    DIAGNOSTIC_NOT_A_FUNCTION,     /* What is called is no function. */
    DIAGNOSTIC_WRONG_VALUE,        /* A struct and a pointer, or the like, are mixed up. */
    DIAGNOSTIC_VARIABLE_SIZE, /* An array has initial values, and a size that is no constant. */
    DIAGNOSTIC_UNSIZED_ROWS,  /* int t[][] */
    DIAGNOSTIC_ARRAY_ASSIGNED,
    DIAGNOSTIC_TOO_FEW_ARGUMENTS,
    DIAGNOSTIC_VOID_VALUE,
    DIAGNOSTIC_FORMAT, /* The arguments of printf or scanf do not suit the format. */
} DiagnosticKind;

typedef struct {
    DiagnosticKind kind;
    bool is_error;
    bool counts;        /* A warning that every supported GCC gives, and so may cost points. */
    char *message;      /* For people; code reads `kind`. */
    char *subject;      /* The first thing that the message quotes, or "". */
    char *signature_of; /* If it is about the grader's check of an answer's type, that answer. */
    /* Place, never empty. The most telling come first: where a macro was used, the message's own
     * place, those of its notes, then the #include lines that led there. */
    GPtrArray *places;
} Diagnostic;

/* For the student: its message, after plainer words if there are any. `prototype` may be NULL. */
Message *diagnostic_message(const Diagnostic *diagnostic, const char *prototype);

/* If so, its subject may be the function that is called. */
bool is_about_arguments(const Diagnostic *diagnostic);

typedef struct {
    char *inputs;           /* A checksum of what was compiled; NULL if nothing was. */
    GPtrArray *diagnostics; /* Diagnostic: the errors and warnings, in order. */
    bool was_read;          /* The compiler read the file to its end. */
    bool is_compiled;
    GPtrArray *needed, *defined; /* Global names, in the object file's order. */
    GPtrArray *common;           /* Those defined without a value, which files may share. */
    bool talks_to_valgrind;
    bool defines_check; /* It has its own version of a function that the memory checks call. */
} Object;

/* Appends an empty Diagnostic. */
Diagnostic *object_add_diagnostic(Object *object);

Object *object_new(void);
void object_free(Object *object);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Object, object_free)

Location *place_new(const char *file, int line, int column);
void place_free(Location *place);
const Location *diagnostic_place(const Diagnostic *diagnostic);

/* Whether a place, which may be NULL, is on or between two lines of a file. */
bool is_between(const Location *place, const char *file, int line, int last_line);

/* NULL if there is no error. */
const Diagnostic *first_error(const Object *object);

/* Whether a name is that of a function which the compiler's memory checks call. */
bool is_check_name(const char *name);
