#include "projections/service/clock.h"

#define SILENCE_MAX (12 * TICKS_PER_HOUR)
#define LONG_JUMP (20 * TICKS_PER_HOUR)
#define PAUSE_MAX (3 * TICKS_PER_DAY) /* A server may well be down for this long. */

/* Jumps this far apart may cancel by chance, if they are as small as a clock's drift. */
#define LONG_AGO (30 * TICKS_PER_DAY)
#define DRIFT_MAX (25 * TICKS_PER_MINUTE)

static playlog_ticks magnitude(playlog_ticks step)
{
    return step < 0 ? -step : step;
}

bool server_clock_disbelieves(playlog_ticks step)
{
    return step < -CLOCK_JUMP_MIN || step > PAUSE_MAX;
}

/* The clock's return from being set back is no time that has passed. */
static playlog_ticks without_return(const struct server_clock *clock, playlog_ticks step)
{
    if (clock->jumps.count == 0 || step < LONG_JUMP) return step;
    const struct clock_jump *last = &clock->jumps.items[clock->jumps.count - 1];
    playlog_ticks rest = step + last->step;
    bool is_return =
        !last->is_undone && last->step < 0 && rest >= -TICKS_PER_HOUR && rest <= TICKS_PER_DAY;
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

static bool is_time(playlog_ticks wall)
{
    return wall > 0 && wall <= PLAYLOG_TICKS_MAX;
}

static bool add_jump(struct server_clock *clock, struct clock_jump jump)
{
    if (!array_reserve(&clock->jumps, 1)) return false;
    array_push(&clock->jumps, jump);
    return true;
}

bool server_clock_advance(struct server_clock *clock, playlog_ticks wall, uint64_t position)
{
    if (!is_time(wall)) return true;
    struct clock_jump jump = {position, server_clock_running(clock, wall), wall,
                              .step = wall - clock->wall};
    bool is_jump = clock->wall != 0 && (jump.step < -CLOCK_JUMP_MIN || jump.step >= LONG_JUMP);
    if (is_jump && !add_jump(clock, jump)) return false;
    clock->wall = wall;
    clock->running = jump.running;
    return true;
}

/* The step at the start had the error and the downtime in one. Only now is the error known. */
static bool add_error_at_start(struct server_clock *clock, struct measured_jump end)
{
    for (; clock->jumps.count > 0; clock->jumps.count--) {
        const struct clock_jump *last = &clock->jumps.items[clock->jumps.count - 1];
        if (last->position < end.start_position) break;
        if (last->is_undone) return true;
    }
    return add_jump(clock, (struct clock_jump){end.start_position, clock->running, end.start_time,
                                               -end.step, .is_measured = true});
}

bool server_clock_measure(struct server_clock *clock, struct measured_jump measured,
                          playlog_ticks wall, uint64_t position)
{
    if (!is_time(wall) || measured.step >= wall || measured.step < wall - PLAYLOG_TICKS_MAX)
        return true;
    if (!server_clock_advance(clock, wall - measured.step, position)) return false;
    bool has_start = is_time(measured.start_time) && measured.start_position <= position;
    if (has_start && !add_error_at_start(clock, measured)) return false;
    clock->wall = wall;
    return add_jump(clock, (struct clock_jump){position, clock->running, wall, measured.step,
                                               .is_measured = true});
}

static bool may_be_downtime(const struct clock_jump *jump)
{
    return !jump->is_measured && jump->step > 0 && jump->step <= DOWNTIME_MAX;
}

/* Between an error and its end, such a jump is time that has passed. */
static bool is_pause(const struct clock_jump *jump)
{
    return may_be_downtime(jump) && jump->step <= PAUSE_MAX;
}

/* The steps of an error and of its end add up to nothing, or to the time that passed in them. */
static bool undoes(const struct clock_jump *last, const struct clock_jump *first, playlog_ticks sum)
{
    playlog_ticks size = magnitude(last->step);
    if (last->running - first->running > LONG_AGO &&
        (size <= DRIFT_MAX || may_be_downtime(first) || may_be_downtime(last)))
        return false;
    if (first->is_measured && last->is_measured) return magnitude(sum) <= size / 16;
    bool are_long = size >= LONG_JUMP && magnitude(first->step) >= LONG_JUMP;
    return sum >= -size / 16 && (sum <= size / 4 || (are_long && sum <= TICKS_PER_DAY));
}

struct clock_jump *server_clock_find_error(struct server_clock *clock, uint64_t position)
{
    uint32_t count = clock->jumps.count;
    if (count == 0 || clock->jumps.items[count - 1].position != position) return NULL;
    const struct clock_jump *last = &clock->jumps.items[count - 1];
    playlog_ticks sum = last->step;
    for (uint32_t i = count - 1; i-- > 0 && magnitude(sum) <= PLAYLOG_TICKS_MAX;) {
        struct clock_jump *jump = &clock->jumps.items[i];
        if (jump->is_undone) continue;
        if (undoes(last, jump, sum + jump->step)) return jump;
        if (!is_pause(jump)) sum += jump->step;
    }
    return NULL;
}

playlog_ticks server_clock_correction(const struct server_clock *clock,
                                      const struct clock_jump *error, uint64_t position)
{
    if (position < error->position) return 0;
    playlog_ticks sum = 0;
    const struct clock_jump *last = &clock->jumps.items[clock->jumps.count - 1];
    for (const struct clock_jump *jump = last; jump > error && jump->position > position; jump--) {
        if (!jump->is_undone && (jump == last || !is_pause(jump))) sum += jump->step;
    }
    return sum;
}

void server_clock_correct(struct server_clock *clock, struct clock_jump *error)
{
    for (struct clock_jump *it = error; it < clock->jumps.items + clock->jumps.count; it++) {
        it->shift += server_clock_correction(clock, error, it->position);
        it->is_undone = true;
    }
}

struct clock_jump server_clock_jump_at(const struct server_clock *clock, uint64_t position)
{
    uint32_t low = 0;
    for (uint32_t high = clock->jumps.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (clock->jumps.items[middle].position <= position)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? clock->jumps.items[low - 1] : (struct clock_jump){0};
}

playlog_ticks server_clock_jumped_since(const struct server_clock *clock, uint64_t position)
{
    playlog_ticks sum = 0;
    for (uint32_t i = clock->jumps.count; i-- > 0 && magnitude(sum) <= PLAYLOG_TICKS_MAX;) {
        const struct clock_jump *jump = &clock->jumps.items[i];
        if (jump->position <= position) break;
        if (jump->is_measured || jump->is_undone || jump->step < 0) sum += jump->step;
    }
    return sum;
}

/* A clock that was ahead left the times alone that a game had dated before. */
playlog_ticks shift_earned(playlog_ticks earned, struct clock_jump jump, playlog_ticks latest)
{
    playlog_ticks shift = jump.shift;
    if (shift == 0 || (shift < 0 && earned <= latest && earned < jump.wall)) return earned;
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
        put_signed(out, jump->wall);
        put_signed(out, jump->step);
        put_signed(out, jump->shift);
        put_varint(out, jump->is_measured);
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
        jump.wall = get_ticks(in, 1);
        jump.step = get_ticks(in, -PLAYLOG_TICKS_MAX);
        jump.shift = get_ticks(in, -PLAYLOG_TICKS_MAX);
        jump.is_measured = get_bounded(in, 1);
        jump.is_undone = get_bounded(in, 1);
        if (!add_jump(clock, jump)) return false;
    }
    return true;
}
