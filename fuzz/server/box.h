/*
 * A server in a box: the real dispatcher on a real log, with an operator, but no socket or thread.
 */
#ifndef FUZZ_SERVER_BOX_H
#define FUZZ_SERVER_BOX_H

#include "service/queue/dispatcher.h"

/* It must not move while it is open. */
struct box {
    struct log *log;
    struct dispatcher dispatcher;
    struct executor operator_executor;
    playlog_error error;
};

/* Takes the log. Close the box in any case. It makes passwords cheap for the whole process. */
playlog_result box_open(struct box *box, struct log *log);

/* Does the same for a store that playlogd is serving. */
playlog_result box_open_beside_server(struct box *box, struct log *log);
void box_close(struct box *box);

/* Restarts the server. After a crash it has neither marked its end nor taken a snapshot. */
playlog_result box_restart(struct box *box, bool has_crashed);

typedef void request_sink(void *context, struct server_request *request);

/*
 * Serves a list of requests, joined by `next`, as if they had come at once. The sink, which may be
 * NULL, gets them in the order in which they were decided.
 */
void box_serve(struct box *box, struct server_request *requests, request_sink *sink, void *context);

/* This is an operator's command. */
struct box_command {
    const char *operation;
    const char *title;
    const char *arguments; /* They are JSON. */
    struct span parts;
    struct span bytes;
};

enum wire_code box_command(struct box *box, struct box_command command);

/* Creates an account, and puts its id in `id`. */
enum wire_code box_add_account(struct box *box, const char *username, const char *gamertag,
                               const char *password, struct id *id);

/*
 * Returns NULL if a fold, an image and a replay of the log all give the live state, or the fault.
 */
const char *box_audit(struct box *box);

#endif
