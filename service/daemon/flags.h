/* The command line of playlogd. */
#ifndef SERVICE_DAEMON_FLAGS_H
#define SERVICE_DAEMON_FLAGS_H

#include "io/error.h"
#include "service/transport/limits.h"
#include "service/transport/net/proxies.h"

#include <stdbool.h>
#include <stddef.h>

#define NO_PORT UINT32_MAX
#define LOOPBACK "127.0.0.1"

/* A text is NULL if it has no default and was not given. */
struct daemon_settings {
    const char *database;
    const char *postgres;
    const char *node_address;
    const char *node_listen;
    const char *listen;
    uint32_t port;
    const char *certificate;
    const char *key;
    bool is_insecure;
    const char *proxy_list;
    struct trusted_proxies proxies;
    uint32_t diagnostics_port; /* It is NO_PORT if the flag was not given. */
    const char *diagnostics_listen;
    uint32_t console_port; /* It is NO_PORT if the flag was not given. */
    const char *console_listen;
    const char *log_format;
    bool logs_json;
    bool shows_help;
    bool shows_version;
    struct http_server_limits server;
    struct rule_limits rules;
};

enum flag_type {
    FLAG_SWITCH, /* It sets a bool. */
    FLAG_TEXT,   /* It sets a const char *. */
    FLAG_NUMBER, /* It sets a uint32_t. */
};

/* The parser, the help, the man page and the completions all read these. */
struct daemon_flag {
    const char *name;
    const char *value_name; /* A switch has NULL. Choices are written "one|other". */
    const char *help;
    enum flag_type type;
    size_t offset; /* The value is here in struct daemon_settings. */
    uint32_t least;
    uint32_t most;
};

struct daemon_flag_group {
    const char *heading;
    const struct daemon_flag *flags; /* They end with one that has no name. */
};

/* A group without a heading ends them. */
extern const struct daemon_flag_group flag_groups[];

/*
 * Reads the arguments that follow the program's name, up to a NULL.
 * Errors: PLAYLOG_INVALID_ARGUMENT. Even then, `logs_json` says how to report it.
 */
playlog_result flags_parse(char **arguments, struct daemon_settings *settings,
                           playlog_error *error);

void flags_print_help(void);

#endif
