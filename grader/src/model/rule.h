/* A rule of the exercise: something that the subject asks of how an answer is written, and that no
 * test can see. A violation of one is a Finding, whose message tells the rule. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    RULE_FORBID,     /* It uses none of the functions named. */
    RULE_ALLOW_ONLY, /* Of the C library's functions, it uses only those named. */
    RULE_MUST_CALL,  /* It calls each of the functions named. */
    RULE_RECURSIVE,  /* These three hold for the functions named, or else for the whole answer. */
    RULE_NO_LOOPS,
    RULE_NO_GLOBALS,
    RULE_KINDS,
} RuleKind;

typedef struct {
    GStrv names; /* NULL if the rule is not in force. */
    double cost; /* A share of the question. */
    int line;    /* In exam.ini; 0 if it is not mentioned. */
} Rule;

/* By RuleKind: its setting in exam.ini. */
extern const char *const RULE_SETTINGS[RULE_KINDS];

/* These take all RULE_KINDS rules. */
bool has_rules(const Rule *rules);
void rules_clear(Rule *rules);
