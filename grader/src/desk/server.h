/* Listens on 127.0.0.1, and hands on the requests that its Access admits, one at a time. */
#pragma once

#include "desk/request.h"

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
