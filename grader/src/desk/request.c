#include "desk/request.h"

#include "base/list.h"
#include "base/text.h"

static GQuark refusal_domain(void) {
    return g_quark_from_static_string("desk refusal");
}

bool refuse(GError **error, HttpStatus status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(refusal_domain(), status, format, arguments));
    va_end(arguments);
    return false;
}

Reply error_reply(const GError *error) {
    g_autofree char *message = printable(error->message);
    return (Reply){error->domain == refusal_domain() ? (HttpStatus)error->code : HTTP_FAILED,
                   "text/plain; charset=utf-8", g_string_new(message)};
}

/* ---- Who is let in ---- */

/* A browser leaves port 80 unsaid. */
static bool names_desk(const Access *access_rule, const char *scheme, const char *header) {
    FOR_EACH_TEXT (name, TEXTS("127.0.0.1", "localhost")) {
        g_autofree char *bare = g_strconcat(scheme, name, NULL);
        g_autofree char *whole = g_strdup_printf("%s:%d", bare, access_rule->port);
        if (g_ascii_strcasecmp(header, whole) == 0 ||
            (access_rule->port == 80 && g_ascii_strcasecmp(header, bare) == 0)) {
            return true;
        }
    }
    return false;
}

/* It takes as long wherever a guess goes wrong. */
static bool has_token(const Access *access_rule, const char *target) {
    const gsize length = strlen(access_rule->token);
    if (*target != '/' || strlen(target) < length + 2 || target[length + 1] != '/') {
        return false;
    }
    unsigned difference = 0;
    for (gsize i = 0; i < length; i++) {
        difference |= (unsigned char)(target[i + 1] ^ access_rule->token[i]);
    }
    return difference == 0;
}

bool is_admitted(const Access *access_rule, const RawRequest *raw, GError **error) {
    if (raw->host == NULL || !names_desk(access_rule, "", raw->host)) {
        return refuse(error, HTTP_FORBIDDEN, "The Host of this request is not 127.0.0.1:%d.",
                      access_rule->port);
    }
    if (raw->origin != NULL && !names_desk(access_rule, "http://", raw->origin)) {
        return refuse(error, HTTP_FORBIDDEN, "The Origin of this request is not the desk.");
    }
    if (!has_token(access_rule, raw->target)) {
        return refuse(error, HTTP_FORBIDDEN,
                      "This address lacks the desk's token, which is new at each start. Open the "
                      "whole address that `examiner review` printed last.");
    }
    return g_strv_contains(TEXTS("GET", "HEAD", "POST"), raw->method) ||
           refuse(error, HTTP_BAD_METHOD, "The desk answers GET and POST only.");
}

/* ---- What they ask ---- */

static bool read_fields(Request *request, const char *text, gsize size, GError **error) {
    if (memchr(text, '\0', size) != NULL || memmem(text, size, "%00", 3) != NULL) {
        return refuse(error, HTTP_BAD_REQUEST, "This request holds a NUL character.");
    }
    g_autoptr(GError) cause = NULL;
    GUriParamsIter fields;
    g_uri_params_iter_init(&fields, text, (gssize)size, "&", G_URI_PARAMS_WWW_FORM);
    for (char *name, *value; g_uri_params_iter_next(&fields, &name, &value, &cause);) {
        if (!g_hash_table_replace(request->fields, name, value)) {
            return refuse(error, HTTP_BAD_REQUEST, "This request gives \"%.40s\" twice.", name);
        }
    }
    return cause == NULL ||
           refuse(error, HTTP_BAD_REQUEST, "This request is not a form: %s.", cause->message);
}

Request *request_new(const Access *access_rule, const RawRequest *raw, GError **error) {
    const char *path = raw->target + strlen(access_rule->token) + 2;
    const char *end = strchrnul(path, '?');
    const char *query = end + (*end == '?');
    g_autoptr(Request) request = g_new(Request, 1);
    *request = (Request){g_str_equal(raw->method, "POST"),
                         g_strndup(raw->target, path - raw->target), g_strndup(path, end - path),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return read_fields(request, query, strlen(query), error) &&
                   read_fields(request, raw->body, raw->body_size, error)
               ? g_steal_pointer(&request)
               : NULL;
}

void request_free(Request *request) {
    g_free(request->root);
    g_free(request->path);
    g_hash_table_unref(request->fields);
    g_free(request);
}

const char *request_field(const Request *request, const char *name) {
    const char *value = g_hash_table_lookup(request->fields, name);
    return value != NULL ? value : "";
}
