/*
 * A server in a box: the real dispatcher on a real log, with an operator, but no socket or thread.
 */
#ifndef SERVICE_BOX_BOX_H
#define SERVICE_BOX_BOX_H

#include "service/queue/dispatcher.h"

/* It must not move while it is open. */
struct server_box {
    struct log *log;
    struct dispatcher dispatcher;
    struct executor operator_executor;
    playlog_error error;
};

/* Takes the log. Close the box in any case. It makes passwords cheap for the whole process. */
playlog_result box_open(struct server_box *box, struct log *log);

/* Does the same for a store that playlogd is serving. */
playlog_result box_open_beside_server(struct server_box *box, struct log *log);
void box_close(struct server_box *box);

/* Restarts the server. After a crash it has neither marked its end nor taken a snapshot. */
playlog_result box_restart(struct server_box *box, bool has_crashed);

typedef void request_sink(void *context, struct server_request *request);

/*
 * Serves a list of requests, joined by `next`, as if they had come at once. The sink, which may be
 * NULL, gets them in the order in which they were decided.
 */
void box_serve(struct server_box *box, struct server_request *requests, request_sink *sink,
               void *context);

/* This is an operator's command. */
struct box_command {
    const char *operation;
    const char *title;
    const char *arguments; /* They are JSON. */
    struct span parts;
    struct span bytes;
};

enum wire_code box_command(struct server_box *box, struct box_command command);

/* Creates an account, and puts its id in `id`. */
enum wire_code box_add_account(struct server_box *box, const char *username, const char *gamertag,
                               const char *password, struct id *id);

#endif
