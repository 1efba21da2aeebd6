#include "checks/rule_check.h"

#include "base/list.h"
#include "base/text.h"
#include "compile/answer.h"
#include "compile/compiler.h"
#include "csource/standard.h"

/* One question, under one of its rules. */
typedef struct {
    const Draft *draft;
    const CallGraph *graph;
    const Question *question;
    const GPtrArray *others; /* The names that only other questions define. */
    const Rule *rule;
    GPtrArray *violations;
    GPtrArray *calls; /* RequiredCall */
} Inspection;

static Finding *violation_at(const Definition *node, const Token *token, Message *what) {
    Location *place = place_before_expansion(node->file, node->source, token);
    Finding *violation = finding_new(FINDING_RULE, place->file, place->line, what);
    place_free(place);
    return violation;
}

static const Token *name_token(const Definition *node) {
    return source_token(node->source, node->name->token);
}

static void add_violation(const Inspection *inspection, const Definition *node, const Token *token,
                          Message *what) {
    findings_take(inspection->violations, violation_at(node, token, what));
}

/* ---- The code that a rule is about ---- */

/* The Definitions of the question's answers that are written: all of them, or those in `names`. */
static GPtrArray *answers_named(const Inspection *inspection, GStrv names) {
    GPtrArray *roots = g_ptr_array_new();
    g_autoptr(GPtrArray) answers = answers_of(inspection->draft, inspection->question);
    FOR_EACH (const Answer, answer, answers) {
        const bool is_written = answer->home != NULL && !answer->is_stub;
        const Definition *node =
            is_written ? find_definition(inspection->graph, answer->home->name, answer->name)
                       : NULL;
        if (defines_code(node) &&
            (names == NULL || *names == NULL || list_contains(names, answer->name))) {
            g_ptr_array_add(roots, (Definition *)node);
        }
    }
    return roots;
}

/* The functions and variables among some Definitions, and those that they lead to short of the
 * names in `barriers`. */
static GPtrArray *with_helpers(const Inspection *inspection, const GPtrArray *roots,
                               const GPtrArray *barriers) {
    g_auto(GraphWalk) walk = walk_new(inspection->graph, stop_at_names, barriers);
    FOR_EACH (const Definition, root, roots) {
        walk_enter(&walk, root->file, root->name->text);
        walk_finish(&walk);
    }
    GPtrArray *nodes = g_ptr_array_new();
    FOR_EACH (Definition, node, walk.reached) {
        if (defines_code(node)) {
            g_ptr_array_add(nodes, node);
        }
    }
    return nodes;
}

static bool is_recursive(const Inspection *inspection, const Definition *node) {
    g_auto(GraphWalk) walk = walk_new(inspection->graph, NULL, NULL);
    walk_from(&walk, node);
    walk_finish(&walk);
    return node->name->kind == NAME_FUNCTION && walk_has_item(&walk, node->item);
}

static const Token *reference_of(const Definition *node, guint i) {
    return node->references.names->pdata[i];
}

/* __builtin_strlen is strlen. */
static const char *name_referred(const Definition *node, guint i) {
    const char *name = reference_of(node, i)->text;
    return g_str_has_prefix(name, "__builtin_") ? name + strlen("__builtin_") : name;
}

static guint count_references(const Definition *node, const char *name) {
    guint count = 0;
    for (guint i = 0; i < node->references.names->len; i++) {
        count += g_str_equal(name_referred(node, i), name);
    }
    return count;
}

static bool refers_to(const GPtrArray *nodes, const char *name) {
    FOR_EACH (const Definition, node, nodes) {
        if (count_references(node, name) > 0) {
            return true;
        }
    }
    return false;
}

/* ---- What an answer must not do ---- */

static bool is_the_exams(const Inspection *inspection, const char *name) {
    return exam_question_defining(inspection->draft->exam, name) != NULL ||
           find_declaration(inspection->draft->given, name) != NULL;
}

/* A student may write a strlen of their own. */
static bool is_own_helper(const Inspection *inspection, const Definition *node, const char *name) {
    return defines_code(find_definition(inspection->graph, node->file, name)) &&
           !is_the_exams(inspection, name);
}

static bool is_library_function(const Inspection *inspection, const Definition *node, guint i) {
    const char *name = name_referred(node, i);
    const Token *token = reference_of(node, i);
    const int next = source_token_at(node->source, token->line, token->column) + 1;
    const bool is_called = token_is(source_token(node->source, next), "(");
    const bool is_passed = standard_header_of(name) != NULL &&
                           !token_among(reference_of(node, i), "stdin stdout stderr errno");
    return (is_called || is_passed) && is_in_c_library(name) && !is_the_exams(inspection, name);
}

/* A function that another rule asks for is allowed, and one that it forbids costs only there. */
static bool is_named_by_a_rule(const Question *question, const char *name) {
    for (RuleKind kind = 0; kind < RULE_KINDS; kind++) {
        if (question->rules[kind].names && list_contains(question->rules[kind].names, name)) {
            return true;
        }
    }
    return false;
}

static void check_forbidden(const Inspection *inspection, const Definition *node) {
    for (guint i = 0; i < node->references.names->len; i++) {
        const char *name = name_referred(node, i);
        if (list_contains(inspection->rule->names, name) &&
            !list_contains(inspection->question->defines, name) &&
            !is_own_helper(inspection, node, reference_of(node, i)->text)) {
            add_violation(inspection, node, reference_of(node, i),
                          MESSAGE(MSG_CALL_FORBIDDEN, node->name->text, name));
        }
    }
}

static void check_allowed(const Inspection *inspection, const Definition *node) {
    g_autofree char *names = g_strjoinv(", ", inspection->rule->names);
    g_autoptr(Message) allowed =
        *names != '\0' ? MESSAGE(MSG_ONLY_THESE, names) : MESSAGE(MSG_NO_FUNCTION_AT_ALL);
    for (guint i = 0; i < node->references.names->len; i++) {
        const char *name = name_referred(node, i);
        if (!is_named_by_a_rule(inspection->question, name) &&
            !is_own_helper(inspection, node, reference_of(node, i)->text) &&
            is_library_function(inspection, node, i)) {
            add_violation(inspection, node, reference_of(node, i),
                          MESSAGE(MSG_CALL_NOT_ALLOWED, node->name->text, name, allowed->text));
        }
    }
}

static void check_loops(const Inspection *inspection, const Definition *node) {
    FOR_EACH (const Token, loop, node->references.loops) {
        add_violation(inspection, node, loop,
                      MESSAGE(MSG_LOOP_FORBIDDEN, node->name->text, loop->text));
    }
}

/* `const char *vowels = "aeiou";` is a constant too, as long as it stays where it is. */
static bool is_constant(const Definition *variable) {
    const Source *source = variable->source;
    bool is_const = false;
    for (int index = variable->item->first; index < variable->name->token; index++) {
        is_const |= token_is(source_token(source, index), "const");
    }
    for (int index = variable->item->last; is_const && index < (int)source->tokens->len; index++) {
        is_const = !token_is(source_token(source, index), variable->name->text) ||
                   !token_is(source_token(source, variable->name->token - 1), "*") ||
                   !(token_among(source_token(source, index + 1), "= += -= ++ --") ||
                     token_among(source_token(source, index - 1), "++ --"));
    }
    return is_const;
}

static void check_global(const Inspection *inspection, const Definition *node) {
    const char *name = node->name->text;
    if (node->name->kind == NAME_VARIABLE && !is_constant(node) &&
        !is_the_exams(inspection, name) && !find_declaration(inspection->draft->templates, name)) {
        add_violation(inspection, node, name_token(node), MESSAGE(MSG_GLOBAL_FORBIDDEN, name));
    }
}

static void check_each(const Inspection *inspection, GStrv functions,
                       void check(const Inspection *, const Definition *)) {
    g_autoptr(GPtrArray) roots = answers_named(inspection, functions);
    g_autoptr(GPtrArray) nodes = with_helpers(inspection, roots, inspection->others);
    FOR_EACH (const Definition, node, nodes) {
        check(inspection, node);
    }
}

/* ---- What it must do ---- */

/* Code that did not compile, and was set aside, may have done it. */
static bool is_whole(const GPtrArray *nodes) {
    return nodes->len > 0 && !refers_to(nodes, "fixture_missing");
}

static void caller_free(Caller *caller) {
    g_free(caller->file);
    g_free(caller->function);
    g_free(caller);
}

void required_call_free(RequiredCall *call) {
    g_free(call->callee);
    g_ptr_array_unref(call->callers);
    finding_unref(call->violation);
    g_free(call);
}

/* Takes over `what`. */
static RequiredCall *require_call(const Inspection *inspection, const Definition *answer,
                                  const char *callee, Message *what) {
    return LIST_ADD(inspection->calls, RequiredCall, inspection->question, g_strdup(callee),
                    LIST_OF(caller_free),
                    .violation = violation_at(answer, name_token(answer), what));
}

static void add_caller(RequiredCall *call, const Definition *node) {
    Location *place = place_before_expansion(node->file, node->source, name_token(node));
    LIST_ADD(call->callers, Caller, g_strdup(place->file), g_strdup(node->name->text));
    place_free(place);
}

/* The call may be made through another question's answer, where it is that one's concern. */
static void check_call(const Inspection *inspection, const GPtrArray *roots, const char *name) {
    g_autoptr(GPtrArray) own = with_helpers(inspection, roots, inspection->others);
    g_autoptr(GPtrArray) all = with_helpers(inspection, roots, NULL);
    if (!is_whole(own)) {
        return;
    }
    const Definition *first = roots->pdata[0];
    if (!refers_to(all, name)) {
        add_violation(inspection, first, name_token(first),
                      MESSAGE(MSG_CALL_LACKING, first->name->text, name));
        return;
    }
    RequiredCall *call = require_call(inspection, first, name, MESSAGE(MSG_NEVER_CALLS, name));
    FOR_EACH (const Definition, node, all) {
        const bool is_callee = g_str_equal(node->name->text, name);
        call->places += is_callee ? 0 : count_references(node, name);
        if (!is_callee && g_ptr_array_find(own, node, NULL)) {
            add_caller(call, node);
        }
    }
}

static void check_calls(const Inspection *inspection) {
    g_autoptr(GPtrArray) roots = answers_named(inspection, NULL);
    FOR_EACH_TEXT (name, inspection->rule->names) {
        check_call(inspection, roots, name);
    }
}

static void check_recursion_in(const Inspection *inspection, GStrv functions) {
    g_autoptr(GPtrArray) roots = answers_named(inspection, functions);
    g_autoptr(GPtrArray) nodes = with_helpers(inspection, roots, inspection->others);
    if (!is_whole(nodes)) {
        return;
    }
    const Definition *first = roots->pdata[0];
    RequiredCall *call =
        require_call(inspection, first, NULL, MESSAGE(MSG_NEVER_RECURSES, first->name->text));
    FOR_EACH (Definition, node, nodes) {
        call->has_loop |= node->references.loops->len > 0;
        if (is_recursive(inspection, node)) {
            add_caller(call, node);
            call->places++;
        }
    }
    if (call->places == 0) {
        add_violation(inspection, first, name_token(first),
                      MESSAGE(MSG_NOT_RECURSIVE, first->name->text));
    }
}

static void check_recursion(const Inspection *inspection) {
    if (inspection->rule->names[0] == NULL) {
        check_recursion_in(inspection, NULL);
    }
    FOR_EACH_TEXT (name, inspection->rule->names) {
        check_recursion_in(inspection, (GStrv)TEXTS(name));
    }
}

/* ---- All the rules ---- */

static void check_rule(const Inspection *inspection, RuleKind kind) {
    switch (kind) {
    case RULE_FORBID:
        check_each(inspection, NULL, check_forbidden);
        break;
    case RULE_ALLOW_ONLY:
        check_each(inspection, NULL, check_allowed);
        break;
    case RULE_MUST_CALL:
        check_calls(inspection);
        break;
    case RULE_RECURSIVE:
        check_recursion(inspection);
        break;
    case RULE_NO_LOOPS:
        check_each(inspection, inspection->rule->names, check_loops);
        break;
    default:
        check_each(inspection, inspection->rule->names, check_global);
    }
}

/* These reach a function by a name that the text does not show. */
static void note_disguises(const Inspection *inspection, Record *record) {
    g_autoptr(GPtrArray) roots = answers_named(inspection, NULL);
    const char *id = inspection->question->id;
    if (roots->len == 0) {
        add_message(record->reviews, MSG_RULES_UNREAD, id);
        return;
    }
    const Definition *first = roots->pdata[0];
    FOR_EACH (const Token, token, first->source->tokens) {
        if (token_among(token, "asm __asm __asm__ dlsym weakref")) {
            add_message(record->reviews, MSG_RULES_UNSEEN, id, first->file, token->text);
        }
    }
}

static GPtrArray *names_of_others(const Exam *exam, const Question *question) {
    GPtrArray *names = LIST_OF(g_free);
    FOR_EACH (const Question, other, exam->questions) {
        FOR_EACH_TEXT (name, other->defines) {
            if (!list_contains(question->defines, name)) {
                names_add(names, name);
            }
        }
    }
    return names;
}

static bool is_to_check(const Exam *exam, const QuestionRecord *built) {
    return built->readiness == ANSWER_READY && has_rules(exam_question(exam, built->id)->rules);
}

bool has_rules_to_check(const Exam *exam, const Record *record) {
    FOR_EACH (const QuestionRecord, built, record->questions) {
        if (is_to_check(exam, built)) {
            return true;
        }
    }
    return false;
}

void check_rules(const Draft *draft, const GPtrArray *expanded, Record *record, GPtrArray *calls) {
    g_autoptr(CallGraph) graph = graph_of_copies(expanded, EDGES_THAT_RUN);
    FOR_EACH (QuestionRecord, built, record->questions) {
        if (!is_to_check(draft->exam, built)) {
            continue;
        }
        const Question *question = exam_question(draft->exam, built->id);
        g_autoptr(GPtrArray) others = names_of_others(draft->exam, question);
        Inspection inspection = {draft, graph, question, others, NULL, built->violations, calls};
        note_disguises(&inspection, record);
        for (RuleKind kind = 0; kind < RULE_KINDS; kind++) {
            inspection.rule = &question->rules[kind];
            if (inspection.rule->names != NULL) {
                check_rule(&inspection, kind);
            }
        }
    }
}
