#include "service/daemon/flags.h"

#include "service/transport/text.h"

#include <inttypes.h>
#include <stdio.h>

#define LOOPBACK "127.0.0.1"

enum {
    DEFAULT_PORT = 47831
};

static const char usage[] =
    "usage: playlogd --database PATH (--cert PATH --key PATH | --insecure-loopback) [FLAG...]\n"
    "  --database PATH                The store's directory, created if it is missing\n"
    "  --listen ADDRESS               Numeric IPv4 or IPv6 (" LOOPBACK ")\n"
    "  --port N                       0 picks a free one (47831)\n"
    "  --cert PATH                    The certificate chain, as PEM; SIGHUP reads it again\n"
    "  --key PATH                     Its private key, as PEM\n"
    "  --insecure-loopback            Serve plain HTTP, on a loopback address only\n"
    "  --diagnostics-port N           Serve /healthz, /readyz and /metrics there\n"
    "  --diagnostics-listen ADDRESS   A loopback address for them (" LOOPBACK ")\n"
    "  --log-format FORMAT            human or json (human)\n"
    "  --help, --version\n";

void flags_print_help(void)
{
#define PRINT_LIMIT(member, flag, value, help) \
    printf("  --%-28s %s (%" PRIu32 ")\n", flag " N", help, (uint32_t)(value));

    printf("%s\nConnections and timeouts:\n", usage);
    TRANSPORT_LIMITS(PRINT_LIMIT)
    printf("\nCapacities and throttles of the rules:\n");
    RULE_LIMITS(PRINT_LIMIT)
}

/* Where a flag's value goes. One of the pointers is set. */
struct flag {
    const char *name;
    bool *is_on;
    const char **text;
    uint32_t *number;
    uint32_t least;
    uint32_t most;
};

static playlog_result set_value(const struct flag *flag, const char *value, playlog_error *error)
{
    if (!value) return fail(error, PLAYLOG_INVALID_ARGUMENT, "%s needs a value", flag->name);
    if (flag->text) {
        *flag->text = value;
        return PLAYLOG_OK;
    }
    if (parse_digits(span_of(value), 10, flag->most, flag->number) && *flag->number >= flag->least)
        return PLAYLOG_OK;
    return fail(error, PLAYLOG_INVALID_ARGUMENT, "%s takes a number from %" PRIu32 " to %" PRIu32,
                flag->name, flag->least, flag->most);
}

/* It reads on after a fault, as a later flag may say how that is to be reported. */
static playlog_result read_flags(const struct flag *flags, char **arguments, playlog_error *error)
{
    playlog_result result = PLAYLOG_OK;
    while (*arguments) {
        const char *name = *arguments++;
        const struct flag *flag = flags;
        while (flag->name && strcmp(flag->name, name) != 0)
            flag++;

        if (!flag->name) {
            result = fail(error, PLAYLOG_INVALID_ARGUMENT, "unknown flag %s; try --help", name);
        } else if (flag->is_on) {
            *flag->is_on = true;
        } else {
            const char *value = *arguments ? *arguments++ : NULL;
            if (set_value(flag, value, error) != PLAYLOG_OK) result = PLAYLOG_INVALID_ARGUMENT;
        }
    }
    return result;
}

static playlog_result check_settings(struct settings *settings, const char *log_format,
                                     playlog_error *error)
{
    if (!settings->logs_json && strcmp(log_format, "human") != 0)
        return fail(error, PLAYLOG_INVALID_ARGUMENT, "--log-format takes human or json");
    if (!settings->database || !*settings->database)
        return fail(error, PLAYLOG_INVALID_ARGUMENT, "--database is required; try --help");
    if (settings->diagnostics_listen && settings->diagnostics_port == NO_PORT)
        return fail(error, PLAYLOG_INVALID_ARGUMENT,
                    "--diagnostics-listen needs --diagnostics-port");
    if (!settings->diagnostics_listen) settings->diagnostics_listen = LOOPBACK;
    return PLAYLOG_OK;
}

playlog_result flags_parse(char **arguments, struct settings *settings, playlog_error *error)
{
#define TRANSPORT_FLAG(member, flag, value, help) \
    {"--" flag, .number = &settings->transport.member, .least = 1, .most = UINT32_MAX},
#define RULE_FLAG(member, flag, value, help) \
    {"--" flag, .number = &settings->rules.member, .most = UINT32_MAX},

    *settings = (struct settings){
        .listen = LOOPBACK,
        .port = DEFAULT_PORT,
        .diagnostics_port = NO_PORT,
        .transport = DEFAULT_TRANSPORT_LIMITS,
        .rules = DEFAULT_RULE_LIMITS,
    };
    const char *log_format = "human";
    /* clang-format off */
    const struct flag flags[] = {
        {"--database", .text = &settings->database},
        {"--listen", .text = &settings->listen},
        {"--port", .number = &settings->port, .most = UINT16_MAX},
        {"--cert", .text = &settings->certificate},
        {"--key", .text = &settings->key},
        {"--insecure-loopback", .is_on = &settings->is_insecure},
        {"--diagnostics-port", .number = &settings->diagnostics_port, .most = UINT16_MAX},
        {"--diagnostics-listen", .text = &settings->diagnostics_listen},
        {"--log-format", .text = &log_format},
        {"--help", .is_on = &settings->shows_help},
        {"--version", .is_on = &settings->shows_version},
        TRANSPORT_LIMITS(TRANSPORT_FLAG)
        RULE_LIMITS(RULE_FLAG)
        {0},
    };
    /* clang-format on */

    playlog_result result = read_flags(flags, arguments, error);
    settings->logs_json = strcmp(log_format, "json") == 0;
    if (settings->shows_help || settings->shows_version) return PLAYLOG_OK;
    return result == PLAYLOG_OK ? check_settings(settings, log_format, error) : result;
}
