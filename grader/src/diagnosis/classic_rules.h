/* The rules that recognise classic mistakes, and their tools. Others include classics.h. */
#pragma once

#include "diagnosis/functions.h"
#include "model/finding.h"

/* The code to look at. */
typedef struct {
    const GPtrArray *copies;   /* Copy: the student's files. */
    const GPtrArray *given;    /* Copy: the exam's headers. */
    const GPtrArray *warnings; /* Finding: what the compiler said. */
} Evidence;

typedef struct {
    const Evidence *evidence;
    const ParsedFunction *parsed;
    const Tree *tree;
    GPtrArray *findings;
} Reading;

/* Each is shown every node of a function's body. */
void look_at_value(const Reading *reading, const Node *node);
void look_at_flow(const Reading *reading, const Node *node);

/* This one comes last, since what it finds is less sure to be the cause. */
void look_at_function(const Reading *reading);

/* Takes over `what`. */
void report_classic(const Reading *reading, const Node *node, Message *what);

/* The first call within a node to one of these functions, or NULL. */
const Node *find_call(const Tree *tree, const Node *within, const char *names);

/* Whether a node is a whole number in plain digits. */
bool is_whole_number(const Tree *tree, const Node *node, gint64 *value);
