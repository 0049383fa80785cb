#include "projections/service/clock.h"

#define MINUTE (60 * PLAYLOG_TICKS_PER_SECOND)
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)

#define SILENCE_MAX (12 * HOUR)
#define JUMP_MIN (20 * HOUR)
#define PAUSE_MAX (3 * DAY)      /* A server may well be down for this long. */
#define ERROR_AGE_MAX (30 * DAY) /* A clock that has run for this long is taken to be right. */

static playlog_ticks magnitude(playlog_ticks step)
{
    return step < 0 ? -step : step;
}

bool server_clock_disbelieves(playlog_ticks step)
{
    return step < -MINUTE || step > PAUSE_MAX;
}

/* The clock's return from being set back is no time that has passed. */
static playlog_ticks without_return(const struct server_clock *clock, playlog_ticks step)
{
    if (clock->jumps.count == 0 || step < JUMP_MIN) return step;
    const struct clock_jump *last = &clock->jumps.items[clock->jumps.count - 1];
    playlog_ticks rest = step + last->step;
    bool is_return = !last->is_undone && last->step < 0 && rest >= -HOUR && rest <= DAY &&
                     clock->running - last->running <= ERROR_AGE_MAX;
    return is_return ? rest : step;
}

playlog_ticks server_clock_running(const struct server_clock *clock, playlog_ticks wall)
{
    if (clock->wall == 0) return wall;
    playlog_ticks step = without_return(clock, wall - clock->wall);
    if (step < 0 || step > PAUSE_MAX) return clock->running;
    return clock->running < PLAYLOG_TICKS_MAX - step ? clock->running + step : PLAYLOG_TICKS_MAX;
}

bool server_clock_is_outdated(const struct server_clock *clock, playlog_ticks wall)
{
    playlog_ticks step = wall - clock->wall;
    return clock->wall != 0 && (step > SILENCE_MAX || server_clock_disbelieves(step));
}

bool server_clock_advance(struct server_clock *clock, playlog_ticks wall, uint64_t position)
{
    if (wall <= 0 || wall > PLAYLOG_TICKS_MAX) return true;
    struct clock_jump jump = {position, server_clock_running(clock, wall),
                              .step = wall - clock->wall};
    if (clock->wall != 0 && magnitude(jump.step) >= JUMP_MIN) {
        if (!array_reserve(&clock->jumps, 1)) return false;
        array_push(&clock->jumps, jump);
    }
    clock->wall = wall;
    clock->running = jump.running;
    return true;
}

/* The steps of an error and of its end add up to the time that passed while they were made. */
struct clock_jump *server_clock_find_error(struct server_clock *clock, uint64_t position)
{
    uint32_t count = clock->jumps.count;
    if (count == 0 || clock->jumps.items[count - 1].position != position) return NULL;
    playlog_ticks sum = clock->jumps.items[count - 1].step;
    playlog_ticks slack = magnitude(sum) / 4 > DAY ? magnitude(sum) / 4 : DAY;
    for (uint32_t i = count - 1; i-- > 0 && magnitude(sum) <= PLAYLOG_TICKS_MAX;) {
        struct clock_jump *jump = &clock->jumps.items[i];
        if (clock->running - jump->running > ERROR_AGE_MAX) break;
        if (jump->is_undone) continue;
        sum += jump->step;
        if (sum >= -HOUR && sum <= slack) return jump;
    }
    return NULL;
}

playlog_ticks server_clock_correction(const struct server_clock *clock,
                                      const struct clock_jump *error, uint64_t position)
{
    if (position < error->position) return 0;
    playlog_ticks sum = 0;
    const struct clock_jump *jump = &clock->jumps.items[clock->jumps.count - 1];
    for (; jump > error && jump->position > position; jump--)
        sum += jump->is_undone ? 0 : jump->step;
    return sum;
}

void server_clock_correct(struct server_clock *clock, struct clock_jump *error)
{
    for (struct clock_jump *it = error; it < clock->jumps.items + clock->jumps.count; it++) {
        it->shift += server_clock_correction(clock, error, it->position);
        it->is_undone = true;
    }
}

playlog_ticks server_clock_shift(const struct server_clock *clock, uint64_t position)
{
    for (uint32_t i = clock->jumps.count; i-- > 0;) {
        if (clock->jumps.items[i].position <= position) return clock->jumps.items[i].shift;
    }
    return 0;
}

/* A clock that was ahead left the times alone that a game had dated before. */
playlog_ticks shift_earned(playlog_ticks earned, playlog_ticks shift, playlog_ticks latest)
{
    if (shift == 0 || (shift < 0 && earned <= latest)) return earned;
    if (earned > latest - shift) return latest;
    return earned > -shift ? earned + shift : latest;
}

void server_clock_put(struct buffer *out, const struct server_clock *clock)
{
    put_signed(out, clock->wall);
    put_signed(out, clock->running);
    put_varint(out, clock->jumps.count);
    for (uint32_t i = 0; i < clock->jumps.count; i++) {
        const struct clock_jump *jump = &clock->jumps.items[i];
        put_varint(out, jump->position);
        put_signed(out, jump->running);
        put_signed(out, jump->step);
        put_signed(out, jump->shift);
        put_varint(out, jump->is_undone);
    }
}

static playlog_ticks get_ticks(struct reader *in, playlog_ticks least)
{
    playlog_ticks ticks = get_signed(in);
    if (ticks >= least && ticks <= PLAYLOG_TICKS_MAX) return ticks;
    reader_fail(in);
    return 0;
}

bool server_clock_get(struct reader *in, struct server_clock *clock)
{
    clock->wall = get_ticks(in, 1);
    clock->running = get_ticks(in, 0);
    for (uint64_t count = get_varint(in); count > 0 && !in->failed; count--) {
        struct clock_jump jump = {.position = get_varint(in)};
        jump.running = get_ticks(in, 0);
        jump.step = get_ticks(in, -PLAYLOG_TICKS_MAX);
        jump.shift = get_ticks(in, -PLAYLOG_TICKS_MAX);
        jump.is_undone = get_bounded(in, 1);
        if (!array_reserve(&clock->jumps, 1)) return false;
        array_push(&clock->jumps, jump);
    }
    return true;
}
