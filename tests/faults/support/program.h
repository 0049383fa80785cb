/* The plain programs here share this. Each works in a scratch directory, and fails by aborting. */
#ifndef TESTS_FAULTS_SUPPORT_PROGRAM_H
#define TESTS_FAULTS_SUPPORT_PROGRAM_H

#include "io/file.h"

/* Moves to a new scratch directory, which is also the home, and is removed after a success. */
void program_start(void);
int program_finish(void);

/* Says what is being tried, for the message after a failure, a crash or a hang. */
__attribute__((format(printf, 1, 2))) void trying(const char *format, ...);

__attribute__((format(printf, 1, 2))) _Noreturn void program_fail(const char *format, ...);

#define require(condition, ...) ((condition) ? (void)0 : program_fail(__VA_ARGS__))

/* Requires success of a call that reports to a playlog_error named `error`. */
#define require_ok(call) require((call) == PLAYLOG_OK, "%s: %s", #call, error.message)

/* These end the program with its usage unless the text is a positive number, or one of the words.
 */
uint32_t count_argument(const char *text, const char *usage);
uint32_t word_argument(const char *text, const char *const *words_then_null, const char *usage);
_Noreturn void program_usage(const char *usage);

void pause_ms(uint32_t milliseconds);

/* Writes a file, and creates its missing directories. */
void put_file(const char *path, struct span content);

#endif
