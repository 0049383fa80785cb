#include "service/daemon/flags.h"

#include "service/transport/text.h"

#include <inttypes.h>
#include <stdio.h>

#define DEFAULT_PORT 47831
#define DEFAULT_LOG_FORMAT "human"

#define TEXT_OF(token) #token
#define NUMBER_TEXT(macro) TEXT_OF(macro)

#define MEMBER(name) offsetof(struct daemon_settings, name)
#define SWITCH(member) FLAG_SWITCH, MEMBER(member), 0, 0
#define TEXT(member) FLAG_TEXT, MEMBER(member), 0, 0
#define NUMBER(member, least, most) FLAG_NUMBER, MEMBER(member), (least), (most)

#define TRANSPORT_FLAG(member, flag, value, help) \
    {"--" flag, "N", help " (" #value ")", NUMBER(server.member, 1, UINT32_MAX)},
#define RULE_FLAG(member, flag, value, help) \
    {"--" flag, "N", help " (" #value ")", NUMBER(rules.member, 0, UINT32_MAX)},

/* clang-format off */
static const struct daemon_flag general_flags[] = {
    {"--database", "PATH", "The store's directory, created if it is missing", TEXT(database)},
    {"--postgres", "CONNINFO", "Join the cluster in that database, with the store as a copy",
     TEXT(postgres)},
    {"--node-address", "ADDRESS", "Where other nodes reach this one, perhaps with :PORT (" LOOPBACK ")",
     TEXT(node_address)},
    {"--node-listen", "ADDRESS", "Listen for them here instead, as behind NAT", TEXT(node_listen)},
    {"--listen", "ADDRESS", "Numeric IPv4 or IPv6 (" LOOPBACK ")", TEXT(listen)},
    {"--port", "N", "0 picks a free one (" NUMBER_TEXT(DEFAULT_PORT) ")",
     NUMBER(port, 0, UINT16_MAX)},
    {"--cert", "PATH", "The certificate chain, as PEM; SIGHUP reads it again", TEXT(certificate)},
    {"--key", "PATH", "Its private key, as PEM", TEXT(key)},
    {"--insecure-loopback", NULL, "Serve plain HTTP, on a loopback address only",
     SWITCH(is_insecure)},
    {"--trusted-proxies", "LIST", "Those whose X-Forwarded-For or PROXY header is believed",
     TEXT(proxy_list)},
    {"--diagnostics-port", "N", "Serve /healthz, /readyz and /metrics there",
     NUMBER(diagnostics_port, 0, UINT16_MAX)},
    {"--diagnostics-listen", "ADDRESS", "A loopback address for them (" LOOPBACK ")",
     TEXT(diagnostics_listen)},
    {"--console-port", "N", "Serve the operators' web console there",
     NUMBER(console_port, 0, UINT16_MAX)},
    {"--console-listen", "ADDRESS", "Serve it on this address with TLS, not on " LOOPBACK " without",
     TEXT(console_listen)},
    {"--log-format", "human|json", "How lines are printed (" DEFAULT_LOG_FORMAT ")",
     TEXT(log_format)},
    {"--help", NULL, "Print this help", SWITCH(shows_help)},
    {"--version", NULL, "Print the version", SWITCH(shows_version)},
    {0},
};
static const struct daemon_flag http_server_flags[] = {TRANSPORT_LIMITS(TRANSPORT_FLAG) {0}};
static const struct daemon_flag rule_flags[] = {RULE_LIMITS(RULE_FLAG) {0}};
/* clang-format on */

const struct daemon_flag_group flag_groups[] = {
    {"Serving", general_flags},
    {"Connections and timeouts", http_server_flags},
    {"Capacities and throttles of the rules", rule_flags},
    {0},
};

void flags_print_help(void)
{
    enum {
        USAGE_WIDTH = 30
    };
    puts(
        "usage: playlogd --database PATH (--cert PATH --key PATH | --insecure-loopback) [FLAG...]");
    for (const struct daemon_flag_group *group = flag_groups; group->heading; group++) {
        printf("\n%s:\n", group->heading);
        for (const struct daemon_flag *flag = group->flags; flag->name; flag++)
            printf("  %s %-*s %s\n", flag->name, USAGE_WIDTH - (int)strlen(flag->name),
                   flag->value_name ? flag->value_name : "", flag->help);
    }
}

static const struct daemon_flag *find_flag(const char *name)
{
    for (const struct daemon_flag_group *group = flag_groups; group->heading; group++) {
        for (const struct daemon_flag *flag = group->flags; flag->name; flag++) {
            if (strcmp(flag->name, name) == 0) return flag;
        }
    }
    return NULL;
}

static playlog_result set_value(const struct daemon_flag *flag, const char *value, void *member,
                                playlog_error *error)
{
    if (!value) return fail(error, PLAYLOG_INVALID_ARGUMENT, "%s needs a value", flag->name);
    if (flag->type == FLAG_TEXT) {
        *(const char **)member = value;
        return PLAYLOG_OK;
    }
    uint32_t *number = member;
    if (parse_digits(span_of(value), 10, flag->most, number) && *number >= flag->least)
        return PLAYLOG_OK;
    return fail(error, PLAYLOG_INVALID_ARGUMENT, "%s takes a number from %" PRIu32 " to %" PRIu32,
                flag->name, flag->least, flag->most);
}

/* A stray word may be a piece of a connection string that was not quoted, and so a password. */
static playlog_result fail_unknown(const char *word, const struct daemon_settings *settings,
                                   playlog_error *error)
{
    if (settings->postgres && word[0] != '-')
        return fail(error, PLAYLOG_INVALID_ARGUMENT, "--postgres takes one argument; quote it");
    bool may_be_conninfo = strstr(word, "postgres") || strstr(word, "password");
    int shown = (int)(may_be_conninfo ? strcspn(word, "=: ") : strlen(word));
    return fail(error, PLAYLOG_INVALID_ARGUMENT, "unknown flag %.*s; try --help", shown, word);
}

/* Reads on after a fault, because a later flag may say how to report it. */
static playlog_result read_flags(char **arguments, struct daemon_settings *settings,
                                 playlog_error *error)
{
    playlog_result result = PLAYLOG_OK;
    while (*arguments) {
        const char *name = *arguments++;
        const struct daemon_flag *flag = find_flag(name);
        if (!flag) {
            result = fail_unknown(name, settings, error);
            continue;
        }
        void *member = (char *)settings + flag->offset;
        if (flag->type == FLAG_SWITCH) {
            *(bool *)member = true;
            continue;
        }
        const char *value = *arguments ? *arguments++ : NULL;
        if (set_value(flag, value, member, error) != PLAYLOG_OK) result = PLAYLOG_INVALID_ARGUMENT;
    }
    return result;
}

static playlog_result check_settings(struct daemon_settings *settings, playlog_error *error)
{
    if (!settings->logs_json && strcmp(settings->log_format, "human") != 0)
        return fail(error, PLAYLOG_INVALID_ARGUMENT, "--log-format takes human or json");
    if (!settings->database || !*settings->database)
        return fail(error, PLAYLOG_INVALID_ARGUMENT, "--database is required; try --help");
    if (settings->diagnostics_listen && settings->diagnostics_port == NO_PORT)
        return fail(error, PLAYLOG_INVALID_ARGUMENT,
                    "--diagnostics-listen needs --diagnostics-port");
    if (settings->console_listen && settings->console_port == NO_PORT)
        return fail(error, PLAYLOG_INVALID_ARGUMENT, "--console-listen needs --console-port");
    if ((settings->node_address || settings->node_listen) && !settings->postgres)
        return fail(error, PLAYLOG_INVALID_ARGUMENT,
                    "--node-address and --node-listen need --postgres");
    if (settings->node_listen && !settings->node_address)
        return fail(error, PLAYLOG_INVALID_ARGUMENT, "--node-listen needs --node-address");
    if (!proxies_parse(span_of(settings->proxy_list), &settings->proxies))
        return fail(error, PLAYLOG_INVALID_ARGUMENT,
                    "--trusted-proxies takes up to %d numeric addresses or ranges, as in "
                    "127.0.0.1,10.0.0.0/8",
                    PROXY_RANGES_MAX);
    if (!settings->node_address) settings->node_address = LOOPBACK;
    if (!settings->diagnostics_listen) settings->diagnostics_listen = LOOPBACK;
    return PLAYLOG_OK;
}

playlog_result flags_parse(char **arguments, struct daemon_settings *settings, playlog_error *error)
{
    *settings = (struct daemon_settings){
        .listen = LOOPBACK,
        .port = DEFAULT_PORT,
        .diagnostics_port = NO_PORT,
        .console_port = NO_PORT,
        .log_format = DEFAULT_LOG_FORMAT,
        .server = DEFAULT_TRANSPORT_LIMITS,
        .rules = DEFAULT_RULE_LIMITS,
    };
    playlog_result result = read_flags(arguments, settings, error);
    settings->logs_json = strcmp(settings->log_format, "json") == 0;
    if (settings->shows_help || settings->shows_version) return PLAYLOG_OK;
    return result == PLAYLOG_OK ? check_settings(settings, error) : result;
}
