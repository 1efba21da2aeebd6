/* Any text, as a student's code and as what a runtime check in it reported. */
#include "base/list.h"
#include "diagnosis/functions.h"
#include "diagnosis/runtime_checks.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void testify(const char *text, const GPtrArray *functions, const GPtrArray *sites) {
    g_autoptr(Record) record = record_new();
    TestRun *run = question_add_run(record_add_question(record, "q1", ANSWER_READY));
    Outcome *outcome = list_add(run->outcomes, outcome_new());
    outcome->name = g_strdup("test");
    outcome->message = MESSAGE(MSG_MISBEHAVED, text);
    list_add(outcome->findings, finding_new(FINDING_MEMORY, "a.c", 1, MESSAGE(MSG_LEAVES_LOCAL)));
    list_add(outcome->findings, finding_new(FINDING_TIMEOUT, "a.c", 1, MESSAGE(MSG_STILL_RUNNING)));
    g_auto(Inquest) inquest = inquest_open(run);
    inquest_hear(&inquest, run->outcomes, sites);
    settle_places(run, functions, "a.c");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_utf8_make_valid(size > 0 ? (const char *)data : "", (gssize)size);
    g_autoptr(GPtrArray) copies = LIST_OF(copy_free);
    g_autoptr(GPtrArray) functions = LIST_OF(function_free);
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    const Copy *copy = list_add(copies, copy_new("a.c", text));
    FOR_EACH (const Item, item, copy->source->items) {
        Tree *tree = is_short_function(item) ? tree_parse(copy->source, item) : NULL;
        if (tree != NULL) {
            LIST_ADD(functions, ParsedFunction, copy->name, tree, false);
        }
    }
    const Evidence evidence = {copies, none, none};
    g_autoptr(GPtrArray) findings = find_classics(&evidence, functions);
    find_faulty_defines(&evidence, functions, (char *[]){NULL}, findings);
    g_autoptr(GPtrArray) sites = LIST_OF(g_free);
    g_ptr_array_unref(
        place_runtime_checks(&(Draft){.copies = copies, .given = none}, functions, NULL, sites));
    testify(text, functions, sites);
    return 0;
}
