/* Gives access to the clock, randomness and the process's environment. */
#ifndef IO_SYSTEM_H
#define IO_SYSTEM_H

#include "io/file.h"

/* Starts libsodium, which randomness and digests need. It may be called again. */
playlog_result system_start(playlog_error *error);

/* Returns the time in UTC. */
playlog_ticks clock_now(void);

struct clock_reading {
    playlog_ticks wall;
    playlog_ticks steady; /* Setting the clock does not move this. */
};

/*
 * Reads both clocks for a server's rules. PLAYLOG_CLOCK_OFFSET_FILE may name a file with seconds to
 * add to both, and then seconds to add to the wall clock alone.
 */
struct clock_reading clock_read_shifted(void);

#define MILLISECOND_NS INT64_C(1000000)
#define SECOND_NS INT64_C(1000000000)

/* Returns nanoseconds on a clock that only goes forward. */
int64_t clock_steady_ns(void);

/* Returns the time since the machine booted, which goes on while it sleeps and cannot be set. */
playlog_ticks clock_uptime(void);

/* Appends what tells this machine from others, and this boot. Returns false if the second is
 * unknown. */
bool machine_identify(struct buffer *machine, struct buffer *boot);

/* Converts a Unix time, and clamps it to the range of ticks. */
playlog_ticks ticks_of_unix_time(int64_t seconds);

void random_bytes(void *out, size_t size);
uint32_t random_number(void);

/* These zero a secret, which may be NULL, in a way that no compiler omits. The second frees it. */
void memory_wipe(void *secret, size_t size);
void secret_buffer_free(struct buffer *buffer);

/* Returns a variable's value, or NULL if it is unset or empty. */
const char *environment_get(const char *name);

/* Sets a variable, or with NULL unsets it; false means no memory. The library never calls this. */
bool environment_set(const char *name, const char *value);

/* Finds the directory that holds the running program. */
playlog_result executable_directory(struct path *directory, playlog_error *error);

struct language_name {
    char text[32];
};

/* Returns the user's language, such as "pt-BR", or "" where only the environment tells it. */
struct language_name system_language(void);

enum address_kind {
    ADDRESS_IPV4,
    ADDRESS_IPV6,
};

/* Tells whether the system's own parser takes a text for an IP address. */
bool address_is_valid(enum address_kind kind, const char *text);

/* Prints one line on standard error. It is only for what the user has asked to see. */
void diagnostic_print(const char *message);

/* Stops in the debugger, or without one ends the process. */
void debugger_trap(void);

#endif
