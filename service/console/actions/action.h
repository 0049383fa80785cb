/* An action is something that an operator does to the store, through a form that asks why. */
#ifndef SERVICE_CONSOLE_ACTIONS_ACTION_H
#define SERVICE_CONSOLE_ACTIONS_ACTION_H

#include "service/console/http/visit.h"

/* What the query and the form ask for. Its texts last as long as the visit. */
struct action_request {
    const char *heading;
    const char *consequence;
    const char *done; /* The next page says this. */
    const char *verb; /* If this is set, it replaces the action's. */

    /* These are the words of a command of playlog-admin's, and its option. */
    const char *words[6];
    const char *until;
    /* What playlog-admin has no command for is an operation, with its JSON and perhaps a part. */
    const char *operation;
    const char *arguments;
    struct event revocation;
};

struct console_action {
    const char *name;
    const char *verb;
    /* Fills in the request. Returns false if what it is about does not exist. */
    bool (*describe)(struct visit *visit, const struct account_event *account,
                     struct action_request *request);
    void (*put_fields)(struct visit *visit); /* It may be NULL. */
    bool is_on_player;                       /* The query's `id` gives the account. */
    bool is_final; /* It cannot be undone, so the operator types the gamertag too. */
    bool erases;
};

/* An action without a name ends them. */
extern const struct console_action console_actions[];

/* Wipes the text of an account that has just been erased, on a thread, and then answers. */
enum console_status wipe_erased(struct visit *visit);

#endif
