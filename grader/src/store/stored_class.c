#include "store/stored_class.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "exam/statement.h"
#include "intake/naming.h"
#include "score/decided.h"

#include <unistd.h>

enum { STORE_FORMAT = 1 };

static void student_free(StoredStudent *student) {
    g_free(student->name);
    g_free(student->handed_as);
    g_free(student->participant);
    g_free(student->platform_prefix);
    hand_in_free(student->hand_in);
    g_free(student->work);
    g_strfreev(student->replaced);
    g_free(student->entry);
    g_free(student);
}

StoredClass *stored_class_new(const char *results_folder, const char *exam) {
    const StoredClass class = {g_strdup(results_folder), join_path(results_folder, exam),
                               .knows_hidden = true, .students = LIST_OF(student_free),
                               .people = tree_by_name(NULL)};
    return g_memdup2(&class, sizeof class);
}

void stored_class_free(StoredClass *class) {
    g_free(class->results_folder);
    g_free(class->folder);
    g_clear_pointer(&class->exam, exam_free);
    g_ptr_array_unref(class->students);
    g_tree_unref(class->people);
    g_free(class->digest);
    g_free(class);
}

/* ---- As JSON ---- */

static void *add_question(void *exam) {
    return exam_add_question(exam, "");
}

static void code_new_name(Codec *codec, const char *key, char **name) {
    char *old = *name;
    code_name(codec, key, name);
    if (*name != old) {
        g_free(old);
    }
}

static void describe_question(Codec *codec, void *value) {
    Question *question = value;
    code_new_name(codec, "id", &question->id);
    code_name(codec, "title", &question->title);
    code_choice(codec, "kind", &question->kind,
                TEXTS("code", "text", "definition", "program", "quality"));
    code_number(codec, "points", &question->points);
    code_flag(codec, "bonus", &question->bonus);
    code_text(codec, "file", &question->file);
    code_words(codec, "defines", &question->defines);
    code_words(codec, "hidden", &question->hidden);
    code_text(codec, "identity", &question->identity);
    code_text(codec, "statement", &question->statement);
}

static void describe_rubric(Codec *codec, void *value) {
    Exam *exam = value;
    code_new_name(codec, "root", &exam->root);
    code_name(codec, "title", &exam->title);
    code_number(codec, "out_of", &exam->out_of);
    code_flag(codec, "reveals_hidden", &exam->reveals_hidden);
    code_text(codec, "deadline", &exam->deadline);
    code_number(codec, "late_per_day", &exam->late_per_day);
    code_number(codec, "grace_minutes", &exam->grace_minutes);
    code_list(codec, "questions", exam->questions, describe_question, add_question, exam);
}

static void *add_student(void *students) {
    return LIST_ADD(students, StoredStudent, .hand_in = hand_in_new());
}

static void describe_student(Codec *codec, void *value) {
    StoredStudent *student = value;
    code_name(codec, "name", &student->name);
    code_name(codec, "handed_as", &student->handed_as);
    code_text(codec, "participant", &student->participant);
    code_text(codec, "platform_prefix", &student->platform_prefix);
    code_hand_in(codec, student->hand_in);
    code_name(codec, "work", &student->work);
    code_words(codec, "replaced", &student->replaced);
    code_name(codec, "entry", &student->entry);
    code_integer(codec, "alias", &student->alias);
}

static void describe_class(Codec *codec, void *value) {
    StoredClass *class = value;
    int format = STORE_FORMAT;
    code_integer(codec, "format", &format);
    code_object(codec, "rubric", describe_rubric, class->exam);
    code_flag(codec, "knows_hidden", &class->knows_hidden);
    code_list(codec, "students", class->students, describe_student, add_student, class->students);
    codec_require(codec, format == STORE_FORMAT && class->students->len > 0);
}

/* ---- Reading ---- */

char *stored_class_path(const char *exam_folder) {
    return join_path(exam_folder, STORE_FOLDER, "class.json");
}

static char *entry_path(const StoredClass *class, const char *entry) {
    return g_strdup_printf("%s/" STORE_FOLDER "/work/%s.json", class->folder, entry);
}

static void list_people(const StoredClass *class) {
    FOR_EACH (StoredStudent, student, class->students) {
        student->place = student_index;
        g_tree_insert(class->people, g_strdup(student->name), student);
        FOR_EACH (const Member, member, student->hand_in->members) {
            if (member->id != NULL) {
                g_tree_insert(class->people, g_strdup(member->id), student);
            }
        }
    }
}

StoredClass *stored_class_read(const char *results_folder, const char *exam, GError **error) {
    g_autoptr(StoredClass) class = stored_class_new(results_folder, exam);
    g_autofree char *path = stored_class_path(class->folder);
    g_autofree char *json = read_checked(path);
    class->exam = exam_new("/", exam);
    if (json == NULL || !codec_read(describe_class, class, FORM_STORED, json)) {
        set_error(error,
                  "%s is damaged, or is from a later version. If you delete it, the class is read "
                  "from its students' results",
                  path);
        return NULL;
    }
    class->digest = short_digest(TEXTS(json));
    list_people(class);
    return g_steal_pointer(&class);
}

const StoredStudent *stored_class_find(const StoredClass *class, const char *name) {
    return g_tree_lookup(class->people, name);
}

ExamResult *stored_class_result(const StoredClass *class, const StoredStudent *student,
                                const Ledger *ledger, GError **error) {
    g_autofree char *path = student->entry != NULL ? entry_path(class, student->entry)
                                                   : g_strdup_printf("%s/students/%s.json",
                                                                     class->folder, student->name);
    g_autofree char *json = student->entry != NULL ? read_checked(path) : NULL;
    ExamResult *result = json != NULL ? result_from_store(json) : NULL;
    if (result == NULL) {
        set_error(error,
                  "%s has gone, or is not as it was written. Put it back, or give `examiner grade` "
                  "the submission of %s again, with --add",
                  path, student->name);
        return NULL;
    }
    hand_in_free(result->hand_in);
    result->hand_in = hand_in_copy(student->hand_in);
    FOR_EACH (Mark, mark, result->marks) {
        mark->may_hide_more &= !class->knows_hidden;
    }
    apply_decisions(result, class->exam, ledger);
    return result;
}

/* ---- Writing ---- */

void stored_class_copy_rubric(StoredClass *class, const Exam *exam) {
    g_autofree char *json = codec_write(describe_rubric, exam, FORM_STORED);
    class->exam = exam_new("/", exam->name);
    codec_read(describe_rubric, class->exam, FORM_STORED, json);
    FOR_EACH (Question, question, class->exam->questions) {
        if (question->kind == KIND_TEXT && question->statement == NULL) {
            question->statement = statement_of(exam, question);
        }
    }
}

StoredStudent *stored_class_enter(StoredClass *class, const StoredStudent *student) {
    return LIST_ADD(class->students, StoredStudent, g_strdup(student->name),
                    g_strdup(student->handed_as), g_strdup(student->participant),
                    g_strdup(student->platform_prefix), hand_in_copy(student->hand_in),
                    .work = g_strdup(student->work), .replaced = g_strdupv(student->replaced));
}

static int compare_names(const void *a, const void *b) {
    return strcmp((*(StoredStudent *const *)a)->name, (*(StoredStudent *const *)b)->name);
}

/* A group's row may bear the name of the member who sent its work. */
static void name_members(const StoredClass *class) {
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (const StoredStudent, student, class->students) {
        g_hash_table_add(taken, g_strdup(student->name));
    }
    FOR_EACH (const StoredStudent, student, class->students) {
        FOR_EACH (Member, member, student->hand_in->members) {
            const char *detail = g_str_equal(member->name, student->name) ? "alone"
                                 : member->number != NULL                 ? member->number
                                                                          : student->name;
            g_free(member->id);
            member->id = student->hand_in->members->len > 1
                             ? unique_name(member->name, detail, taken)
                             : NULL;
        }
    }
}

/* The order of the alphabet would give names away, so newcomers go by a digest of theirs. */
static void give_aliases(const StoredClass *class, const StoredClass *earlier) {
    g_autoptr(GTree) newcomers = tree_by_name(NULL);
    int last = 0;
    FOR_EACH (StoredStudent, student, class->students) {
        const StoredStudent *known =
            earlier != NULL ? stored_class_find(earlier, student->name) : NULL;
        if (known != NULL && g_str_equal(known->name, student->name)) {
            student->alias = known->alias;
            last = MAX(last, known->alias);
        } else {
            g_tree_insert(newcomers, short_digest(TEXTS(class->exam->name, student->name)),
                          student);
        }
    }
    for (GTreeNode *node = g_tree_node_first(newcomers); node; node = g_tree_node_next(node)) {
        ((StoredStudent *)g_tree_node_value(node))->alias = ++last;
    }
}

void stored_class_close_list(StoredClass *class, const StoredClass *earlier) {
    g_ptr_array_sort(class->students, compare_names);
    name_members(class);
    give_aliases(class, earlier);
    list_people(class);
}

bool stored_class_put(const StoredClass *class, StoredStudent *student, const ExamResult *result,
                      GError **error) {
    g_autofree char *json = result_to_store(result);
    student->entry = short_digest(TEXTS(json));
    g_autofree char *path = entry_path(class, student->entry);
    return write_checked(path, json, error);
}

static void sweep(const StoredClass *class) {
    g_autoptr(GHashTable) kept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (const StoredStudent, student, class->students) {
        g_hash_table_add(kept, g_strconcat(student->entry, ".json", NULL));
    }
    g_autofree char *folder = join_path(class->folder, STORE_FOLDER, "work");
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        if (!g_hash_table_contains(kept, name)) {
            unlink(path);
        }
    }
}

bool stored_class_save(StoredClass *class, GError **error) {
    g_autofree char *json = codec_write(describe_class, class, FORM_STORED);
    g_autofree char *path = stored_class_path(class->folder);
    if (!write_checked(path, json, error)) {
        return false;
    }
    class->digest = short_digest(TEXTS(json));
    sweep(class);
    return true;
}
