#include "exam/input.h"

#include "base/list.h"

static void field_free(InputField *field) {
    g_free(field->gap);
    g_free(field->text);
    g_free(field);
}

static bool is_kept_argument(const Case *origin, const char *word) {
    FOR_EACH (const CaseFile, file, origin->files) {
        if (g_str_equal(file->name, word)) {
            return true;
        }
    }
    FOR_EACH (const CaseFile, file, origin->written) {
        if (g_str_equal(file->name, word)) {
            return true;
        }
    }
    return g_regex_match_simple("^-+[a-zA-Z]|^\\S*[./][a-zA-Z]", word, 0, 0);
}

/* A number is at most about as large as an int. A word is of letters and digits, or of signs that
 * stand alone. `gap` holds what came before. */
static void add_fields(const Input *input, const char *text, GString *gap) {
    g_autoptr(GRegex) field = g_regex_new("((?<![\\w.])-?(?:(?:0|[12]\\d{9}|[1-9]\\d{0,8})(?:\\."
                                          "\\d{1,9})?|\\.\\d{1,9})(?!\\w|\\.\\d))"
                                          "|\\w+|(?<!\\S)[^\\s\\w]+(?!\\S)",
                                          0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int done = 0;
    for (g_regex_match(field, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start = 0;
        int end = 0;
        g_match_info_fetch_pos(match, 0, &start, &end);
        g_string_append_len(gap, text + done, start - done);
        LIST_ADD(input->fields, InputField, g_strdup(gap->str),
                 g_strndup(text + start, end - start), g_match_info_get_match_count(match) > 1);
        g_string_truncate(gap, 0);
        done = end;
    }
    g_string_append(gap, text + done);
}

Input *input_of_case(const Case *origin) {
    Input *input = g_new(Input, 1);
    *input = (Input){origin, LIST_OF(field_free), NULL};
    GString *gap = g_string_new(NULL);
    FOR_EACH_TEXT (word, origin->arguments) {
        g_string_append(gap, ARGUMENT_SIGN);
        if (is_kept_argument(origin, word)) {
            g_string_append(gap, word);
        } else {
            add_fields(input, word, gap);
        }
    }
    add_fields(input, origin->input, g_string_append(gap, STDIN_SIGN));
    input->ending = g_string_free(gap, FALSE);
    return input;
}

Input *input_copy(const Input *input) {
    const Input copy = {input->origin, LIST_OF(field_free), g_strdup(input->ending)};
    FOR_EACH (const InputField, field, input->fields) {
        LIST_ADD(copy.fields, InputField, g_strdup(field->gap), g_strdup(field->text),
                 field->is_number);
    }
    return g_memdup2(&copy, sizeof copy);
}

void input_free(Input *input) {
    g_ptr_array_unref(input->fields);
    g_free(input->ending);
    g_free(input);
}

char *input_text(const Input *input) {
    GString *text = g_string_new(NULL);
    FOR_EACH (const InputField, field, input->fields) {
        g_string_append(g_string_append(text, field->gap), field->text);
    }
    return g_string_free(g_string_append(text, input->ending), FALSE);
}

Case *case_of_input(const Input *input) {
    g_autofree char *text = input_text(input);
    char *typed = text + strcspn(text, STDIN_SIGN);
    Case *run = case_copy(input->origin);
    g_free(run->input);
    run->input = g_strdup(typed + (*typed != '\0'));
    *typed = '\0';
    g_strfreev(run->arguments);
    run->arguments = g_str_equal(text, ARGUMENT_SIGN)
                         ? g_strdupv((GStrv)TEXTS(""))
                         : g_strsplit(text + (*text != '\0'), ARGUMENT_SIGN, -1);
    return run;
}

InputField *input_field(const Input *input, guint index) {
    return input->fields->pdata[index];
}

double field_value(const InputField *field) {
    return g_ascii_strtod(field->text, NULL);
}

void set_field_text(InputField *field, const char *text) {
    char *copy = g_strdup(text);
    g_free(field->text);
    field->text = copy;
}

void set_field_value(InputField *field, double value) {
    const char *point = strchr(field->text, '.');
    char format[8];
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_snprintf(format, sizeof format, "%%.%df", point != NULL ? (int)strlen(point + 1) : 0);
    g_ascii_formatd(text, sizeof text, format, value);
    set_field_text(field, text + (*text == '-' && g_ascii_strtod(text, NULL) == 0));
}

bool starts_line(const InputField *field) {
    return strpbrk(field->gap, "\n" STDIN_SIGN) != NULL;
}

guint start_of_line(const Input *input, guint index) {
    while (index > 0 && !starts_line(input_field(input, index))) {
        index--;
    }
    return index;
}

guint end_of_line(const Input *input, guint index) {
    do {
        index++;
    } while (index < input->fields->len && !starts_line(input_field(input, index)));
    return index;
}

guint start_of_last_line(const Input *input) {
    return input->fields->len > 0 ? start_of_line(input, input->fields->len - 1) : 0;
}

void remove_fields(const Input *input, guint first, guint count) {
    InputField *gone = input_field(input, first);
    InputField *next =
        first + count < input->fields->len ? input_field(input, first + count) : NULL;
    for (guint i = first + (next != NULL); i < first + count; i++) {
        if (strstr(input_field(input, i)->gap, STDIN_SIGN) != NULL) {
            return; /* Nothing else would start the input. */
        }
    }
    if (next != NULL && (!starts_line(next) || strstr(gone->gap, STDIN_SIGN) != NULL)) {
        char *gap = next->gap;
        next->gap = gone->gap;
        gone->gap = gap;
    }
    g_ptr_array_remove_range(input->fields, first, count);
}
