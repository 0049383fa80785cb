#include "service/console/health.h"

#include "io/system.h"

struct health_reading console_health_read(struct console_health *health)
{
    mutex_lock(&health->lock);
    struct health_reading reading = health->latest;
    mutex_unlock(&health->lock);
    return reading;
}

void console_health_note_metrics(struct console_health *health,
                                 const struct server_metrics *metrics)
{
    mutex_lock(&health->lock);
    health->latest.metrics = *metrics;
    mutex_unlock(&health->lock);
}

void console_health_note_problem(struct console_health *health, const playlog_error *problem)
{
    playlog_ticks now = clock_read_shifted().wall;
    mutex_lock(&health->lock);
    health->latest.problem = *problem;
    health->latest.problem_time = now;
    mutex_unlock(&health->lock);
}
