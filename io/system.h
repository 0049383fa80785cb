/* The clock, randomness and the process's surroundings. */
#ifndef IO_SYSTEM_H
#define IO_SYSTEM_H

#include "events/util/bytes.h"
#include "io/path.h"
#include "io/system/native.h"

#include <playlog/values.h>

/* Must have succeeded before randomness or digests are used. May be called again. */
playlog_result system_start(playlog_error *error);

playlog_ticks clock_now(void);

/* The same, plus the seconds in the file that PLAYLOG_CLOCK_OFFSET_FILE names. Only for a server's
 * rules. */
playlog_ticks clock_now_shifted(void);

#define MILLISECOND_NS INT64_C(1000000)
#define SECOND_NS INT64_C(1000000000)

/* Nanoseconds on a clock that only goes forward. */
int64_t clock_steady_ns(void);

/* Clamped to the range of ticks. */
playlog_ticks ticks_of_unix_time(int64_t seconds);

void random_bytes(void *out, size_t size);
uint32_t random_number(void);

/* Zeroes a secret, in a way that no compiler leaves out. Accepts NULL. */
void memory_wipe(void *secret, size_t size);

/* The same for a buffer, which is then freed. */
void secret_buffer_free(struct buffer *buffer);

/* NULL if the variable is unset or empty. */
const char *environment_get(const char *name);

/* For programs, never for the library. NULL unsets. False if memory has run out. */
bool environment_set(const char *name, const char *value);

playlog_result executable_directory(struct path *directory, playlog_error *error);

/* One line on standard error. Only for what the user has asked to see. */
void diagnostic_print(const char *message);

/* Stops in the debugger, or without one ends the process. */
void debugger_trap(void);

#endif
