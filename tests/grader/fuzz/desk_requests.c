/* What the desk reads of a request, and the anonymiser over what it shows. The input is five lines:
 * the method, the target, the Host, the Origin and the body. */
#include "base/encoding.h"
#include "base/list.h"
#include "desk/anonymise.h"
#include "desk/request.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const Access ACCESS = {8, "t"};

static void check_request(const RawRequest *raw) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Request) request = request_new(&ACCESS, raw, &error);
    g_assert((request == NULL) == (error != NULL));
    if (request == NULL) {
        g_autoptr(GString) message = error_reply(error).body;
        g_assert(g_utf8_validate(message->str, -1, NULL));
        return;
    }
    g_autoptr(GList) values = g_hash_table_get_values(request->fields);
    for (const GList *value = values; value != NULL; value = value->next) {
        g_assert(g_utf8_validate(value->data, -1, NULL));
    }
}

static guint count_lines(const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    return g_strv_length(lines);
}

/* Comments are placed by line, so no line may move. */
static void check_mask(const char *student, const char *text) {
    g_autoptr(ExamResult) result = result_new();
    result->student = decode_text(student, strlen(student));
    const SourceFile *file = LIST_ADD(result->sources, SourceFile, g_strdup("a.c"), g_strdup("a.c"),
                                      decode_text(text, strlen(text)));
    const guint lines = count_lines(file->text);
    Anonymiser *anonymiser = anonymiser_new();
    anonymiser_learn(anonymiser, result);
    anonymise_result(anonymiser, result);
    anonymiser_free(anonymiser);
    g_assert(count_lines(file->text) == lines);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_strndup(size > 0 ? (const char *)data : "", size);
    g_auto(GStrv) lines = g_strsplit(text, "\n", 5);
    if (g_strv_length(lines) < 5) {
        return 0;
    }
    const RawRequest raw = {lines[0], lines[1], lines[2], lines[3], lines[4], strlen(lines[4])};
    if (is_admitted(&ACCESS, &raw, NULL)) {
        g_assert(g_str_has_prefix(raw.target, "/t/") && g_str_has_suffix(raw.host, ":8"));
        g_assert(g_str_has_suffix(raw.origin, ":8"));
    }
    g_autofree char *target = g_strconcat("/t/", lines[1], NULL);
    const RawRequest admitted = {"POST", target, "localhost:8", NULL, raw.body, raw.body_size};
    g_assert(is_admitted(&ACCESS, &admitted, NULL));
    check_request(&admitted);
    check_mask(lines[0], lines[4]);
    return 0;
}
