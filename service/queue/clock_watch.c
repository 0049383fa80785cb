#include "service/queue/clock_watch.h"

/*
 * A machine may boot with a wrong clock, which is soon set. A jump looks like that if it takes back
 * no more than the downtime, or follows a start that seemed to come before the last request.
 */
static bool ends_error_at_start(const struct clock_watch *watch, playlog_ticks step)
{
    if (watch->start_position == 0 || watch->last.steady - watch->start.steady > TICKS_PER_DAY)
        return false;
    playlog_ticks true_downtime = watch->downtime + step;
    return true_downtime >= -CLOCK_JUMP_MIN && true_downtime <= DOWNTIME_MAX &&
           (step < 0 || watch->downtime < -CLOCK_JUMP_MIN);
}

static void record_jump(const struct clock_watch *watch, struct executor *executor,
                        playlog_ticks step)
{
    struct arguments *arguments = executor_begin_command(executor, "server.jump", 0);
    arguments_add(arguments, ARG_value, (struct argument_event){.number = step});
    if (ends_error_at_start(watch, step)) {
        arguments_add(arguments, ARG_start,
                      (struct argument_event){.number = (int64_t)watch->start_position});
        arguments_add(arguments, ARG_lastTicks,
                      (struct argument_event){.number = watch->start.wall});
    }
    executor_run_request(executor);
}

bool clock_watch_check(struct clock_watch *watch, struct executor *executor, bool may_write)
{
    playlog_ticks logged = tables_clock(executor_tables(executor))->wall;
    struct clock_reading now = {executor->time, executor->steady_time};
    if (watch->last.wall == 0)
        *watch = (struct clock_watch){now, now, executor->state.position + 1,
                                      logged != 0 ? now.wall - logged : 0};
    playlog_ticks passed = now.steady - watch->last.steady;
    playlog_ticks step = now.wall - watch->last.wall - passed;
    watch->last = now;
    if (step > -CLOCK_JUMP_MIN && step < CLOCK_JUMP_MIN)
        return server_clock_disbelieves(step + passed);

    /* An operator's command may have brought the new time into the log already. */
    bool is_logged = logged >= now.wall - passed && logged <= now.wall;
    if (may_write && logged != 0 && !is_logged) record_jump(watch, executor, step);
    watch->start_position = 0;
    return true;
}
