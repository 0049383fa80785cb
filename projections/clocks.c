#include "projections/clocks.h"

#include "events/util/index.h"

static bool is_same_boot(struct clock_source a, struct clock_source b)
{
    return a.machine == b.machine && a.boot == b.boot;
}

bool is_same_source(struct clock_source a, struct clock_source b)
{
    return is_same_boot(a, b) && times_agree(a.start, b.start);
}

static uint32_t find_session(const struct session_clocks *clocks, const struct session_id *session)
{
    for (uint32_t i = clocks->count; i-- > 0;) {
        if (session_id_equal(&clocks->items[i].session, session)) return i;
    }
    return NO_ITEM;
}

void session_clocks_set(struct session_clocks *clocks, struct session_clock clock)
{
    uint32_t replaced = find_session(clocks, &clock.session);
    if (replaced == NO_ITEM) replaced = clocks->count < SESSION_CLOCKS_MAX ? clocks->count++ : 0;
    for (uint32_t i = replaced + 1; i < clocks->count; i++)
        clocks->items[i - 1] = clocks->items[i];
    clocks->items[clocks->count - 1] = clock;
}

struct clock_source session_clocks_get(const struct session_clocks *clocks,
                                       const struct session_id *session)
{
    uint32_t place = find_session(clocks, session);
    if (place == NO_ITEM) return (struct clock_source){0};
    return clocks->items[place].source;
}

/* Returns the check of the source's boot, or else the newest of its machine, or NULL. */
static const struct source_check *find_closest(const struct clock_checks *checks,
                                               struct clock_source source)
{
    const struct source_check *closest = NULL;
    for (uint32_t i = 0; i < CLOCK_CHECKS_MAX && checks->items[i].check.server_time != 0; i++) {
        const struct source_check *it = &checks->items[i];
        if (is_same_boot(it->source, source)) return it;
        if (!closest && it->source.machine == source.machine) closest = it;
    }
    return closest;
}

/* A machine that is seldom used keeps its last check, however often another one boots. */
static uint32_t find_least_useful(const struct clock_checks *checks)
{
    const struct source_check *items = checks->items;
    if (items[CLOCK_CHECKS_MAX - 1].check.server_time == 0) return CLOCK_CHECKS_MAX - 1;
    for (uint32_t older = CLOCK_CHECKS_MAX; older-- > 1;) {
        for (uint32_t newer = 0; newer < older; newer++) {
            if (items[newer].source.machine == items[older].source.machine) return older;
        }
    }
    return CLOCK_CHECKS_MAX - 1;
}

void clock_checks_add(struct clock_checks *checks, struct source_check added)
{
    const struct source_check *closest = find_closest(checks, added.source);
    uint32_t replaced = closest && is_same_boot(closest->source, added.source)
                            ? (uint32_t)(closest - checks->items)
                            : find_least_useful(checks);
    memmove(&checks->items[1], &checks->items[0], replaced * sizeof added);
    checks->items[0] = added;
}

/* Returns the offset that a check would have had, had it read another source of its machine. */
static playlog_ticks offset_for(const struct source_check *it, struct clock_source source)
{
    if (!is_same_boot(it->source, source) || is_same_source(it->source, source))
        return it->check.offset;
    return it->check.offset + it->source.start - source.start;
}

struct clock_check clock_checks_last(const struct clock_checks *checks, struct clock_source source)
{
    const struct source_check *closest = find_closest(checks, source);
    return (struct clock_check){checks->items[0].check.server_time,
                                closest ? offset_for(closest, source) : 0};
}

/* Time since the boot stands still in a paused virtual machine, so the very source is preferred. */
static const struct source_check *find_exact(const struct clock_checks *earlier,
                                             const struct source_check *now,
                                             struct clock_source source)
{
    if (source.machine == 0) return NULL;
    if (is_same_source(now->source, source)) return now;
    const struct source_check *closest = find_closest(earlier, source);
    if (closest && is_same_source(closest->source, source)) return closest;
    if (is_same_boot(now->source, source)) return now;
    return closest && is_same_boot(closest->source, source) ? closest : NULL;
}

struct estimate clock_checks_date(const struct clock_checks *earlier, struct source_check now,
                                  struct clock_source source, playlog_ticks machine_time)
{
    const struct source_check *exact = find_exact(earlier, &now, source);
    if (exact) {
        playlog_ticks time = machine_time + offset_for(exact, source);
        if (time >= PLAYLOG_TICKS_UNIX_EPOCH && time <= PLAYLOG_TICKS_MAX)
            return (struct estimate){time, true};
        return (struct estimate){0};
    }
    struct dating dating = {clock_checks_last(earlier, source), now.check, 0};
    /* Another machine's clock is likeliest to be as it was, and else to have been put right. */
    if (source.machine != 0 && source.machine != now.source.machine) {
        dating.after.offset = dating.before.offset;
        dating.before.offset = 0;
    }
    if (!dating_is_possible(&dating, machine_time)) return (struct estimate){0};
    return (struct estimate){dating_next(&dating, machine_time), false};
}
