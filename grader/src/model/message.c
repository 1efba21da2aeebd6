#include "model/message.h"

#include "base/list.h"

#include <string.h>

static const char *const WORDS[] = {
#define CAUSE(name, audience, words) words,
#include "model/messages/all.def"
#undef CAUSE
};

static const Audience AUDIENCES[] = {
#define CAUSE(name, audience, words) audience,
#include "model/messages/all.def"
#undef CAUSE
};

Audience cause_audience(Cause cause) {
    return AUDIENCES[cause];
}

const char *write_digits(char digits[static 24], long long number) {
    g_snprintf(digits, 24, "%lld", number);
    return digits;
}

/* The number of the place that starts here, from 1; or 0. */
static guint place_at(const char *words) {
    return words[0] == '{' && g_ascii_isdigit(words[1]) && words[2] == '}' ? words[1] - '0' : 0;
}

bool cause_accepts(Cause cause, const char *const *particulars) {
    guint places = 0;
    for (const char *cursor = WORDS[cause]; *cursor != '\0'; cursor++) {
        places = MAX(places, place_at(cursor));
    }
    return places == g_strv_length((GStrv)particulars);
}

static Remark *remark_made_of(Cause cause, const char *const *particulars, const char *file) {
    g_assert(cause_accepts(cause, particulars));
    g_autoptr(GString) text = g_string_new(file);
    g_string_append(text, file != NULL ? ": " : "");
    for (const char *cursor = WORDS[cause]; *cursor != '\0'; cursor++) {
        if (place_at(cursor) > 0) {
            g_string_append(text, particulars[place_at(cursor) - 1]);
            cursor += 2;
        } else {
            g_string_append_c(text, *cursor);
        }
    }
    Remark *remark = g_rc_box_new(Remark);
    *remark = (Remark){cause, g_strdupv((GStrv)particulars), g_strdup(file),
                       g_utf8_make_valid(text->str, -1)};
    return remark;
}

Remark *remark_new(Cause cause, const char *const *particulars) {
    return remark_made_of(cause, particulars, NULL);
}

Remark *remark_about(const Remark *remark, const char *file) {
    return remark_made_of(remark->cause, (const char *const *)remark->particulars, file);
}

Remark *remark_ref(const Remark *remark) {
    return g_rc_box_acquire((Remark *)remark);
}

static void remark_clear(void *data) {
    Remark *remark = data;
    g_strfreev(remark->particulars);
    g_free(remark->file);
    g_free(remark->text);
}

void remark_unref(Remark *remark) {
    if (remark != NULL) {
        g_rc_box_release_full(remark, remark_clear);
    }
}

bool remarks_equal(const Remark *a, const Remark *b) {
    return a->cause == b->cause && g_strcmp0(a->file, b->file) == 0 &&
           g_strv_equal((const char *const *)a->particulars, (const char *const *)b->particulars);
}

GPtrArray *remarks_new(void) {
    return LIST_OF(remark_unref);
}

void remarks_take(GPtrArray *list, Remark *remark) {
    FOR_EACH (const Remark, known, list) {
        if (remarks_equal(known, remark)) {
            remark_unref(remark);
            return;
        }
    }
    g_ptr_array_add(list, remark);
}

void remarks_extend(GPtrArray *list, const GPtrArray *more) {
    FOR_EACH (const Remark, remark, more) {
        remarks_take(list, remark_ref(remark));
    }
}

bool remarks_have(const GPtrArray *list, Cause cause) {
    FOR_EACH (const Remark, remark, list) {
        if (remark->cause == cause) {
            return true;
        }
    }
    return false;
}

char *remarks_text(const GPtrArray *list, const char *separator) {
    GString *text = g_string_new(NULL);
    FOR_EACH (const Remark, remark, list) {
        g_string_append_printf(text, "%s%s", remark_index > 0 ? separator : "", remark->text);
    }
    return g_string_free(text, FALSE);
}
