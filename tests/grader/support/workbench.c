#include "support/workbench.h"

#include "exam/catalog.h"
#include "run/compiled_exam.h"

Workbench *bench_new(const char *exam, const char *folder) {
    Workbench *bench = g_new0(Workbench, 1);
    g_autofree char *root = g_get_current_dir();
    bench->scratch = new_scratch();
    bench->exam = exam_load(root, exam, NULL);
    cr_assert_not_null(bench->exam);
    bench->submission = submission_of_exam(bench->exam, folder);
    bench_set_typo_penalty(bench, PENALTY_OFF);
    return bench;
}

void bench_set_typo_penalty(Workbench *bench, double penalty) {
    FOR_EACH (Question, question, bench->exam->questions) {
        question->penalties.typo = penalty;
    }
}

void bench_free(Workbench *bench) {
    g_clear_pointer(&bench->edits, g_ptr_array_unref);
    g_clear_pointer(&bench->record, record_free);
    submission_free(bench->submission);
    exam_free(bench->exam);
    scratch_free(bench->scratch);
    g_free(bench);
}

void bench_edit(Workbench *bench, const char *file, const char *old, const char *replacement) {
    const char *text = submission_file(bench->submission, file)->text;
    const char *place = strstr(text, old);
    cr_assert_not_null(place, "no '%s' in %s", old, file);
    g_autofree char *edited =
        g_strdup_printf("%.*s%s%s", (int)(place - text), text, replacement, place + strlen(old));
    submission_put(bench->submission, file, file, edited);
}

void bench_append(Workbench *bench, const char *file, const char *text) {
    const SourceFile *old = submission_file(bench->submission, file);
    g_autofree char *longer = g_strconcat(old != NULL ? old->text : "", text, NULL);
    submission_put(bench->submission, file, file, longer);
}

void bench_remove(Workbench *bench, const char *file) {
    const SourceFile *old = submission_file(bench->submission, file);
    cr_assert(g_ptr_array_remove(bench->submission->files, (void *)old));
}

void bench_build(Workbench *bench, const char *only) {
    g_autoptr(GError) error = NULL;
    g_autofree char *box = join_path(bench->scratch->path, "box");
    g_autoptr(Sandbox) sandbox = sandbox_new(true, (const char *const[]){NULL}, &error);
    remove_tree(box);
    cr_assert(sandbox != NULL && sandbox_make_box(box, &error), "%s", error->message);
    g_clear_pointer(&bench->record, record_free);
    const Question *question = only != NULL ? exam_question(bench->exam, only) : NULL;
    g_autoptr(Draft) draft = NULL;
    bench->record = build_record(bench->submission, question, NULL,
                                 &(Compiler){sandbox, .box = box}, &draft, &error);
    cr_assert_not_null(bench->record, "%s", error->message);
    g_clear_pointer(&bench->edits, g_ptr_array_unref);
    bench->edits = g_ptr_array_ref(draft->edits);
}

static const char *const states[] = {[ANSWER_MISSING] = "missing",
                                     [ANSWER_TODO] = "todo",
                                     [ANSWER_BROKEN] = "broken",
                                     [ANSWER_READY] = "ready"};

static char *spell_findings(const GPtrArray *findings) {
    GString *text = g_string_new("[");
    FOR_EACH (const Finding, finding, findings) {
        g_string_append_printf(text, "{\"file\":\"%s\",\"line\":%d,\"message\":\"%s\"}",
                               finding->file != NULL ? finding->file : "", finding->line,
                               finding->what->text);
    }
    return g_string_free(g_string_append_c(text, ']'), FALSE);
}

static char *spell(const Workbench *bench, const char *id, const char *key) {
    if (id == NULL) {
        return g_str_equal(key, "reviews") ? messages_text(bench->record->reviews, " ")
                                           : spell_findings(bench->record->findings);
    }
    const QuestionRecord *built = record_question(bench->record, id);
    if (g_str_equal(key, "state")) {
        return g_strdup(states[built->readiness]);
    }
    if (g_str_equal(key, "probe")) {
        return g_strdup_printf("\"%s\"",
                               built->probe_complaint ? built->probe_complaint->text : "");
    }
    if (g_str_equal(key, "findings")) {
        return spell_findings(built->findings);
    }
    g_autofree char *names =
        names_joined(g_str_equal(key, "reaches") ? built->reaches : built->prerequisites, "\",\"");
    return g_strdup_printf("[\"%s\"]", names);
}

void expect_faults(const Workbench *bench, const char *expected) {
    g_autoptr(GString) faults = g_string_new(NULL);
    FOR_EACH (const QuestionRecord, built, bench->record->questions) {
        if (built->readiness != ANSWER_READY) {
            g_string_append_printf(faults, "%s:%s ", built->id, states[built->readiness]);
        } else if (built->probe_complaint != NULL) {
            g_string_append_printf(faults, "%s:wrong ", built->id);
        }
    }
    g_autofree char *findings = spell(bench, NULL, "findings");
    cr_expect_str_eq(g_strchomp(faults->str), expected, "'%s', not '%s': %s", faults->str, expected,
                     findings);
}

void expect_standing(const Workbench *bench, bool whole, bool reviewed) {
    g_autofree char *findings = spell(bench, NULL, "findings");
    g_autofree char *reviews = spell(bench, NULL, "reviews");
    cr_expect_eq(bench->record->whole, whole, "whole is not %d: %s", whole, findings);
    cr_expect_eq(*reviews != '\0', reviewed, "reviews: '%s'", reviews);
}

void expect_in(const Workbench *bench, const char *id, const char *key, const char *part) {
    g_autofree char *text = spell(bench, id, key);
    cr_expect(strstr(text, part) != NULL, "no '%s' in %s", part, text);
}

static const char driver[] =
    "#include <stdio.h>\n#include <stdlib.h>\n"
    "#if __has_include(\"nim.h\")\n#include \"nim.c\"\n#else\n#include \"machine.h\"\n#endif\n"
    "void fixture_missing(const char *name) { printf(\"missing %%s\", name); exit(0); }\n"
    "void __ubsan_handle_out_of_bounds(void) { printf(\"out of bounds\"); exit(0); }\n"
    "void channel_flush(void) {}\n"
    "void __asan_register_globals(void) {}\nvoid __asan_unregister_globals(void) {}\n"
    "#include \"host/stack.h\"\n"
    "int main(void) { stack_map_open(); %s }\n";

void expect_output(const Workbench *bench, const char *id, bool with_stand_ins,
                   const char *statements, const char *expected) {
    const Exam *exam = bench->exam;
    g_autofree char *text = g_strdup_printf(driver, statements);
    g_autofree char *stand_in = g_strdup_printf("\"$T/%s.so\"", exam_question(exam, id)->suite);
    put_file(bench->scratch->path, "driver.c", text);
    cr_assert(!with_stand_ins || build_stand_ins(exam, bench->scratch->path, NULL));
    g_auto(Run) run =
        shell(bench->scratch,
              "gcc -w -idirafter /usr/include -fPIC -rdynamic -Igrader/src -Ireference/%s "
              "-Istudent_template/%s/given "
              "\"$T/driver.c\" "
              "grader/src/host/stack.c -o \"$T/driver\" "
              "-Wl,--no-as-needed,--allow-shlib-undefined %s \"$T/box/%s\" && \"$T/driver\"",
              exam->name, exam->name, with_stand_ins ? stand_in : "",
              record_question(bench->record, id)->library);
    cr_expect_str_eq(run.output, expected, "%s printed '%s', not '%s'", statements, run.output,
                     expected);
}
