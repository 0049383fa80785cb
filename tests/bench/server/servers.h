/* The two sides, each a process on loopback with the files of the working directory. */
#ifndef TESTS_BENCH_SERVER_SERVERS_H
#define TESTS_BENCH_SERVER_SERVERS_H

#include <stdint.h>
#include <sys/types.h>

#define DATABASE "database"

struct running {
    pid_t process;
    uint16_t port;
};

/* Starts the server with its throttles lifted, as all the load comes from one address. */
struct running playlogd_start(void);
struct running playlogd_start_on(uint16_t port);
struct running playlogd_start_node(const char *store, const char *conninfo);
void playlogd_stop(struct running server);

/* Waits for a line of a server's output, counted from 1, and returns the port that it ends in. */
uint16_t await_port(pid_t process, const char *path, uint32_t line_number);

/* Starts the baseline, libevent's own TLS sending back what it gets. End it with process_kill. */
struct running echo_start(void);

/* Returns the memory that a process has in use, without the pages of the files that it maps. */
uint64_t resident_bytes(pid_t process);

#endif
