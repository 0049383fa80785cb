/* A run's clock, its trace and its verdict. Any thread may call these. */
#ifndef TESTS_CLUSTER_CHECKER_RUN_H
#define TESTS_CLUSTER_CHECKER_RUN_H

#include "io/system.h"
#include "io/thread.h"

#define TITLE "regatta"
#define BOARD "points"
#define PASSWORD "tide-and-timber"
#define CERTIFICATE "certificate.pem"
#define PRIVATE_KEY "key.pem"

/* What has not happened after this long never will, however busy the machine is. */
#define PATIENCE_NS (150 * SECOND_NS)

/* Starts the clock. After a violation, the calling thread runs `give_up`, which must not return. */
void run_begin(void (*give_up)(const char *violation));

/* Prints a line, after the time since the run began. */
__attribute__((format(printf, 1, 2))) void trace(const char *format, ...);

/* Fails the run. */
__attribute__((format(printf, 1, 2))) _Noreturn void violation(const char *format, ...);

/* Pauses. On the thread that began the run, a violation elsewhere or Ctrl-C ends it here. */
void pause_ms(uint32_t milliseconds);

/* Returns for how long, in all, the machine has kept a thread from the processor or the disk. */
int64_t stalled_ns(void);

/* Starts a thread that nobody joins, as a violation parks it for good. */
void start_thread(void *(*function)(void *), void *argument);

static inline double seconds_of(int64_t nanoseconds)
{
    return (double)nanoseconds / (double)SECOND_NS;
}

struct short_text {
    char text[256];
};

__attribute__((format(printf, 1, 2))) struct short_text text_of(const char *format, ...);

/* Polls until the condition holds. The other arguments say what is wrong if it never does. */
#define AWAIT(condition, ...)                                                               \
    for (int64_t deadline_ns = clock_steady_ns() + PATIENCE_NS; !(condition); pause_ms(50)) \
        if (clock_steady_ns() > deadline_ns) violation(__VA_ARGS__)

#endif
