/* The console: web pages for a studio's support staff, served on a thread of their own. */
#ifndef SERVICE_CONSOLE_CONSOLE_H
#define SERVICE_CONSOLE_CONSOLE_H

#include "service/console/health.h"
#include "service/transport/net/proxies.h"

#include <openssl/ssl.h>

struct console;

struct console_options {
    const char *store;
    union socket_address *address; /* It gets the port that was opened. */
    SSL_CTX *tls;                  /* It is NULL for plain HTTP. */
    const struct trusted_proxies *proxies;
    struct console_health *health;
    struct problem_reporter reporter; /* It hears why the store could not be read or audited. */
};

/* Opens the port and starts the thread, which then reads the store. Errors: PLAYLOG_STORAGE. */
playlog_result console_open(const struct console_options *options, struct console **opened,
                            playlog_error *error);

/* Finishes an erasure that is under way, and stops. The console may be NULL. */
void console_close(struct console *console);

/* Takes a new certificate for new connections, if the console has TLS. Any thread may call it. */
void console_set_tls(struct console *console, SSL_CTX *tls);

#endif
