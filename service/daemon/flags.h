/* The command line of playlogd. */
#ifndef SERVICE_DAEMON_FLAGS_H
#define SERVICE_DAEMON_FLAGS_H

#include "io/error.h"
#include "service/transport/limits.h"

#include <stdbool.h>
#include <stddef.h>

#define NO_PORT UINT32_MAX

/* A text is NULL if it has no default and was not given. */
struct settings {
    const char *database;
    const char *listen;
    uint32_t port;
    const char *certificate;
    const char *key;
    bool is_insecure;
    uint32_t diagnostics_port; /* or NO_PORT */
    const char *diagnostics_listen;
    const char *log_format;
    bool logs_json;
    bool shows_help;
    bool shows_version;
    struct http_server_limits transport;
    struct rule_limits rules;
};

enum flag_type {
    FLAG_SWITCH, /* bool */
    FLAG_TEXT,   /* const char * */
    FLAG_NUMBER, /* uint32_t */
};

/* The parser, the help, the man page and the completions all read these. */
struct flag {
    const char *name;
    const char *value_name; /* NULL for a switch. Choices are written "one|other". */
    const char *help;
    enum flag_type type;
    size_t offset; /* within struct settings */
    uint32_t least;
    uint32_t most;
};

struct flag_group {
    const char *heading;
    const struct flag *flags; /* They end with one that has no name. */
};

/* Ends with one that has no heading. */
extern const struct flag_group flag_groups[];

/*
 * `arguments` follow the program's name, and end in NULL.
 * Errors: PLAYLOG_INVALID_ARGUMENT. Even then, `logs_json` tells how to report it.
 */
playlog_result flags_parse(char **arguments, struct settings *settings, playlog_error *error);

void flags_print_help(void);

#endif
