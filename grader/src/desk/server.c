#include "desk/request.h"

#include "base/error.h"

#include <arpa/inet.h>
#include <microhttpd.h>
#include <sys/random.h>
#include <unistd.h>

enum { TOKEN_WORDS = 2, IDLE_SECONDS = 60 };

struct Server {
    struct MHD_Daemon *daemon;
    Access access_rule;
    char token[16 * TOKEN_WORDS + 1];
    Responder *respond;
    void *context;
};

/* A request while it comes in: the library calls once for the headers, once for each piece of the
 * body, and once at the end. */
typedef struct {
    char *target;
    GString *body; /* NULL until the headers have come. */
} Arrival;

/* Should a student's text ever get through as markup, it still could not run or load anything. */
static const char *const HEADERS[][2] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
     "connect-src 'self'; form-action 'self'; base-uri 'self'; frame-ancestors 'none'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cache-Control", "no-store"},
};

static enum MHD_Result send_reply(struct MHD_Connection *connection, Reply reply) {
    struct MHD_Response *response =
        MHD_create_response_from_buffer(reply.body->len, reply.body->str, MHD_RESPMEM_MUST_COPY);
    g_string_free(reply.body, TRUE);
    MHD_add_response_header(response, "Content-Type", reply.type);
    for (size_t i = 0; i < G_N_ELEMENTS(HEADERS); i++) {
        MHD_add_response_header(response, HEADERS[i][0], HEADERS[i][1]);
    }
    const enum MHD_Result queued = MHD_queue_response(connection, reply.status, response);
    MHD_destroy_response(response);
    return queued;
}

static const char *header(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static bool fits(guint64 size, GError **error) {
    return size <= LONGEST_REQUEST ||
           refuse(error, HTTP_TOO_LARGE, "This request is over %d bytes.", LONGEST_REQUEST);
}

static enum MHD_Result on_request(void *data, struct MHD_Connection *connection,
                                  const char *path G_GNUC_UNUSED, const char *method,
                                  const char *version G_GNUC_UNUSED, const char *piece,
                                  size_t *piece_size, void **state) {
    const Server *server = data;
    Arrival *arrival = *state;
    RawRequest raw = {method, arrival->target, header(connection, "Host"),
                      .origin = header(connection, "Origin")};
    g_autoptr(GError) error = NULL;
    if (arrival->body == NULL) {
        const char *length = header(connection, "Content-Length");
        arrival->body = g_string_new(NULL);
        return is_admitted(&server->access_rule, &raw, &error) &&
                       (length == NULL || fits(g_ascii_strtoull(length, NULL, 10), &error))
                   ? MHD_YES
                   : send_reply(connection, error_reply(error));
    }
    if (*piece_size > 0) {
        if (fits(arrival->body->len, NULL)) {
            g_string_append_len(arrival->body, piece, (gssize)*piece_size);
        }
        *piece_size = 0;
        return MHD_YES;
    }
    raw.body = arrival->body->str;
    raw.body_size = arrival->body->len;
    g_autoptr(Request) request =
        fits(raw.body_size, &error) ? request_new(&server->access_rule, &raw, &error) : NULL;
    return send_reply(connection, request != NULL ? server->respond(server->context, request)
                                                  : error_reply(error));
}

/* This is the only call that sees the target before the library unescapes it. */
static void *on_arrival(void *data G_GNUC_UNUSED, const char *target,
                        struct MHD_Connection *connection G_GNUC_UNUSED) {
    return g_memdup2(&(Arrival){.target = g_strdup(target != NULL ? target : "")}, sizeof(Arrival));
}

static void on_departure(void *data G_GNUC_UNUSED, struct MHD_Connection *connection G_GNUC_UNUSED,
                         void **state, enum MHD_RequestTerminationCode why G_GNUC_UNUSED) {
    g_autofree Arrival *arrival = g_steal_pointer(state);
    if (arrival != NULL) {
        g_free(arrival->target);
    }
    if (arrival != NULL && arrival->body != NULL) {
        g_string_free(arrival->body, TRUE);
    }
}

static bool make_token(Server *server, GError **error) {
    guint64 words[TOKEN_WORDS];
    if (getrandom(words, sizeof words, 0) != sizeof words) {
        return set_system_error(error, "cannot make a random token");
    }
    g_snprintf(server->token, sizeof server->token,
               "%016" G_GINT64_MODIFIER "x%016" G_GINT64_MODIFIER "x", words[0], words[1]);
    server->access_rule.token = server->token;
    return true;
}

/* Returns the socket, and puts its number in `port` if that was 0. The library could make one, but
 * would not say why it cannot. */
static int listen_on(int *port, GError **error) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener < 0 ||
        setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(listener, (struct sockaddr *)&address, sizeof address) != 0 ||
        listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}) != 0) {
        set_system_error(error, "cannot listen on port %d (choose another with --port)", *port);
        close(listener);
        return -1;
    }
    *port = ntohs(address.sin_port);
    return listener;
}

Server *server_new(int port, Responder *respond, void *context, GError **error) {
    g_autoptr(Server) server = g_new(Server, 1);
    *server = (Server){.respond = respond, .context = context};
    const int listener = make_token(server, error) ? listen_on(&port, error) : -1;
    if (listener < 0) {
        return NULL;
    }
    server->access_rule.port = port;
    server->daemon = MHD_start_daemon(
        MHD_USE_EPOLL, 0, NULL, NULL, on_request, server, MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_URI_LOG_CALLBACK, on_arrival, NULL, MHD_OPTION_NOTIFY_COMPLETED, on_departure,
        NULL, MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (server->daemon == NULL) {
        set_error(error, "libmicrohttpd cannot start serving port %d", port);
        return NULL;
    }
    return g_steal_pointer(&server);
}

void server_free(Server *server) {
    g_clear_pointer(&server->daemon, MHD_stop_daemon);
    g_free(server);
}

char *server_address(const Server *server) {
    return g_strdup_printf("http://127.0.0.1:%d/%s/", server->access_rule.port, server->token);
}

void server_serve(Server *server, int milliseconds) {
    MHD_run_wait(server->daemon, milliseconds);
}
