#include "tests/cluster/checker/run.h"

#include "io/system/program/interrupt.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

enum {
    STEP_MS = 100,
    NAP_MS = 10,
    SLACK_MS = 50,
    LINE_SIZE = 1024,
};

static struct {
    int64_t began_ns;
    pthread_t leader;
    void (*give_up)(const char *violation);
    atomic_flag is_violation_taken;
    atomic_bool has_violation;
    char violation[LINE_SIZE]; /* Only the first is kept. */
    _Atomic int64_t stalled_ns;
} run = {.is_violation_taken = ATOMIC_FLAG_INIT};

/* A step wakes often and syncs a file, as a node does. What it takes beyond its slack is a stall.
 */
static void *measure_stalls(void *unused)
{
    (void)unused;
    int file = open("stalls", O_WRONLY | O_CREAT | O_DSYNC | O_CLOEXEC, 0600);
    for (;;) {
        int64_t due_ns = clock_steady_ns() + (STEP_MS + SLACK_MS) * MILLISECOND_NS;
        for (int slept_ms = 0; slept_ms < STEP_MS; slept_ms += NAP_MS)
            pause_ms(NAP_MS);
        if (pwrite(file, ".", 1, 0) != 1) violation("cannot write to the scratch folder");
        int64_t late_ns = clock_steady_ns() - due_ns;
        if (late_ns > 0) run.stalled_ns += late_ns;
    }
    return NULL;
}

void run_begin(void (*give_up)(const char *violation))
{
    run.began_ns = clock_steady_ns();
    run.leader = pthread_self();
    run.give_up = give_up;
    interrupt_catch();
    start_thread(measure_stalls, NULL);
}

int64_t stalled_ns(void)
{
    return run.stalled_ns;
}

void trace(const char *format, ...)
{
    char line[LINE_SIZE];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(line, sizeof line, format, values);
    va_end(values);
    printf("%7.2f  %s\n", seconds_of(clock_steady_ns() - run.began_ns), line);
    (void)fflush(stdout);
}

void violation(const char *format, ...)
{
    if (!atomic_flag_test_and_set(&run.is_violation_taken)) {
        va_list values;
        va_start(values, format);
        (void)vsnprintf(run.violation, sizeof run.violation, format, values);
        va_end(values);
        trace("%s", run.violation);
        run.has_violation = true;
    }
    for (;;)
        pause_ms(STEP_MS);
}

void pause_ms(uint32_t milliseconds)
{
    do {
        if (pthread_equal(pthread_self(), run.leader)) {
            if (run.has_violation) run.give_up(run.violation);
            if (interrupt_is_pending()) run.give_up("it was interrupted");
        }
        uint32_t step_ms = milliseconds < STEP_MS ? milliseconds : STEP_MS;
        thread_pause((long)(step_ms * MILLISECOND_NS));
        milliseconds -= step_ms;
    } while (milliseconds > 0);
}

void start_thread(void *(*function)(void *), void *argument)
{
    struct thread started;
    playlog_error error;
    if (thread_start(&started, function, argument, &error) != PLAYLOG_OK)
        violation("%s", error.message);
    pthread_detach(started.handle);
}

struct short_text text_of(const char *format, ...)
{
    struct short_text result;
    va_list values;
    va_start(values, format);
    (void)vsnprintf(result.text, sizeof result.text, format, values);
    va_end(values);
    return result;
}
