/* The commands of playlog-admin. */
#ifndef SERVICE_ADMIN_COMMANDS_H
#define SERVICE_ADMIN_COMMANDS_H

#include "service/admin/order.h"

struct command {
    const char *name;
    const char *usage; /* Its words: one in brackets may be left out, and TITLE comes first. */
    const char *help;
    const char *operation;
    enum wire_code (*prepare)(struct order *order, const char *operation);
    /* Appends what it prints. NULL for nothing, or for what `prepare` has put there. */
    void (*show)(const struct json *result, struct buffer *output);
    /* Why the rules refuse with a code, for a command that is playlog's own. May be NULL. */
    const char *(*explain)(enum wire_code code);
};

/* An empty name ends them. */
extern const struct command commands[];

#endif
