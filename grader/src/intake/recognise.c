#include "intake/recognise.h"

#include "base/list.h"

typedef enum {
    SIGN_NONE,      /* At most a name that any project could have. */
    SIGN_TEMPLATE,  /* The exam's files, untouched or in another language. */
    SIGN_FUNCTIONS, /* The exam's functions, in files of other names. */
    SIGN_WORK,      /* The exam's files, edited. */
} Sign;

typedef struct {
    Sign sign;
    int weight; /* Tells apart exams with the same sign. */
} Evidence;

static bool is_copy_of(const Found *file, const KnownFile *known) {
    if (file->text != NULL && file->name->kind == FILE_TEXT && known->parsed->kind == FILE_TEXT &&
        !g_str_has_suffix(file->path, ".md") && resembles(known, file->text)) {
        return true;
    }
    return file->text != NULL ? name_distance(file->name, known->parsed) >= 0
                              : stem_distance(file->name, known->parsed) >= 0;
}

static int functions_elsewhere(const Bundle *bundle, const Exam *exam) {
    int count = 0;
    FOR_EACH (const Found, file, bundle->files) {
        const KnownFile *known = find_known(bundle->catalog->expected, NULL, file->name);
        if (file->text != NULL && g_str_equal(file->name->ending, "c") &&
            (known == NULL || (!known->telling && is_edited(known, file->text)))) {
            count += count_exam_functions(exam, file->text);
        }
    }
    return count;
}

static Evidence weigh(const Bundle *bundle, const Exam *exam) {
    bool telling = false;
    int present = 0;
    int edited = 0;
    FOR_EACH (const KnownFile, known, bundle->catalog->expected) {
        bool has_copy = false;
        bool has_edit = false;
        FOR_EACH (const Found, file, bundle->files) {
            if (known->exam == exam && is_copy_of(file, known)) {
                has_copy = true;
                has_edit |= known->marked && file->text != NULL && is_edited(known, file->text);
            }
        }
        telling |= has_copy && known->telling;
        present += has_copy;
        edited += has_edit;
    }
    if (telling && edited > 0) {
        return (Evidence){SIGN_WORK, edited};
    }
    const int functions = functions_elsewhere(bundle, exam);
    if (functions >= 2) {
        return (Evidence){SIGN_FUNCTIONS, functions};
    }
    /* A mere main.c says less for another exam than for one that takes any name. */
    return (Evidence){telling ? SIGN_TEMPLATE : SIGN_NONE,
                      present + functions + (exam->any_file_name ? G_MAXINT / 2 : 0)};
}

const Exam *exam_shown(const Bundle *bundle) {
    const Exam *shown = NULL;
    Sign best = SIGN_NONE;
    FOR_EACH (const Exam, exam, bundle->catalog->exams) {
        const Sign sign = weigh(bundle, exam).sign;
        if (sign >= best) {
            shown = sign > best ? exam : NULL;
            best = sign;
        }
    }
    return shown;
}

const Exam *exam_likeliest(const Bundle *bundle, const Exam *majority) {
    const Exam *likeliest = NULL;
    Evidence best = {SIGN_NONE, -1};
    FOR_EACH (const Exam, exam, bundle->catalog->exams) {
        Evidence evidence = weigh(bundle, exam);
        evidence.weight = exam == majority ? G_MAXINT : evidence.weight;
        if (evidence.sign != best.sign ? evidence.sign > best.sign
                                       : evidence.weight > best.weight) {
            likeliest = exam;
            best = evidence;
        }
    }
    return likeliest;
}

bool shows_work_on(const Bundle *bundle, const Exam *exam) {
    return weigh(bundle, exam).sign == SIGN_WORK;
}
