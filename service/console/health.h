/* How the server is doing, as its threads tell the console. Any thread may call these. */
#ifndef SERVICE_CONSOLE_HEALTH_H
#define SERVICE_CONSOLE_HEALTH_H

#include "io/thread.h"
#include "service/transport/metrics.h"

struct health_reading {
    struct server_metrics metrics;
    playlog_error problem;      /* This is the latest. */
    playlog_ticks problem_time; /* It is 0 if there has been none. */
};

/* Initialize the lock, and leave the rest zero. */
struct console_health {
    struct mutex lock;
    struct health_reading latest;
};

void console_health_note_metrics(struct console_health *health,
                                 const struct server_metrics *metrics);
void console_health_note_problem(struct console_health *health, const playlog_error *problem);
struct health_reading console_health_read(struct console_health *health);

#endif
