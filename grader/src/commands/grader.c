#include "commands/grader.h"

#include "base/error.h"
#include "base/files.h"
#include "base/home.h"
#include "base/list.h"
#include "base/scratch.h"
#include "base/text.h"
#include "commands/audit.h"
#include "commands/building.h"
#include "commands/building/surveying.h"
#include "commands/diagnosing.h"
#include "commands/searching.h"
#include "compile/expanding.h"
#include "style/obedience.h"
#include "style/style.h"
#include "trial/fingerprint.h"
#include "trial/hosts.h"
#include "trial/judging.h"
#include "trial/plain/lineup.h"

#include <sys/stat.h>

struct Grader {
    Scratch *scratch;
    Sandbox *sandbox;
    GPtrArray *kits;
    char *valgrind;
    bool reveal_answers;
    bool skip_slips;
    const GPtrArray *wanted;
    Preview preview;
    GPtrArray *warnings;
};

static GStrv list_secrets(const GPtrArray *exams, const char *const *others) {
    g_autoptr(GStrvBuilder) secrets = g_strv_builder_new();
    g_autofree char *home = home_path(".");
    add_words(secrets, home);
    FOR_EACH (const Exam, exam, exams) {
        if (!g_str_equal(exam->root, home)) {
            add_words(secrets, exam->root);
        }
    }
    if (others != NULL) {
        g_strv_builder_addv(secrets, (const char **)others);
    }
    return g_strv_builder_end(secrets);
}

static bool start_sandbox(Grader *grader, const GPtrArray *exams, GraderOptions options,
                          GError **error) {
    g_auto(GStrv) secrets = list_secrets(exams, options.secrets);
    g_autoptr(GError) cause = NULL;
    grader->sandbox =
        sandbox_new(options.sandbox != SANDBOX_OFF, (const char *const *)secrets, &cause);
    if (grader->sandbox == NULL && options.sandbox == SANDBOX_REQUIRED) {
        return set_error(error, "%s\nOr add --no-sandbox, if you trust this code with your files.",
                         cause->message);
    }
    if (grader->sandbox == NULL) {
        add_remark(grader->warnings, CAUSE_SANDBOX_UNAVAILABLE);
        grader->sandbox = sandbox_new(false, NULL, NULL);
    } else if (options.sandbox == SANDBOX_OFF) {
        add_remark(grader->warnings, CAUSE_SANDBOX_OFF);
    }
    return true;
}

static Record *mark_reference(const Submission *reference, const void *grader) {
    Grader quick = *(const Grader *)grader;
    quick.valgrind = NULL;
    quick.skip_slips = true;
    quick.wanted = NULL;
    return mark_submission(&quick, reference, NULL, NULL);
}

Grader *grader_new(const GPtrArray *exams, GraderOptions options, GError **error) {
    g_autoptr(Grader) grader = g_new(Grader, 1);
    *grader = (Grader){.scratch = scratch_new(error),
                       .kits = g_ptr_array_new_with_free_func((GDestroyNotify)kit_free),
                       .valgrind = options.skip_memory ? NULL : g_find_program_in_path("valgrind"),
                       .reveal_answers = options.reveal_answers,
                       .skip_slips = options.skip_slips,
                       .wanted = options.wanted,
                       .preview = options.preview,
                       .warnings = remarks_new()};
    if (grader->scratch == NULL || !start_sandbox(grader, exams, options, error) ||
        !hosts_try_valgrind(grader->sandbox, grader->valgrind, error)) {
        return NULL;
    }
    if (grader->valgrind == NULL && !options.skip_memory) {
        add_remark(grader->warnings, CAUSE_NO_VALGRIND);
    }
    FOR_EACH (const Exam, exam, exams) {
        if (exam_points(exam) < exam->out_of) {
            add_remark(grader->warnings, CAUSE_SHORT_SCALE, exam->name,
                       format_points(exam_points(exam)).text, format_points(exam->out_of).text);
        }
        Kit *kit = kit_prepare(exam, build_stand_ins, grader->scratch->path, error);
        if (kit == NULL) {
            return NULL;
        }
        g_ptr_array_add(grader->kits, kit);
        if (!survey_reference(kit, grader->sandbox, grader->scratch->path, grader->warnings,
                              error)) {
            return NULL;
        }
        if (!audit_kit(kit, mark_reference, grader, grader->warnings, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&grader);
}

void grader_free(Grader *grader) {
    g_clear_pointer(&grader->scratch, scratch_free);
    g_clear_pointer(&grader->sandbox, sandbox_free);
    g_ptr_array_unref(grader->kits);
    g_free(grader->valgrind);
    g_ptr_array_unref(grader->warnings);
    g_free(grader);
}

const GPtrArray *grader_warnings(const Grader *grader) {
    return grader->warnings;
}

const char *grader_sandbox(const Grader *grader) {
    return sandbox_name(grader->sandbox);
}

static const Kit *kit_of(const Grader *grader, const Exam *exam) {
    FOR_EACH (const Kit, kit, grader->kits) {
        if (kit->exam == exam) {
            return kit;
        }
    }
    g_assert_not_reached();
}

char *grader_key(const Grader *grader, const Submission *submission) {
    g_autofree char *context = g_strdup_printf(
        "%s %d %d %d", kit_of(grader, submission->exam)->fingerprint,
        sandbox_is_enabled(grader->sandbox), grader->reveal_answers, grader->skip_slips);
    return submission_fingerprint(submission, context);
}

static bool has_code_to_run(const Record *record) {
    FOR_EACH (const QuestionRecord, question, record->questions) {
        if (question->readiness == ANSWER_READY && question->library != NULL) {
            return true;
        }
    }
    return false;
}

static void drop_unwanted(const Grader *grader, const Exam *exam, Record *record) {
    for (guint i = record->questions->len; grader->wanted != NULL && i-- > 0;) {
        const QuestionRecord *built = record->questions->pdata[i];
        if (!g_ptr_array_find((GPtrArray *)grader->wanted, exam_question(exam, built->id), NULL)) {
            g_ptr_array_remove_index(record->questions, i);
        }
    }
}

static bool search(const Grader *grader, const Judging *judging, const Compiler *compiler,
                   const Draft *draft, Record *record, GError **error) {
    if (grader->preview.show != NULL && may_have_slips(draft->exam, record)) {
        grader->preview.show(record, grader->preview.data);
    }
    return search_for_slips(judging, compiler, draft, record, error);
}

static bool judge(const Judging *judging, const Compiler *compiler, const Draft *draft,
                  Record *record, GError **error) {
    if (!judge_questions(judging, record, error)) {
        return false;
    }
    diagnose_questions(judging, compiler, draft, record);
    return true;
}

static bool run_questions(const Grader *grader, const Judging *judging, const char *box,
                          const Draft *draft, Record *record, GError **error) {
    drop_unwanted(grader, draft->exam, record);
    const Compiler compiler = {grader->sandbox, box};
    if (!install_plain_suites(judging->kit, draft, grader->sandbox, box, record, error)) {
        return false;
    }
    if (!has_code_to_run(record)) {
        return judge(judging, &compiler, draft, record, error);
    }
    g_autofree char *given = join_path(judging->kit->folder, "given.so");
    g_autoptr(Hosts) hosts = hosts_start(
        (HostSetup){grader->sandbox, judging->folder, box, given, grader->valgrind}, error);
    g_autoptr(GError) cause = NULL;
    if (hosts == NULL ||
        (judge(judging, &compiler, draft, record, &cause) &&
         (grader->skip_slips || search(grader, judging, &compiler, draft, record, &cause)))) {
        return hosts != NULL;
    }
    g_autofree char *log = hosts_log(hosts);
    return set_error(error, "%s%s%s", cause->message, *log != '\0' ? ": " : "", log);
}

static bool note_breaches(const Compiler *compiler, const Draft *draft, Record *record,
                          GError **error) {
    if (!has_rules_to_check(draft->exam, record)) {
        return true;
    }
    g_autoptr(GPtrArray) expanded = expand_units(compiler, draft, error);
    if (expanded != NULL) {
        check_rules(draft, expanded, record);
    }
    return expanded != NULL;
}

static Record *mark_in(const Grader *grader, const Submission *submission, const Question *only,
                       const char *folder, GError **error) {
    g_autofree char *box = join_path(folder, "box");
    g_autofree char *desk = join_path(folder, "judge");
    if (mkdir(desk, 0700) != 0) {
        set_system_error(error, "cannot create %s", desk);
        return NULL;
    }
    g_autoptr(Draft) draft = NULL;
    g_autoptr(Record) record =
        sandbox_make_box(box, error)
            ? build_record(submission, only, grader->sandbox, box, &draft, error)
            : NULL;
    const Judging judging = {kit_of(grader, submission->exam), submission, desk,
                             grader->valgrind != NULL, grader->reveal_answers};
    if (record == NULL || !note_breaches(&(Compiler){grader->sandbox, box}, draft, record, error) ||
        !run_questions(grader, &judging, box, draft, record, error)) {
        return NULL;
    }
    if (only == NULL) {
        check_style(submission, record);
    }
    record->memory_checked = judging.check_memory;
    record->sandboxed = sandbox_is_enabled(grader->sandbox);
    return g_steal_pointer(&record);
}

Record *mark_submission(const Grader *grader, const Submission *submission, const Question *only,
                        GError **error) {
    g_autofree char *folder = join_path(grader->scratch->path, "XXXXXX");
    if (g_mkdtemp(folder) == NULL || chmod(folder, 0711) != 0) {
        set_system_error(error, "cannot create a folder in %s", grader->scratch->path);
        return NULL;
    }
    const bool needs_all = only != NULL && only->kind == KIND_QUALITY;
    Record *record = mark_in(grader, submission, needs_all ? NULL : only, folder, error);
    remove_tree(folder);
    return record;
}
