/*
 * A real PostgreSQL primary and its synchronous standby, in a scratch directory and on a loopback
 * address of their own. It needs no test framework: a failure prints its cause and aborts.
 */
#ifndef TESTS_CLUSTER_SUPPORT_DATABASE_H
#define TESTS_CLUSTER_SUPPORT_DATABASE_H

#include "io/file.h"

#include <sys/types.h>

struct database_server {
    char name[8];
    uint16_t port;
    pid_t process; /* It is 0 if none runs. */
};

struct test_database {
    struct path folder; /* It has each server's data as NAME, and its output as NAME.log. */
    char host[16];
    char password[33];
    struct database_server servers[2];
    struct database_server *primary;
    struct database_server *standby;
    char conninfo[192]; /* It names both servers, and an ordinary user. */
    char answer[256];
    struct pg_conn *blocker;
};

bool database_is_installed(void);

/* These start both servers, or only a primary that waits for no standby. Do not move the struct. */
void database_open(struct test_database *database);
void database_open_alone(struct test_database *database);

/* Ends the servers, and deletes their files. A zeroed struct may be closed too. */
void database_close(struct test_database *database);

/* Sends a signal, such as SIGSTOP or SIGCONT, to all of a server's processes. */
void database_signal(const struct database_server *server, int signal);

/* Kills all of a server's processes, if it runs. */
void database_kill(struct database_server *server);

/* Starts a server on the data that it has, and waits until it accepts connections. */
void database_start(struct test_database *database, struct database_server *server);

/*
 * Promotes the standby, and swaps `primary` and `standby`. The old primary is left as it is, and
 * nothing commits until database_replace_standby.
 */
void database_promote(struct test_database *database);

/* Kills the standby, makes a new one from the primary, and waits until that is synchronous. */
void database_replace_standby(struct test_database *database);

/* These hold up every append, or the end of an erasure's rewrite, and leave the lease alone. */
void database_block_appends(struct test_database *database);
void database_block_rewrites(struct test_database *database);

/* The first waits until something is held up so, and the second lets it go on. */
void database_await_blocked(struct test_database *database);
void database_unblock(struct test_database *database);

/* Runs SQL as the superuser, and returns the first value, or "". It lasts until the next call. */
const char *database_ask(struct test_database *database, const struct database_server *server,
                         const char *sql);

#endif
