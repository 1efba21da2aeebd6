/* The types of the functions and variables that a judged suite may name. The grader reads them once
 * for an exam, and the judge holds each call against them. Both files below are in the compiled
 * exam. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SIGNATURES_FILE "signatures.json"

/* While the suites are tried on the reference, the judge adds a line for each misuse of judge.h:
 * the suite and the test, or nothing if the misuse is certain; then what to tell the teacher. Tabs
 * part the three. */
#define MISUSES_FILE "misuses.txt"

typedef enum {
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_SIGNED,
    TYPE_UNSIGNED,
    TYPE_SIZE, /* size_t and its kin: as wide as a long, but for counts that fit an int. */
    TYPE_REAL,
    TYPE_STRUCT,
    TYPE_OTHER,
} TypeKind;

typedef struct {
    char *spelling;
    bool is_pointer;
    TypeKind kind; /* For a pointer or an array, these two are those of its cells. */
    int size;
} CType;

typedef struct {
    char *name;
    char *fixture; /* The one that defines it; NULL if the exam's own files do. */
    int line;
    bool is_function;
    bool is_variadic;
    bool is_from_template; /* In a handout, where it is the best guess at the reference's. */
    CType type;            /* Of the variable, or of the function's result. */
    GPtrArray *parameters; /* CType */
} Signature;

GPtrArray *signatures_new(void);
Signature *signatures_add(GPtrArray *signatures);
CType *signature_add_parameter(Signature *signature);

/* "long sum(const int *, int)", for the caller to free. */
char *signature_text(const Signature *signature);

bool signatures_write(const GPtrArray *signatures, const char *compiled, GError **error);

/* The list is empty if the compiled exam has none. */
GPtrArray *signatures_read(const char *compiled);
