#include "diagnosis/runtime_checks.h"

#include "base/list.h"
#include "csource/nodes.h"
#include "host/runtime_check.h"
#include "model/plan.h"

enum { MOST_WATCHED = 3 };

typedef struct {
    const Tree *tree;
    const Node *node;
    const char *file;
    int line;
    Trouble trouble;
    long index, room, size;
    char *values;
} FaultReport;

/* How deep a stack gets depends on the size of its frames, which runtime checks change. */
static bool is_fault(const Finding *finding) {
    return finding->kind == FINDING_MEMORY ||
           (finding->kind == FINDING_CRASH && finding->what->id != MSG_STACK_OVERFLOW);
}

static bool is_at(const Finding *finding, const char *file, int line) {
    return g_strcmp0(finding->file, file) == 0 && finding->line == line;
}

static bool has_fault(const Outcome *outcome) {
    FOR_EACH (const Finding, finding, outcome->findings) {
        if (finding->kind == FINDING_MEMORY || finding->kind == FINDING_CRASH) {
            return true;
        }
    }
    return false;
}

/* A test may also have crashed, or returned no value, with nothing to say where. */
static void choose_tests(const Inquest *inquest) {
    g_ptr_array_set_size(inquest->tests, 0);
    g_ptr_array_set_size(inquest->lines, 0);
    FOR_EACH (const Outcome, outcome, inquest->run->outcomes) {
        const guint known = inquest->lines->len;
        FOR_EACH (const Finding, finding, outcome->findings) {
            if (is_fault(finding) && !g_ptr_array_find(inquest->explained, finding, NULL)) {
                g_autofree char *place = g_strdup_printf("%s:%d", finding->file, finding->line);
                names_add(inquest->lines, place);
            }
        }
        const bool is_mystery = inquest->tests->len == 0 && inquest->explained->len == 0 &&
                                !has_fault(outcome) && outcome->message != NULL &&
                                outcome->message->id == MSG_MISBEHAVED;
        if ((inquest->lines->len > known || is_mystery) && inquest->tests->len < MOST_WATCHED &&
            !outcome->slow) {
            names_add(inquest->tests, outcome->name);
        }
    }
}

Inquest inquest_open(const TestRun *run) {
    const Inquest inquest = {run, g_ptr_array_new(), LIST_OF(g_free), LIST_OF(g_free)};
    choose_tests(&inquest);
    return inquest;
}

void inquest_clear(Inquest *inquest) {
    g_ptr_array_unref(inquest->explained);
    g_ptr_array_unref(inquest->tests);
    g_ptr_array_unref(inquest->lines);
}

/* ---- Reading. The student's process wrote it, so it may be anything. ---- */

static bool read_fault_report(const Outcome *retried, const GPtrArray *sites, FaultReport *report) {
    const char *start = retried->message ? strstr(retried->message->text, FAULT_REPORT_MARK) : NULL;
    if (start == NULL) {
        return false;
    }
    char *cursor = (char *)start + strlen(FAULT_REPORT_MARK);
    const guint64 number = g_ascii_strtoull(cursor, &cursor, 10);
    const guint64 trouble = g_ascii_strtoull(cursor, &cursor, 10);
    const long index = g_ascii_strtoll(cursor, &cursor, 10);
    const long room = g_ascii_strtoll(cursor, &cursor, 10);
    const long size = g_ascii_strtoll(cursor, &cursor, 10);
    if (number >= sites->len || trouble >= TROUBLE_COUNT || room < 0 || *cursor != '\t') {
        return false;
    }
    const Site *site = sites->pdata[number];
    const Tree *tree = site->parsed->tree;
    cursor += strspn(cursor, "\t, ");
    *report = (FaultReport){tree,
                            site->node,
                            site->parsed->file,
                            node_line(tree, site->node),
                            trouble,
                            index,
                            room,
                            MAX(size, 1),
                            g_strndup(cursor, strcspn(cursor, "\n"))};
    return true;
}

/* ---- Words ---- */

/* The array, pointer or divisor that the trouble is with. */
static const char *subject_of(const FaultReport *report) {
    const Node *node = report->node;
    const Node *part = node_part(node, node->kind == NODE_BINARY ? 1 : 0);
    return node_text(report->tree, part != NULL ? without_brackets(part) : node);
}

/* As the student wrote it, but with the index worked out, unless that is plainly rubbish. */
static char *access_of(const FaultReport *report) {
    const Node *node = report->node;
    return node->kind == NODE_INDEX && report->index == CLAMP(report->index, -65536, 65536)
               ? g_strdup_printf("%s[%ld]", node_text(report->tree, node_part(node, 0)),
                                 report->index)
               : g_strdup(node_text(report->tree, node));
}

/* Adds where the variable behind an access was declared, unless it is a parameter. */
static Message *with_declaration(const FaultReport *report, Message *what) {
    const Tree *tree = report->tree;
    const Node *root = report->node;
    while (node_part(root, 0) != NULL && root->kind != NODE_CALL) {
        root = node_part(root, 0);
    }
    const Variable *variable = variable_of(tree, root);
    const Item *global = variable ? NULL : source_definition(tree->source, node_text(tree, root));
    if (root->kind != NODE_NAME || (global == NULL && (!variable || variable->scope == NULL))) {
        return what;
    }
    g_autoptr(Message) start = what;
    const int line = global != NULL ? global->line : node_line(tree, variable->declarator);
    return MESSAGE(MSG_DECLARED_AT, start->text, node_text(tree, root), report->file, DIGITS(line));
}

static Message *describe_room(const FaultReport *report, const char *access) {
    const char *subject = subject_of(report);
    const long cells = report->room / report->size;
    if (report->index < 0) {
        return MESSAGE(MSG_BEFORE_POINTER, access, subject);
    }
    return report->node->kind == NODE_INDEX && cells > 0
               ? MESSAGE(MSG_TOO_FEW_CELLS, access, subject, DIGITS(cells), DIGITS(report->room))
               : MESSAGE(MSG_TOO_FEW_BYTES, access, subject, DIGITS(report->room));
}

/* Whether it was given one where it is declared, or by a statement that surely ran before. */
static bool was_given_a_value(const FaultReport *report) {
    const Variable *variable = variable_of(report->tree, report->node);
    if (variable == NULL) {
        return false;
    }
    g_autoptr(GPtrArray) uses = uses_of(report->tree, variable);
    FOR_EACH (const Node, use, uses) {
        const Node *statement = use->parent != NULL ? use->parent->parent : NULL;
        if (statement != NULL && statement->kind == NODE_SIMPLE &&
            node_is(report->tree, use->parent, NODE_BINARY, "=") &&
            node_part(use->parent, 0) == use && statement->last < report->node->first &&
            statement->parent->kind != NODE_IF && node_holds(statement->parent, report->node)) {
            return true;
        }
    }
    return node_part(variable->declarator, 0)->kind != NODE_NOTHING;
}

static Message *describe(const FaultReport *report) {
    g_autofree char *access = access_of(report);
    const char *subject = subject_of(report);
    const long cells = report->room / report->size;
    switch (report->trouble) {
    case TROUBLE_UNSET:
        return was_given_a_value(report)
                   ? MESSAGE(MSG_TAKEN_FROM_UNSET, access)
                   : with_declaration(report, MESSAGE(MSG_READ_UNSET, access));
    case TROUBLE_INDEX:
        return with_declaration(report, MESSAGE(MSG_NO_SUCH_CELL, DIGITS(report->index), subject,
                                                DIGITS(cells), DIGITS(cells - 1)));
    case TROUBLE_ROOM:
        return describe_room(report, access);
    case TROUBLE_NULL:
        return MESSAGE(MSG_POINTER_IS_NULL, node_text(report->tree, report->node), subject);
    case TROUBLE_ASTRAY:
        return MESSAGE(MSG_OUT_OF_REACH, access);
    case TROUBLE_ZERO:
        return MESSAGE(MSG_DIVISOR_IS_ZERO, subject);
    default:
        return g_str_equal(subject, "assert") ? MESSAGE(MSG_ASSERT_FAILS)
                                              : MESSAGE(MSG_CRASH_IN_CALL, subject);
    }
}

/* What a finding said, without the call that the test made. */
static const char *first_words(const Finding *finding) {
    const Message *what = finding->what;
    return what->id == MSG_DURING_CALL ? what->arguments[0] : what->text;
}

/* The finding still has its say where it knows more: where a block was allocated or freed. */
static Message *combine(const FaultReport *report, const Finding *finding) {
    if (finding == NULL || finding->kind != FINDING_MEMORY) {
        return describe(report);
    }
    if (is_call_to(report->tree, report->node, "free")) {
        return MESSAGE(MSG_QUOTED, first_words(finding));
    }
    if (report->trouble >= TROUBLE_MISUSE) {
        return g_strcmp0(finding->file, STAND_IN_FILE) == 0
                   ? MESSAGE(MSG_MISLEADS_CALLEE, subject_of(report))
                   : MESSAGE(MSG_IN_CALL, first_words(finding), subject_of(report));
    }
    g_autoptr(Message) seen = describe(report);
    return report->trouble == TROUBLE_ROOM || report->trouble == TROUBLE_ASTRAY
               ? MESSAGE(MSG_TWO_LINES, first_words(finding), seen->text)
               : g_steal_pointer(&seen);
}

/* `finding` is what the first run found there, or NULL. */
static Message *compose(const FaultReport *report, const Finding *finding) {
    g_autoptr(Message) account = combine(report, finding);
    const bool has_values = *report->values != '\0';
    if (finding != NULL && finding->what->id == MSG_DURING_CALL) {
        const char *call = finding->what->arguments[1];
        return has_values ? MESSAGE(MSG_VALUES_DURING, account->text, call, report->values)
                          : MESSAGE(MSG_ONLY_DURING, account->text, call);
    }
    return has_values ? MESSAGE(MSG_VALUES, account->text, report->values)
                      : g_steal_pointer(&account);
}

/* ---- The findings. Those of a run are in no other list yet, so they may change. ---- */

static void move_finding(Finding *finding, const char *file, int line, Message *what) {
    g_free(finding->file);
    message_unref(finding->what);
    finding->file = g_strdup(file);
    finding->line = line;
    finding->what = what;
}

/* Tools disagree on the line of a statement that takes several. */
static bool is_about(const FaultReport *report, const Finding *finding) {
    const Node *whole = report->node;
    while (whole->parent->kind < NODE_DECLARATION) {
        whole = whole->parent;
    }
    const bool is_here = g_strcmp0(finding->file, report->file) == 0 &&
                         finding->line >= node_line(report->tree, whole) &&
                         finding->line <= tree_token(report->tree, whole->last)->line;
    return is_fault(finding) && (is_here || (report->trouble >= TROUBLE_MISUSE &&
                                             g_strcmp0(finding->file, STAND_IN_FILE) == 0));
}

/* Each test that meets the same fault gets the same words, so that it is told once. */
static void reword(const Inquest *inquest, const Finding *model, const FaultReport *report) {
    g_autoptr(Message) what = compose(report, model);
    g_autofree char *file = g_strdup(model->file);
    const int line = model->line;
    FOR_EACH (const Outcome, outcome, inquest->run->outcomes) {
        FOR_EACH (Finding, finding, outcome->findings) {
            if (is_fault(finding) &&
                (is_at(finding, file, line) || is_at(finding, report->file, report->line))) {
                move_finding(finding, report->file, report->line, message_ref(what));
                g_ptr_array_add(inquest->explained, finding);
            }
        }
    }
}

/* The test under which a fault is told. */
static const Outcome *first_to_meet(const TestRun *run, const Finding *fault) {
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        FOR_EACH (const Finding, finding, outcome->findings) {
            if (is_fault(finding) && is_at(finding, fault->file, fault->line)) {
                return outcome;
            }
        }
    }
    return NULL;
}

/* A variable that has no value is often read well before anything depends on it. */
static void hear(const Inquest *inquest, const Outcome *outcome, const FaultReport *report) {
    FOR_EACH (const Finding, finding, outcome->findings) {
        if (is_about(report, finding)) {
            if (!g_ptr_array_find(inquest->explained, finding, NULL)) {
                if (first_to_meet(inquest->run, finding) != outcome) {
                    *report->values = '\0'; /* They are not that test's. */
                }
                reword(inquest, finding, report);
            }
            return;
        }
    }
    if (report->trouble == TROUBLE_UNSET ||
        (!has_fault(outcome) && report->trouble != TROUBLE_MISUSE)) {
        Message *what = compose(report, NULL);
        g_ptr_array_insert(outcome->findings, 0,
                           finding_new(FINDING_CAUSE, report->file, report->line, what));
        g_ptr_array_extend(inquest->explained, outcome->findings, NULL, NULL);
    }
}

bool inquest_hear(Inquest *inquest, const GPtrArray *retried, const GPtrArray *sites) {
    const guint known = inquest->explained->len;
    FOR_EACH (const Outcome, again, retried) {
        const Outcome *outcome = find_outcome(inquest->run->outcomes, again->name);
        FaultReport report;
        if (outcome != NULL && read_fault_report(again, sites, &report)) {
            hear(inquest, outcome, &report);
            g_free(report.values);
        }
    }
    choose_tests(inquest);
    return inquest->explained->len > known && inquest->tests->len > 0;
}

static int line_of_loop(const ParsedFunction *parsed, const Node *loop) {
    return node_line(parsed->tree, loop->kind == NODE_DO ? node_condition(loop) : loop);
}

static void settle_place(Finding *finding, const GPtrArray *functions, const char *file) {
    const ParsedFunction *parsed = functions->len > 0 ? functions->pdata[0] : NULL;
    if (g_strcmp0(finding->file, STAND_IN_FILE) == 0) {
        move_finding(finding, parsed != NULL ? parsed->file : file,
                     parsed != NULL ? parsed->tree->function->line : 0,
                     MESSAGE(MSG_MISLEADS_STAND_IN));
    } else if (finding->kind == FINDING_TIMEOUT) {
        const Node *loop = endless_loop_at(functions, finding->file, finding->line, &parsed);
        /* Valgrind may name the line before the loop. */
        loop = loop != NULL ? loop : only_open_loop(functions, &parsed);
        if (loop != NULL) {
            move_finding(finding, parsed->file, line_of_loop(parsed, loop),
                         MESSAGE(MSG_STILL_LOOPING));
        }
    }
}

/* A test may expect an assert to fail, or pass once it is given more time. */
void forget_harmless_endings(const TestRun *run) {
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        for (guint i = outcome->findings->len; outcome->status == OUTCOME_PASSED && i-- > 0;) {
            const Finding *finding = outcome->findings->pdata[i];
            if (finding->kind == FINDING_CRASH || finding->kind == FINDING_TIMEOUT) {
                g_ptr_array_remove_index(outcome->findings, i);
            }
        }
    }
}

/* Without a runtime check, the words differ by the call that each test made. */
static void repeat_first_words(Finding *finding, GPtrArray *firsts) {
    FOR_EACH (const Finding, first, firsts) {
        if (first->kind == finding->kind && is_at(finding, first->file, first->line)) {
            move_finding(finding, first->file, first->line, message_ref(first->what));
            return;
        }
    }
    if (is_fault(finding) && finding->line > 0) {
        g_ptr_array_add(firsts, finding);
    }
}

void settle_places(const TestRun *run, const GPtrArray *functions, const char *file) {
    g_autoptr(GPtrArray) firsts = g_ptr_array_new();
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        FOR_EACH (Finding, finding, outcome->findings) {
            settle_place(finding, functions, file);
            repeat_first_words(finding, firsts);
        }
        /* Only Valgrind tells where time ran out, and not always. */
        const ParsedFunction *parsed = NULL;
        const Node *loop =
            has_run_out_of_time(outcome) && !is_deadlocked(outcome) && outcome->findings->len == 0
                ? only_open_loop(functions, &parsed)
                : NULL;
        if (loop != NULL) {
            list_add(outcome->findings,
                     finding_new(FINDING_TIMEOUT, parsed->file, line_of_loop(parsed, loop),
                                 MESSAGE(MSG_STILL_LOOPING)));
        }
    }
}
