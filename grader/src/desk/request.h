/* One HTTP request, once it has been let in, and the reply to it. There is no socket here. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { LONGEST_REQUEST = 1 << 20 }; /* In bytes, of a body. */

typedef enum {
    HTTP_OK = 200,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_BAD_METHOD = 405,
    HTTP_CONFLICT = 409,
    HTTP_TOO_LARGE = 413,
    HTTP_FAILED = 500,
} HttpStatus;

/* As set_error, for an error that is answered with this status. Any other gets HTTP_FAILED. */
bool refuse(GError **error, HttpStatus status, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* What a request must show: the desk's address is http://127.0.0.1:<port>/<token>/. */
typedef struct {
    int port;
    const char *token;
} Access;

/* A request as it came. A header that it lacks is NULL. */
typedef struct {
    const char *method;
    const char *target; /* The path and the query, still escaped. */
    const char *host;
    const char *origin;
    const char *body;
    gsize body_size;
} RawRequest;

typedef struct {
    bool is_change;     /* A POST. Nothing else changes a file. */
    char *root;         /* "/<token>/" */
    char *path;         /* What follows that, still escaped. */
    GHashTable *fields; /* Those of the query and of the form, in valid UTF-8. */
} Request;

/* Whether a request comes from the desk's own pages. It reads no body, so call it first. */
bool is_admitted(const Access *access_rule, const RawRequest *raw, GError **error);

/* Reads a request that was admitted. */
Request *request_new(const Access *access_rule, const RawRequest *raw, GError **error);
void request_free(Request *request);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Request, request_free)

/* "" if it has no such field. */
const char *request_field(const Request *request, const char *name);

typedef struct {
    HttpStatus status;
    const char *type;
    GString *body; /* The server takes it over. */
} Reply;

/* The error's message, as plain text. */
Reply error_reply(const GError *error);

/* ---- The server ----
 *
 * Listens on 127.0.0.1, and hands on the requests that its Access admits, one at a time. */

typedef struct Server Server;
typedef Reply Responder(void *context, const Request *request);

/* Port 0 is any free one. Each server has a new random token. */
Server *server_new(int port, Responder *respond, void *context, GError **error);
void server_free(Server *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Server, server_free)

/* The address to open, with the token. The caller frees it. */
char *server_address(const Server *server);

/* Waits for requests, for that long at most or until a signal comes, and answers them. */
void server_serve(Server *server, int milliseconds);
