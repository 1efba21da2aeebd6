#include "exam/catalog.h"

#include "base/dates.h"
#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "exam/ini.h"
#include "exam/validate.h"
#include "model/decision.h"
#include "model/message.h"
#include "model/proposal.h"

/* From the sections of exam.ini to an Exam. */

bool is_build_flag(const char *word) {
    return g_regex_match_simple(
        "^(-[DU][A-Za-z_]\\w*(=.*)?|-std=(c|gnu)[0-9][0-9x]|-l\\w[\\w.+-]*|-pthread)\\z", word,
        G_REGEX_RAW, 0);
}

static bool read_flags(Exam *exam, const char *text, int line, GError **error) {
    GStrv words = NULL;
    if (!g_shell_parse_argv(text, NULL, &words, NULL)) {
        return set_error(error, "%d: write flags as in a shell, with each quote closed", line);
    }
    g_strfreev(exam->flags);
    exam->flags = words;
    for (char **place = words; *place != NULL; place++) {
        char *word = *place;
        if (g_str_has_suffix(word, ",")) { /* As in the other lists. */
            word[strlen(word) - 1] = '\0';
        }
        if (!is_build_flag(word)) {
            return set_error(error,
                             "%d: flags takes -DNAME=value, -UNAME, -std=c11 and -lname, each as "
                             "one word, and not %s",
                             line, word);
        }
    }
    return true;
}

static bool read_exam(Exam *exam, const Section *section, GError **error) {
    if (exam->line != 0) {
        return set_error(error, "%d: [exam] is already on line %d", section->line, exam->line);
    }
    exam->line = section->line;
    g_autofree char *late_cost = NULL;
    g_autofree char *flags = NULL;
    const Field fields[] = {
        {"title", FIELD_TEXT, &exam->title, .required = true},
        {"out_of", FIELD_NUMBER, &exam->out_of, .required = true},
        {"capped", FIELD_FLAG, .target = &exam->is_capped},
        {"reveal_hidden", FIELD_FLAG, .target = &exam->reveals_hidden},
        {"files", FIELD_LIST, &exam->files, .required = true},
        {"any_file_name", FIELD_FLAG, .target = &exam->any_file_name},
        {"flags", FIELD_TEXT, .target = &flags},
        {"processes", FIELD_FLAG, .target = &exam->has_processes},
        {"leak_penalty", FIELD_SHARE, .target = &exam->leak_penalty},
        {"typo_penalty", FIELD_SHARE, .target = &exam->penalties.typo},
        {"slip_penalty", FIELD_SHARE, .target = &exam->penalties.slip},
        {"memory_penalty", FIELD_SHARE, .target = &exam->penalties.memory},
        {"wording_penalty", FIELD_SHARE, .target = &exam->penalties.wording},
        {"rule.", FIELD_RULE, .target = exam->rules},
        {"cpu_seconds", FIELD_NUMBER, .target = &exam->cpu_seconds},
        {"wall_seconds", FIELD_NUMBER, .target = &exam->wall_seconds},
        {"style_penalty", FIELD_NUMBER, .target = &exam->style_penalty},
        {"deadline", FIELD_WORD, .target = &exam->deadline},
        {"late_per_day", FIELD_WORD, .target = &late_cost},
        {"grace_minutes", FIELD_NUMBER, .target = &exam->grace_minutes},
        {0},
    };
    if (!read_fields(section, fields, error) ||
        (flags != NULL &&
         !read_flags(exam, flags, section_setting(section, "flags")->line, error))) {
        return false;
    }
    if (section_setting(section, "processes") == NULL) {
        exam->has_processes = uses_processes(exam);
    }
    if (exam->deadline != NULL && !parse_instant(exam->deadline, &(Instant){0}, error)) {
        g_prefix_error(error, "%d: ", section_setting(section, "deadline")->line);
        return false;
    }
    return late_cost == NULL ||
           (parse_points(late_cost, exam->out_of, &exam->late_per_day) &&
            exam->late_per_day >= 0) ||
           set_error(
               error,
               "%d: late_per_day is a number of points, or a share of the top mark as in 10%%",
               section_setting(section, "late_per_day")->line);
}

static bool read_program(Exam *exam, const Section *section, GError **error) {
    Program *program = g_new(Program, 1);
    *program =
        (Program){.name = g_strdup(section->name), .is_recorded = true, .line = section->line};
    g_ptr_array_add(exam->programs, program);
    const Field fields[] = {
        {"sources", FIELD_LIST, &program->sources, .required = true},
        {"libraries", FIELD_LIST, .target = &program->libraries},
        {"recorded_run", FIELD_FLAG, .target = &program->is_recorded},
        {0},
    };
    return read_fields(section, fields, error);
}

enum { MOST_FURTHER_INPUTS = 500 };

static bool read_hint_groups(Question *question, const Section *section, GError **error) {
    question->hint_groups = g_new0(char *, section->settings->len + 1);
    int count = 0;
    FOR_EACH (const Setting, setting, section->settings) {
        const char *name =
            g_str_has_prefix(setting->key, "hint.") ? setting->key + strlen("hint.") : "";
        g_autofree char *group = g_strconcat("group.", name, NULL);
        if (*name != '\0' && !g_str_equal(name, LEAK_HINT) &&
            section_setting(section, group) == NULL) {
            return set_error(error,
                             "%d: this question has no %s for this hint: name one of its groups, "
                             "or write hint." LEAK_HINT " or hint",
                             setting->line, group);
        }
        if (g_str_has_prefix(setting->key, "hint")) {
            question->hint_groups[count++] = g_strdup(name);
        }
    }
    return true;
}

static bool read_question(Exam *exam, const Section *section, GError **error) {
    Question *question = exam_add_question(exam, section->name);
    question->line = section->line;
    const Field fields[] = {
        {"title", FIELD_TEXT, &question->title, .required = true},
        {"kind", FIELD_CHOICE, &question->kind,
         .choices = "code, text, definition, program, quality"},
        {"points", FIELD_NUMBER, &question->points, .required = true},
        {"bonus", FIELD_FLAG, .target = &question->bonus},
        {"file", FIELD_WORD, .target = &question->file},
        {"defines", FIELD_LIST, .target = &question->defines},
        {"uses", FIELD_LIST, .target = &question->uses},
        {"suites", FIELD_LIST, .target = &question->suites},
        {"failing_malloc", FIELD_FLAG, .target = &question->failing_malloc},
        {"group.", FIELD_GROUP, .target = question->groups},
        {"typo_penalty", FIELD_SHARE, .target = &question->penalties.typo},
        {"slip_penalty", FIELD_SHARE, .target = &question->penalties.slip},
        {"memory_penalty", FIELD_SHARE, .target = &question->penalties.memory},
        {"wording_penalty", FIELD_SHARE, .target = &question->penalties.wording},
        {"rule.", FIELD_RULE, .target = question->rules},
        {"hint", FIELD_TEXTS, .target = &question->hints},
        {"hint.", FIELD_TEXTS, .target = &question->hints},
        {"hidden", FIELD_LIST, .target = &question->hidden},
        {"compare", FIELD_COMPARE, .target = &question->compare},
        {"tolerance", FIELD_NUMBER, .target = &question->tolerance},
        {"further_inputs", FIELD_NUMBER, .target = &question->further_inputs},
        {0},
    };
    return read_fields(section, fields, error) && read_hint_groups(question, section, error) &&
           (question->further_inputs <= MOST_FURTHER_INPUTS ||
            set_error(error, "%d: further_inputs is %d at most",
                      section_setting(section, "further_inputs")->line, MOST_FURTHER_INPUTS));
}

static bool read_section(Exam *exam, const Section *section, GError **error) {
    const bool is_named = g_regex_match_simple("^[A-Za-z][A-Za-z0-9_.-]*$", section->name, 0, 0);
    if (g_str_equal(section->type, "exam")) {
        return read_exam(exam, section, error);
    }
    if (is_named && g_str_equal(section->type, "program")) {
        return read_program(exam, section, error);
    }
    if (is_named && g_str_equal(section->type, "question")) {
        return read_question(exam, section, error);
    }
    return set_error(error,
                     "%d: a section is [exam], [program NAME] or [question NAME], where NAME "
                     "is a letter followed by letters, digits, dots, dashes or underscores",
                     section->line);
}

static const Program *program_built_from(const Exam *exam, const char *file) {
    FOR_EACH (const Program, program, exam->programs) {
        if (file != NULL && list_contains(program->sources, file)) {
            return program;
        }
    }
    return NULL;
}

/* Unless the rubric groups them, a program's cases earn equal shares. A proposed case that was
 * accepted has the mean weight of the groups, until the rubric lists it. */
static void group_cases_singly(const Exam *exam, Question *question) {
    const bool is_grouped = question->groups->len > 0;
    double weight = !is_grouped;
    FOR_EACH (const Group, group, question->groups) {
        weight += group->weight / question->groups->len;
    }
    g_auto(GStrv) names = exam_case_names(exam, question);
    FOR_EACH_TEXT (name, names) {
        if (!is_grouped ||
            (g_str_has_prefix(name, FOUND_PREFIX) && !question_has_test(question, name))) {
            LIST_ADD(question->groups, Group, g_strdup(name), weight, g_strdupv((GStrv)TEXTS(name)),
                     question->line);
        }
    }
}

#define USUAL_WORDING_PENALTY 0.1

static double own_or(double own, double inherited) {
    return own != PENALTY_OFF ? own : inherited;
}

static void inherit_rules(const Exam *exam, Question *question) {
    for (RuleKind kind = 0; question_is_code(question) && kind < RULE_KINDS; kind++) {
        if (question->rules[kind].line == 0) {
            question->rules[kind] = exam->rules[kind];
            question->rules[kind].names = g_strdupv(exam->rules[kind].names);
        }
    }
}

static void complete_question(const Exam *exam, Question *question) {
    const Penalties own = question->penalties;
    question->penalties = (Penalties){
        own_or(own.typo, exam->penalties.typo), own_or(own.slip, exam->penalties.slip),
        own_or(own.memory, exam->penalties.memory), own_or(own.wording, exam->penalties.wording)};
    if (question->penalties.slip != PENALTY_OFF) {
        question->penalties.wording = own_or(question->penalties.wording, USUAL_WORDING_PENALTY);
    }
    if (exam->has_processes) { /* Timing could make a wrong mend pass, or a right program differ. */
        question->depends_on_timing = true;
        question->further_inputs = 0;
    }
    inherit_rules(exam, question);
    question->program = program_built_from(exam, question->file);
    if (question->kind == KIND_PROGRAM && question->defines[0] == NULL) {
        g_strfreev(question->defines);
        question->defines = split_list("main");
    }
    if (question->kind == KIND_PROGRAM) {
        group_cases_singly(exam, question);
    }
}

static char *identity_of(const Question *question, bool with_title) {
    g_autofree char *names = g_strjoinv(" ", question->defines);
    return short_digest(TEXTS(DIGITS(question->kind), question->file != NULL ? question->file : "",
                              names, with_title ? question->title : ""));
}

/* Only their titles tell apart two questions on one answer sheet, or on one program. */
static void identify(const Exam *exam, Question *question) {
    g_autofree char *own = identity_of(question, false);
    int alike = 0;
    FOR_EACH (const Question, other, exam->questions) {
        g_autofree char *identity = identity_of(other, false);
        alike += g_str_equal(identity, own);
    }
    question->identity = identity_of(question, alike > 1);
}

static bool read_sections(Exam *exam, const char *text, GError **error) {
    g_autoptr(GPtrArray) sections = ini_parse(text, error);
    if (sections == NULL) {
        return false;
    }
    FOR_EACH (const Section, section, sections) {
        if (!read_section(exam, section, error)) {
            return false;
        }
    }
    FOR_EACH (Question, question, exam->questions) {
        complete_question(exam, question);
    }
    FOR_EACH (Question, question, exam->questions) {
        identify(exam, question);
    }
    const Rubric rubric = {exam, sections, error};
    return check_rubric(&rubric) && check_rule_settings(exam, error);
}

/* Only a quick look: which tests there are is known once they are compiled. */
static bool may_be_plain(const Exam *exam) {
    g_autofree char *folder = exam_path(exam, "tests", NULL);
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        g_autofree char *text = has_c_suffix(name) ? read_text(path, NULL) : NULL;
        if (text != NULL && strstr(text, "criterion/") != NULL &&
            !g_regex_match_simple("include.*\\bjudge\\.h", text, 0, 0)) {
            return true;
        }
    }
    return false;
}

Exam *exam_load(const char *root, const char *name, GError **error) {
    g_autoptr(Exam) exam = exam_new(root, name);
    g_autofree char *path = exam_path(exam, "subject", "exam.ini");
    g_autofree char *reference = exam_path(exam, "reference", NULL);
    g_autofree char *text = read_text(path, error);
    exam->has_reference = is_folder(reference);
    exam->may_be_plain = may_be_plain(exam);
    if (text != NULL && !read_sections(exam, text, error)) {
        g_prefix_error(error, "%s:", path);
        return NULL;
    }
    return text != NULL ? g_steal_pointer(&exam) : NULL;
}

/* Maps each exam's name to its root. The first root to bring a name keeps it. */
static void index_root(GTree *roots, const char *root) {
    g_autofree char *subjects = join_path(root, "subject");
    g_auto(GStrv) names = list_folder(subjects);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *rubric = join_path(subjects, name, "exam.ini");
        g_autofree char *template = join_path(root, "student_template", name);
        const bool is_exam = *name != '.' && (is_file(rubric) || is_folder(template));
        if (is_exam && g_tree_lookup(roots, name) == NULL) {
            g_tree_insert(roots, g_strdup(name), g_strdup(root));
        }
    }
}

GPtrArray *load_exams(const char *root, const char *name, GError **error) {
    g_autoptr(GTree) roots = tree_by_name(g_free);
    index_root(roots, root != NULL ? root : ".");
    if (root != NULL && g_tree_nnodes(roots) == 0) {
        set_error(error, "%s holds no exam: give the folder that has subject/NAME/exam.ini", root);
        return NULL;
    }
    g_autofree char *home = home_path(".");
    index_root(roots, home);

    g_autoptr(GPtrArray) exams = g_ptr_array_new_with_free_func((GDestroyNotify)exam_free);
    g_autoptr(GString) known = g_string_new(NULL);
    for (GTreeNode *node = g_tree_node_first(roots); node != NULL; node = g_tree_node_next(node)) {
        const char *found = g_tree_node_key(node);
        g_string_append_printf(known, " %s", found);
        if (name == NULL || g_str_equal(name, found)) {
            Exam *exam = exam_load(g_tree_node_value(node), found, error);
            if (exam == NULL) {
                g_prefix_error(error, "the exam %s needs fixing%s:\n", found,
                               name == NULL ? " (or name another with --exam)" : "");
                return NULL;
            }
            g_ptr_array_add(exams, exam);
        }
    }
    if (exams->len == 0) {
        set_error(error, "there is no exam \"%s\". The exams are:%s", name ? name : "", known->str);
        return NULL;
    }
    return g_steal_pointer(&exams);
}
