#include "mend/build_status.h"

#include "base/encoding.h"
#include "base/list.h"
#include "base/text.h"

enum { MOST_WARNINGS = 200 };

static char *without_spaces(const char *text) {
    GString *kept = g_string_new(NULL);
    for (; text != NULL && *text != '\0'; text++) {
        if (!g_ascii_isspace(*text)) {
            g_string_append_c(kept, *text);
        }
    }
    return g_string_free(kept, FALSE);
}

static Readiness readiness_of_text(const Submission *submission, const Question *question) {
    const SourceFile *file = submission_file(submission, question->file);
    if (file == NULL) {
        return ANSWER_MISSING;
    }
    g_autofree char *path = exam_blank_path(submission->exam, question->file);
    g_autofree char *template = read_text(path, NULL);
    g_autofree char *blank = without_spaces(template);
    g_autofree char *written = without_spaces(file->text);
    return g_str_equal(blank, written) ? ANSWER_TODO : ANSWER_READY;
}

static bool is_placeholder(const Copy *copy, const Copy *template, const char *name) {
    const Item *item = source_definition(copy->source, name);
    const Item *blank = source_definition(template->source, name);
    if (item == NULL || blank == NULL) {
        return item == blank && g_str_equal(copy->source->text, template->source->text);
    }
    return items_equal(copy->source, item, template->source, blank);
}

static Readiness readiness_of_definition(const Draft *draft, const Question *question) {
    const Copy *copy = find_copy(draft->copies, question->file);
    const Copy *template = find_copy(draft->templates, question->file);
    if (copy == NULL || copy->is_fallback) {
        return ANSWER_MISSING;
    }
    FOR_EACH_TEXT (name, question->defines) {
        if (template == NULL || !is_placeholder(copy, template, name)) {
            return ANSWER_READY;
        }
    }
    return ANSWER_TODO;
}

static Readiness readiness_of_code(const Draft *draft, const Question *question) {
    g_autoptr(GPtrArray) answers = answers_of(draft, question);
    guint stubs = 0;
    guint absent = 0;
    FOR_EACH (const Answer, answer, answers) {
        stubs += answer->is_stub;
        absent += answer->home == NULL;
    }
    if (absent == answers->len && find_copy(draft->copies, question->file) == NULL) {
        return ANSWER_MISSING;
    }
    return stubs > 0 && stubs == answers->len ? ANSWER_TODO : ANSWER_READY;
}

void judge_text(Record *record, const Draft *draft, const Submission *submission) {
    FOR_EACH (const Question, question, draft->exam->questions) {
        if (question->kind == KIND_QUALITY || (draft->only != NULL && draft->only != question)) {
            continue;
        }
        const Readiness readiness =
            question->kind == KIND_TEXT         ? readiness_of_text(submission, question)
            : question->kind == KIND_DEFINITION ? readiness_of_definition(draft, question)
                                                : readiness_of_code(draft, question);
        QuestionRecord *built = record_add_question(record, question->id, readiness);
        if (readiness == ANSWER_MISSING) {
            Message *absence = MESSAGE(MSG_ANSWER_FILE_ABSENT, question->file);
            findings_take(built->findings, finding_new(FINDING_ERROR, NULL, 0, absence));
        }
    }
}

/* Code that is read again after a typo was mended may have holes, which bring their own warnings.
 */
static bool is_in_gutted_function(const Draft *draft, const Location *place) {
    const Copy *copy = place != NULL ? find_copy(draft->copies, place->file) : NULL;
    const Item *item = copy != NULL && draft->typos->len > 0 ? item_at(copy, place) : NULL;
    return item != NULL && (is_set_aside(item) || count_removals(draft, copy, item) > 0);
}

Repair *report_first_reading(const Draft *draft, const Unit *unit) {
    Repair *report = repair_new(draft, EDIT_REPAIR);
    report->shows_fault = !unit->object->is_compiled && first_error(unit->object) == NULL;
    int warnings = 0;
    FOR_EACH (const Diagnostic, diagnostic, unit->object->diagnostics) {
        const Location *place = student_place(draft, diagnostic);
        if (diagnostic->signature_of != NULL) {
            continue;
        }
        if (diagnostic->is_error) {
            report->shows_fault = true;
        } else if (diagnostic->kind == DIAGNOSTIC_SWITCH && place != NULL) {
            add_review(report, place->file,
                       MESSAGE(MSG_SWITCH_IGNORED, DIGITS(place->line), diagnostic->subject));
        } else if (!is_in_gutted_function(draft, place) && warnings++ < MOST_WARNINGS) {
            report_diagnostic(report, diagnostic);
        }
    }
    return report;
}

/* Text too broken to be read as a function is probably the answer, if it names it. */
static void explain_absence(Repair *report, const Answer *answer) {
    Loss *absence = add_loss(report, answer->file, NULL, answer->name);
    FOR_EACH (const Loss, loss, report->draft->losses) {
        if (loss->names->len == 0 && g_str_equal(loss->file, answer->file) &&
            list_contains(loss->mentions, answer->name)) {
            findings_extend(absence->findings, loss->findings);
        }
    }
    add_cause(report, absence, 0, MESSAGE(MSG_ANSWER_NOT_FOUND, answer->name, answer->file));
    add_review(report, answer->file, MESSAGE(MSG_ANSWER_UNDEFINED, answer->name));
    report->shows_fault |= g_str_equal(answer->name, "main");
}

Repair *judge_objects(QuestionRecord *built, const Draft *draft, const Question *question) {
    Repair *report = repair_new(draft, EDIT_REPAIR);
    g_autoptr(GPtrArray) answers = answers_of(draft, question);
    guint lost = 0;
    FOR_EACH (const Answer, answer, answers) {
        const bool is_explained = answer->home && is_lost(draft, answer->home->name, answer->name);
        lost += !is_usable(draft, answer);
        if (!is_usable(draft, answer) && !is_explained) {
            explain_absence(report, answer);
        }
    }
    if (lost > 0 && lost == answers->len) {
        built->readiness = ANSWER_BROKEN;
    }
    return report;
}

static int first_use(const Source *source, const char *name) {
    FOR_EACH (const Token, token, source->tokens) {
        if (token_is(token, name)) {
            return token->line;
        }
    }
    return 0;
}

static void report_undefined(Repair *report, const Copy *copy, const char *name) {
    const int line = first_use(copy->source, name);
    report->shows_fault = true;
    if (answer_for(report->draft, NULL, name) == NULL && first_try(report, "explain %s", name)) {
        add_cause(report, add_loss(report, copy->name, NULL, name), line,
                  MESSAGE(MSG_USED_BUT_UNDEFINED, name));
        note_repair(report, copy->name, line, MESSAGE(MSG_HELPER_UNDEFINED, name));
    }
}

Repair *report_library(const Draft *draft, const Library *library) {
    Repair *report = repair_new(draft, EDIT_REPAIR);
    FOR_EACH (const Unit, unit, library->units) {
        FOR_EACH (const char, name, unit->object->needed) {
            if (names_have(library->gaps, name) && !is_lost(draft, NULL, name)) {
                report_undefined(report, unit->copy, name);
            }
        }
        if (unit->object->talks_to_valgrind) {
            add_message(report->reviews, MSG_TALKS_TO_VALGRIND, unit->copy->name);
        }
        if (unit->object->defines_check) {
            add_message(report->reviews, MSG_DEFINES_CHECK, unit->copy->name);
        }
    }
    return report;
}

Repair *report_link_failure(Record *record, const Draft *draft, const Library *library) {
    Repair *report = repair_new(draft, EDIT_REPAIR);
    const Question *question = library->questions->pdata[0];
    QuestionRecord *built = record_question(record, question->id);
    Message *cause = library->complaint != NULL ? MESSAGE(MSG_QUOTED, library->complaint)
                                                : MESSAGE(MSG_LINKER_GAVE_UP);
    built->readiness = ANSWER_BROKEN;
    findings_take(built->findings, finding_new(FINDING_ERROR, question->file, 0, cause));
    note_repair(report, question->file, 0, MESSAGE(MSG_CANNOT_BE_LINKED));
    return report;
}

/* ---- What a question's code leads to, through helpers, macros and types ---- */

typedef struct {
    const Draft *draft;
    GHashTable *names;  /* All that were reached. */
    GHashTable *losses; /* Those that were met. */
    GPtrArray *findings;
} Trace;

static bool means_loss(const GraphWalk *walk, const Loss *loss, const char *file,
                       const char *name) {
    if (!names_have(loss->names, name) || g_strcmp0(loss->file, file) == 0) {
        return names_have(loss->names, name);
    }
    const Definition *definition = find_definition(walk->graph, file, name);
    return definition != NULL ? g_str_equal(definition->file, loss->file)
                              : !g_str_equal(name, "main");
}

/* What was set aside is followed as it was written. */
static bool meet_name(GraphWalk *walk, const char *file, const char *name) {
    const Trace *trace = walk->data;
    g_hash_table_add(trace->names, (char *)name);
    FOR_EACH (Loss, loss, trace->draft->losses) {
        if (means_loss(walk, loss, file, name) && g_hash_table_add(trace->losses, loss)) {
            findings_extend(trace->findings, loss->findings);
            FOR_EACH_TEXT (mention, loss->mentions) {
                walk_follow(walk, loss->file, mention);
            }
        }
    }
    return true;
}

static void follow(const Trace *trace, const Question *question) {
    g_autoptr(CallGraph) graph = graph_of_draft(trace->draft);
    g_auto(GraphWalk) walk = walk_new(graph, meet_name, trace);
    if (question->kind == KIND_PROGRAM) {
        walk_follow(&walk, file_of_answer(trace->draft, question, "main"), "main");
    }
    FOR_EACH_TEXT (name, question->defines) {
        walk_follow(&walk, file_of_answer(trace->draft, question, name), name);
    }
    walk_finish(&walk);
}

static bool is_lacking(const Draft *draft, const Question *owner, const char *name,
                       const GPtrArray *wrong) {
    if (owner->kind == KIND_DEFINITION) {
        return g_ptr_array_find((GPtrArray *)wrong, owner, NULL);
    }
    const Answer *answer = answer_for(draft, NULL, name);
    return answer != NULL && (answer->is_stub || !is_usable(draft, answer));
}

void trace_question(QuestionRecord *built, const Draft *draft, const Question *question,
                    const GPtrArray *wrong) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) losses = g_hash_table_new(NULL, NULL);
    follow(&(Trace){draft, names, losses, built->findings}, question);
    FOR_EACH_TEXT (name, TEXTS("printf", "puts", "putchar", "fprintf", "fputs", "fputc", "putc")) {
        built->prints |= g_hash_table_contains(names, name);
    }
    FOR_EACH_TEXT (name, question->uses) {
        if (g_hash_table_contains(names, name)) {
            names_add(built->reaches, name);
        }
    }
    FOR_EACH (const Question, owner, draft->exam->questions) {
        FOR_EACH_TEXT (name, owner->defines) {
            if (g_hash_table_contains(names, name)) {
                add_owners(built->callees, draft->exam, question, name);
                add_owners(built->involved, draft->exam, question, name);
            }
            if (g_hash_table_contains(names, name) && !list_contains(question->defines, name) &&
                exam_question_defining(draft->exam, name) == owner &&
                (owner->line < question->line || list_contains(question->uses, name)) &&
                is_lacking(draft, owner, name, wrong)) {
                names_add(built->prerequisites, owner->id);
            }
        }
    }
}
