#include "run/compiled_exam.h"

#include "base/encoding.h"
#include "base/files.h"
#include "base/list.h"
#include "model/proposal.h"
#include "run/plain/plain.h"

#include <gnu/libc-version.h>
#include <sys/stat.h>

enum { DIGITS = 32 };

static void add_text(GChecksum *sum, const char *text) {
    g_checksum_update(sum, (const guchar *)(text != NULL ? text : ""),
                      text != NULL ? strlen(text) + 1 : 1);
}

static void add_list(GChecksum *sum, char *const *list) {
    FOR_EACH_TEXT (item, list) {
        add_text(sum, item);
    }
    add_text(sum, NULL);
}

/* Takes ownership of the path. */
static void add_tree(GChecksum *sum, char *path) {
    checksum_tree(sum, path);
    add_text(sum, NULL);
    g_free(path);
}

/* A package upgrade changes a program's size or date, which is far quicker to see than its version.
 */
static void add_toolchain(GChecksum *sum) {
    const char *const tools[] = {"gcc", "as", "ld", "valgrind", NULL};
    FOR_EACH_TEXT (tool, tools) {
        g_autofree char *path = g_find_program_in_path(tool);
        struct stat status = {0};
        if (path != NULL) {
            stat(path, &status);
        }
        g_checksum_update(sum, (const guchar *)&status.st_size, sizeof status.st_size);
        g_checksum_update(sum, (const guchar *)&status.st_mtime, sizeof status.st_mtime);
    }
    add_text(sum, gnu_get_libc_version());
}

static void add_rules(GChecksum *sum, const Rule *rules) {
    for (RuleKind kind = 0; kind < RULE_KINDS; kind++) {
        if (rules[kind].names != NULL) {
            add_text(sum, RULE_SETTINGS[kind]);
            add_list(sum, rules[kind].names);
        }
    }
}

/* Which plain tests run, and under what names, depends on which ones the rubric lists. */
static void add_plain_settings(GChecksum *sum, const Exam *exam, const Question *question) {
    g_autoptr(GTree) tests = tree_by_name(NULL);
    FOR_EACH (const Group, group, question->groups) {
        FOR_EACH_TEXT (test, group->tests) {
            g_tree_insert(tests, g_strdup(test), NULL);
        }
    }
    for (GTreeNode *node = g_tree_node_first(tests); exam->may_be_plain && node != NULL;
         node = g_tree_node_next(node)) {
        add_text(sum, g_tree_node_key(node));
    }
    add_list(sum, question->suites);
    add_text(sum, question->failing_malloc ? "failing_malloc" : NULL);
}

static void add_structure(GChecksum *sum, const Exam *exam) {
    g_autofree char *limits =
        g_strdup_printf("%g %g %d %d %d", exam->cpu_seconds, exam->wall_seconds,
                        exam->has_processes, exam->any_file_name, exam->may_be_plain);
    add_text(sum, limits);
    add_list(sum, exam->flags);
    add_list(sum, exam->files);
    FOR_EACH (const Program, program, exam->programs) {
        add_text(sum, program->name);
        add_list(sum, program->sources);
    }
    FOR_EACH (const Question, question, exam->questions) {
        g_autofree char *kind = g_strdup_printf(
            "%d %d %g %d %d %d %g", question->kind, question->compare, question->tolerance,
            question_mends_typos(question), question_mends_slips(question),
            question_forgives_wording(question), question->further_inputs);
        add_text(sum, question->id);
        add_text(sum, kind);
        add_text(sum, question->file);
        add_list(sum, question->defines);
        add_list(sum, question->uses);
        add_rules(sum, question->rules);
    }
}

/* A digest of a file or folder of the tests. Cases that are only proposed, or were refused, change
 * no record. */
static char *digest_of_tests(const char *folder, const char *name) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    g_autofree char *path = join_path(folder, name);
    g_auto(GStrv) parts = list_folder(path);
    add_text(sum, name);
    FOR_EACH_TEXT (part, parts) {
        if (!g_str_equal(part, PROPOSED_FOLDER) && !g_str_equal(part, REFUSED_FOLDER)) {
            add_text(sum, part);
            add_tree(sum, join_path(path, part));
        }
    }
    if (parts[0] == NULL) {
        add_tree(sum, g_steal_pointer(&path));
    }
    return g_strdup(g_checksum_get_string(sum));
}

static GChecksum *sum_without_tests(const Exam *exam) {
    GChecksum *sum = g_checksum_new(G_CHECKSUM_MD5);
    add_tree(sum, home_path("build/examiner"));
    add_tree(sum, home_path("build/host"));
    add_tree(sum, home_path("build/libjudge.a"));
    add_tree(sum, home_path("grader/src/host/criterion/values.h"));
    add_toolchain(sum);
    add_structure(sum, exam);
    add_tree(sum, exam_blank_path(exam, "given"));
    FOR_EACH_TEXT (name, exam->files) {
        add_tree(sum, exam_path(exam, "reference", name));
        add_tree(sum, exam_blank_path(exam, name));
    }
    return sum;
}

char *exam_fingerprint(const Exam *exam) {
    g_autoptr(GChecksum) sum = sum_without_tests(exam);
    g_autofree char *folder = exam_path(exam, "tests", NULL);
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH (const Question, question, exam->questions) {
        add_plain_settings(sum, exam, question);
    }
    FOR_EACH_TEXT (name, names) {
        g_autofree char *digest = digest_of_tests(folder, name);
        add_text(sum, digest);
    }
    return g_strdup(g_checksum_get_string(sum));
}

/* ---- One question's ---- */

/* Whether a file gives others nothing, so that only its own tests depend on it. */
static bool is_private(const TestFiles *files, const Copy *copy) {
    bool is = !is_header(copy) && !tests_include(files, copy->name) &&
              strstr(copy->source->text, "__attribute") == NULL;
    FOR_EACH (const Item, item, copy->source->items) {
        const bool is_test =
            g_regex_match_simple("^(Parameterized)?Test(Suite|Parameters)?$",
                                 source_token(copy->source, item->first)->text, G_REGEX_RAW, 0);
        is &= item->kind != ITEM_JUNK;
        FOR_EACH (const Name, name, item->names) {
            is &= is_test || item->is_static || !name->is_defined || name->kind > NAME_VARIABLE;
        }
    }
    return is;
}

/* As the first argument of TestSuite, say. */
static bool names_suite(const Copy *copy, const char *suite) {
    g_autofree char *pattern = g_strdup_printf("\\(\\s*\\Q%s\\E\\b", suite);
    return g_regex_match_simple(pattern, copy->source->text, G_REGEX_RAW, 0);
}

/* `list` is the text of TEST_LIST, and `plain` has the question's PlainTests. */
static bool has_part_in(const Copy *copy, const Question *question, const char *list,
                        const GPtrArray *plain) {
    g_autofree char *listed =
        g_strdup_printf("^\\Q%s\\E\t.*[\t/]\\Q%s\\E:", question->suite, copy->name);
    bool has = names_suite(copy, question->suite) ||
               g_regex_match_simple(listed, list, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
    FOR_EACH (const PlainTest, test, plain) {
        has = has || g_str_equal(test->file, copy->name) || names_suite(copy, test->suite);
    }
    return has;
}

static bool holds_cases_of_another(const Exam *exam, const Question *question, const char *name) {
    FOR_EACH (const Question, other, exam->questions) {
        if (other != question && other->kind == KIND_PROGRAM && g_str_equal(other->suite, name)) {
            return true;
        }
    }
    return false;
}

void take_question_fingerprints(CompiledExam *compiled) {
    const Exam *exam = compiled->exam;
    g_autoptr(GChecksum) common = sum_without_tests(exam);
    g_autoptr(TestFiles) files = test_files_read(exam);
    g_autofree char *list_path = join_path(compiled->folder, TEST_LIST);
    g_autofree char *list = read_text(list_path, NULL);
    g_autofree char *folder = exam_path(exam, "tests", NULL);
    g_auto(GStrv) names = list_folder(folder);
    g_autoptr(GPtrArray) digests = LIST_OF(g_free);
    g_autoptr(GPtrArray) private_files = g_ptr_array_new();
    FOR_EACH_TEXT (name, names) {
        Copy *copy = find_copy(files->all, name);
        g_ptr_array_add(digests, digest_of_tests(folder, name));
        if (copy != NULL && list != NULL && is_private(files, copy)) {
            g_ptr_array_add(private_files, copy);
        }
    }
    compiled->question_fingerprints = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    FOR_EACH (const Question, question, exam->questions) {
        g_autoptr(GChecksum) sum = g_checksum_copy(common);
        g_autoptr(GPtrArray) plain = plain_tests_of(compiled->plain_tests, question);
        add_plain_settings(sum, exam, question);
        FOR_EACH (const PlainTest, test, plain) {
            add_text(sum, test->label);
        }
        FOR_EACH (const char, digest, digests) {
            const Copy *copy = find_copy(private_files, names[digest_index]);
            if (copy != NULL ? has_part_in(copy, question, list, plain)
                             : !holds_cases_of_another(exam, question, names[digest_index])) {
                add_text(sum, digest);
            }
        }
        g_hash_table_insert(compiled->question_fingerprints, question->id,
                            g_strdup(g_checksum_get_string(sum)));
    }
}

const char *question_fingerprint(const CompiledExam *compiled, const char *id) {
    return compiled->question_fingerprints != NULL
               ? g_hash_table_lookup(compiled->question_fingerprints, id)
               : compiled->fingerprint;
}

/* ---- A submission's ---- */

char *submission_fingerprint(const Submission *submission, const char *context) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    add_text(sum, context);
    FOR_EACH (const SourceFile, file, submission->files) {
        add_text(sum, file->name);
        add_text(sum, file->text);
    }
    return g_strndup(g_checksum_get_string(sum), DIGITS);
}
