/* All that playlogd prints while it runs, as plain lines or as JSON. None holds a client's data. */
#ifndef SERVICE_DAEMON_OUTPUT_H
#define SERVICE_DAEMON_OUTPUT_H

#include "service/daemon/flags.h"
#include "service/transport/metrics.h"

/* A start that fails prints a code. Scripts match the codes, so they are those of CNA's server. */
#define OTHER_START_FAILURE "CONFIGURATION_OR_TRANSPORT_FAILURE"
#define CLUSTER_FAILURE "CLUSTER_FAILURE" /* This one is playlogd's own. */

/* Prints why the server could not start. Only a terminal is told the cause. */
void print_start_failure(const struct daemon_settings *settings, const char *code,
                         const char *cause);

/* These announce that a port is open. */
void print_listening(const struct daemon_settings *settings, uint16_t port);
void print_diagnostics_listening(const struct daemon_settings *settings, uint16_t port);
void print_console_listening(const struct daemon_settings *settings, uint16_t port, bool has_tls);

/* Prints the responses and refusals since `before`, and the connections that are open now. */
void print_statistics(const struct daemon_settings *settings, const struct server_metrics *now,
                      const struct server_metrics *before);

/* These report how reloading the certificate went. */
void print_reload(const struct daemon_settings *settings);
void print_reload_failure(const struct daemon_settings *settings, const char *cause);

/* Announces a change of a node's role, or of its database. Any thread may call it. */
void print_cluster_news(const struct daemon_settings *settings, const char *news);

/* Reports that a correction does not show yet. Any thread may call it. */
void print_problem(const struct daemon_settings *settings, const char *event, const char *cause);

#endif
