#include "intake/wanted.h"

#include "base/encoding.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"

static KnownFile *add_known(GPtrArray *files, const Exam *exam, const char *folder,
                            const char *name) {
    g_autofree char *relative = join_path(folder, name);
    g_autofree char *path = exam_blank_path(exam, relative);
    char *template = read_text(path, NULL);
    KnownFile *file = LIST_ADD(files, KnownFile, exam, g_strdup(name), file_name_new(name),
                               .template = template != NULL ? template : g_strdup(""));
    FOR_EACH (const Question, question, exam->questions) {
        file->marked |= g_strcmp0(question->file, name) == 0;
    }
    return file;
}

static void known_file_free(KnownFile *file) {
    g_free(file->name);
    file_name_free(file->parsed);
    g_free(file->template);
    g_free(file);
}

static bool is_telling(const KnownFile *file, const GPtrArray *exams) {
    FOR_EACH (const Exam, exam, exams) {
        if (exam != file->exam && list_contains(exam->files, file->name)) {
            return false;
        }
    }
    return file->marked && !g_str_equal(file->parsed->stem, "main");
}

static void add_exam(Wanted *wanted, const Exam *exam) {
    FOR_EACH_TEXT (name, exam->files) {
        KnownFile *file = add_known(wanted->expected, exam, ".", name);
        file->telling = is_telling(file, wanted->exams);
        if (wanted->any_name == NULL && takes_any_name(file)) {
            wanted->any_name = file;
        }
    }
    g_autofree char *given = exam_blank_path(exam, "given");
    g_auto(GStrv) names = list_folder(given);
    FOR_EACH_TEXT (name, names) {
        add_known(wanted->given, exam, "given", name);
    }
}

Wanted *wanted_new(const GPtrArray *exams) {
    Wanted *wanted = g_new(Wanted, 1);
    *wanted = (Wanted){exams, LIST_OF(known_file_free), LIST_OF(known_file_free), NULL};
    FOR_EACH (const Exam, exam, exams) {
        add_exam(wanted, exam);
    }
    return wanted;
}

void wanted_free(Wanted *wanted) {
    g_ptr_array_unref(wanted->expected);
    g_ptr_array_unref(wanted->given);
    g_free(wanted);
}

const KnownFile *find_known(const GPtrArray *files, const Exam *exam, const FileName *name) {
    const KnownFile *nearest = NULL;
    int least = G_MAXINT;
    FOR_EACH (const KnownFile, file, files) {
        const int distance = name_distance(name, file->parsed);
        if ((exam == NULL || file->exam == exam) && distance >= 0 && distance < least) {
            nearest = file;
            least = distance;
        }
    }
    return nearest;
}

bool takes_any_name(const KnownFile *file) {
    return file->exam->any_file_name && g_str_equal(file->parsed->ending, "c") &&
           (exam_takes_one_file(file->exam) || has_main(file->template));
}

bool same_text(const char *a, const char *b) {
    for (;; a++, b++) {
        while (g_ascii_isspace(*a)) {
            a++;
        }
        while (g_ascii_isspace(*b)) {
            b++;
        }
        if (*a != *b || *a == '\0') {
            return *a == *b;
        }
    }
}

bool is_edited(const KnownFile *file, const char *text) {
    return !same_text(text, "") && !same_text(text, file->template);
}

/* Lines that start with # are left out: they are comments, which a student may well delete. */
bool resembles(const KnownFile *file, const char *text) {
    if (strlen(text) > 4 * strlen(file->template) + 2000) {
        return false;
    }
    g_auto(GStrv) lines = g_strsplit(file->template, "\n", -1);
    int total = 0;
    int shared = 0;
    FOR_EACH_TEXT (line, lines) {
        g_auto(GStrv) words = g_str_tokenize_and_fold(*line == '#' ? "" : line, NULL, NULL);
        FOR_EACH_TEXT (word, words) {
            total += strlen(word) >= 4;
            shared += strlen(word) >= 4 && strcasestr(text, word) != NULL;
        }
    }
    return shared >= 3 && shared * 5 >= total * 3;
}

static bool names_function(const char *text, const char *name) {
    for (const char *found = text; (found = strstr(found, name)) != NULL; found++) {
        const char *after = found + strlen(name);
        const bool starts_word = found == text || !(g_ascii_isalnum(found[-1]) || found[-1] == '_');
        if (starts_word && after[strspn(after, " \t\n")] == '(') {
            return true;
        }
    }
    return false;
}

bool has_main(const char *text) {
    return names_function(text, "main");
}

int count_exam_functions(const Exam *exam, const char *text) {
    int count = 0;
    FOR_EACH (const Question, question, exam->questions) {
        FOR_EACH_TEXT (name, question->defines) {
            count += !g_str_equal(name, "main") && names_function(text, name);
        }
    }
    return count;
}
