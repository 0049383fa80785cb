/* All that playlogd prints while it runs, as plain lines or as JSON. None holds a client's data. */
#ifndef SERVICE_DAEMON_LINES_H
#define SERVICE_DAEMON_LINES_H

#include "service/daemon/flags.h"
#include "service/transport/tally.h"

/* Scripts match these, so they are CNA's. */
enum start_failure {
    START_OK,
    START_INVALID_ARGUMENT,
    START_DATABASE_IN_USE,
    START_DATABASE_LOCK_FAILED,
    START_INSECURE_BIND_REFUSED,
    START_TLS_REQUIRED,
    START_DIAGNOSTICS_BIND_REFUSED,
    START_UNSUPPORTED_DATABASE_VERSION,
    START_INTERNAL_ERROR,
    START_OTHER_FAILURE,
};

/* Only a terminal is told the cause. */
void print_start_failure(const struct settings *settings, enum start_failure failure,
                         const char *cause);

void print_listening(const struct settings *settings, uint16_t port);
void print_diagnostics_listening(const struct settings *settings, uint16_t port);

/* The counts are those since `before`. */
void print_statistics(const struct settings *settings, const struct tally *now,
                      const struct tally *before);

void print_reload(const struct settings *settings);
void print_reload_failure(const struct settings *settings, const char *cause);

#endif
