#include "commands/marker.h"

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

struct Marker {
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

static bool start_sandbox(Marker *marker, const GPtrArray *exams, MarkerOptions options,
                          GError **error) {
    g_auto(GStrv) secrets = list_secrets(exams, options.secrets);
    g_autoptr(GError) cause = NULL;
    marker->sandbox =
        sandbox_new(options.sandbox != SANDBOX_OFF, (const char *const *)secrets, &cause);
    if (marker->sandbox == NULL && options.sandbox == SANDBOX_REQUIRED) {
        return set_error(error, "%s\nOr add --no-sandbox, if you trust this code with your files.",
                         cause->message);
    }
    if (marker->sandbox == NULL) {
        add_remark(marker->warnings, CAUSE_SANDBOX_UNAVAILABLE);
        marker->sandbox = sandbox_new(false, NULL, NULL);
    } else if (options.sandbox == SANDBOX_OFF) {
        add_remark(marker->warnings, CAUSE_SANDBOX_OFF);
    }
    return true;
}

static Record *mark_reference(const Submission *reference, const void *marker) {
    Marker quick = *(const Marker *)marker;
    quick.valgrind = NULL;
    quick.skip_slips = true;
    quick.wanted = NULL;
    return mark_submission(&quick, reference, NULL, NULL);
}

Marker *marker_new(const GPtrArray *exams, MarkerOptions options, GError **error) {
    g_autoptr(Marker) marker = g_new(Marker, 1);
    *marker = (Marker){.scratch = scratch_new(error),
                       .kits = g_ptr_array_new_with_free_func((GDestroyNotify)kit_free),
                       .valgrind = options.skip_memory ? NULL : g_find_program_in_path("valgrind"),
                       .reveal_answers = options.reveal_answers,
                       .skip_slips = options.skip_slips,
                       .wanted = options.wanted,
                       .preview = options.preview,
                       .warnings = remarks_new()};
    if (marker->scratch == NULL || !start_sandbox(marker, exams, options, error) ||
        !hosts_try_valgrind(marker->sandbox, marker->valgrind, error)) {
        return NULL;
    }
    if (marker->valgrind == NULL && !options.skip_memory) {
        add_remark(marker->warnings, CAUSE_NO_VALGRIND);
    }
    FOR_EACH (const Exam, exam, exams) {
        if (exam_points(exam) < exam->out_of) {
            add_remark(marker->warnings, CAUSE_SHORT_SCALE, exam->name,
                       format_points(exam_points(exam)).text, format_points(exam->out_of).text);
        }
        Kit *kit = kit_prepare(exam, build_stand_ins, marker->scratch->path, error);
        if (kit == NULL) {
            return NULL;
        }
        g_ptr_array_add(marker->kits, kit);
        if (!survey_reference(kit, marker->sandbox, marker->scratch->path, marker->warnings,
                              error)) {
            return NULL;
        }
        if (!audit_kit(kit, mark_reference, marker, marker->warnings, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&marker);
}

void marker_free(Marker *marker) {
    g_clear_pointer(&marker->scratch, scratch_free);
    g_clear_pointer(&marker->sandbox, sandbox_free);
    g_ptr_array_unref(marker->kits);
    g_free(marker->valgrind);
    g_ptr_array_unref(marker->warnings);
    g_free(marker);
}

const GPtrArray *marker_warnings(const Marker *marker) {
    return marker->warnings;
}

const char *marker_sandbox(const Marker *marker) {
    return sandbox_name(marker->sandbox);
}

static const Kit *kit_of(const Marker *marker, const Exam *exam) {
    FOR_EACH (const Kit, kit, marker->kits) {
        if (kit->exam == exam) {
            return kit;
        }
    }
    g_assert_not_reached();
}

char *marker_key(const Marker *marker, const Submission *submission) {
    g_autofree char *context = g_strdup_printf(
        "%s %d %d %d", kit_of(marker, submission->exam)->fingerprint,
        sandbox_is_enabled(marker->sandbox), marker->reveal_answers, marker->skip_slips);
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

static void drop_unwanted(const Marker *marker, const Exam *exam, Record *record) {
    for (guint i = record->questions->len; marker->wanted != NULL && i-- > 0;) {
        const QuestionRecord *built = record->questions->pdata[i];
        if (!g_ptr_array_find((GPtrArray *)marker->wanted, exam_question(exam, built->id), NULL)) {
            g_ptr_array_remove_index(record->questions, i);
        }
    }
}

static bool search(const Marker *marker, const Judging *judging, const Compiler *compiler,
                   const Draft *draft, Record *record, GError **error) {
    if (marker->preview.show != NULL && may_have_slips(draft->exam, record)) {
        marker->preview.show(record, marker->preview.data);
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

static bool run_questions(const Marker *marker, const Judging *judging, const char *box,
                          const Draft *draft, Record *record, GError **error) {
    drop_unwanted(marker, draft->exam, record);
    const Compiler compiler = {marker->sandbox, box};
    if (!install_plain_suites(judging->kit, draft, marker->sandbox, box, record, error)) {
        return false;
    }
    if (!has_code_to_run(record)) {
        return judge(judging, &compiler, draft, record, error);
    }
    g_autofree char *given = join_path(judging->kit->folder, "given.so");
    g_autoptr(Hosts) hosts = hosts_start(
        (HostSetup){marker->sandbox, judging->folder, box, given, marker->valgrind}, error);
    g_autoptr(GError) cause = NULL;
    if (hosts == NULL ||
        (judge(judging, &compiler, draft, record, &cause) &&
         (marker->skip_slips || search(marker, judging, &compiler, draft, record, &cause)))) {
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

static Record *mark_in(const Marker *marker, const Submission *submission, const Question *only,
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
            ? build_record(submission, only, marker->sandbox, box, &draft, error)
            : NULL;
    const Judging judging = {kit_of(marker, submission->exam), submission, desk,
                             marker->valgrind != NULL, marker->reveal_answers};
    if (record == NULL || !note_breaches(&(Compiler){marker->sandbox, box}, draft, record, error) ||
        !run_questions(marker, &judging, box, draft, record, error)) {
        return NULL;
    }
    if (only == NULL) {
        check_style(submission, record);
    }
    record->memory_checked = judging.check_memory;
    record->sandboxed = sandbox_is_enabled(marker->sandbox);
    return g_steal_pointer(&record);
}

Record *mark_submission(const Marker *marker, const Submission *submission, const Question *only,
                        GError **error) {
    g_autofree char *folder = join_path(marker->scratch->path, "XXXXXX");
    if (g_mkdtemp(folder) == NULL || chmod(folder, 0711) != 0) {
        set_system_error(error, "cannot create a folder in %s", marker->scratch->path);
        return NULL;
    }
    const bool needs_all = only != NULL && only->kind == KIND_QUALITY;
    Record *record = mark_in(marker, submission, needs_all ? NULL : only, folder, error);
    remove_tree(folder);
    return record;
}
