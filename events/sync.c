#include "events/sync.h"

#include "events/util/calendar.h"

#define CLOCK_TOLERANCE (10 * PLAYLOG_TICKS_PER_SECOND)

/* A merged store may bring facts from before the last check, but a clock this far behind is wrong.
 */
#define EARLY_MAX (365 * TICKS_PER_DAY)

const struct vocabulary fact_key_words = VOCABULARY("board", "award", "match", "stat");
const struct vocabulary sync_status_words =
    VOCABULARY("ok", "waiting", "late", "outOfRange", "overflow", "forbidden", "notFound",
               "limitExceeded", "malformed");

static const uint8_t brought_ending[] = {0, 'l', 'o', 'c', 'a', 'l'};

enum {
    BROUGHT_ENDING_AT = SESSION_ID_SIZE - sizeof brought_ending
};

struct session_id brought_session(struct session_id original, uint8_t mark)
{
    struct session_id session = original;
    /* The last byte is all that tells a session from that of its held ratings. */
    session.bytes[BROUGHT_ENDING_AT - 2] = original.bytes[SESSION_ID_SIZE - 1];
    session.bytes[BROUGHT_ENDING_AT - 1] = mark;
    memcpy(session.bytes + BROUGHT_ENDING_AT, brought_ending, sizeof brought_ending);
    return session;
}

bool is_brought_session(const struct session_id *session)
{
    return memcmp(session->bytes + BROUGHT_ENDING_AT, brought_ending, sizeof brought_ending) == 0;
}

bool times_agree(playlog_ticks a, playlog_ticks b)
{
    return a - b <= CLOCK_TOLERANCE && b - a <= CLOCK_TOLERANCE;
}

struct clock_check clock_check_after(struct clock_check previous, playlog_ticks machine_time,
                                     playlog_ticks server_time)
{
    struct clock_check check = {server_time, server_time - machine_time};
    if (times_agree(check.offset, 0))
        check.offset = 0;
    else if (times_agree(check.offset, previous.offset))
        check.offset = previous.offset;
    return check;
}

static bool is_too_early(const struct dating *dating, playlog_ticks time)
{
    return time < dating->before.server_time - CLOCK_TOLERANCE || time < PLAYLOG_TICKS_UNIX_EPOCH;
}

static bool is_too_late(const struct dating *dating, playlog_ticks time)
{
    return time > dating->after.server_time + CLOCK_TOLERANCE;
}

/* If a clock was set meanwhile, only one of the two offsets may put the fact between the checks. */
static playlog_ticks by_fitting_offset(const struct dating *dating, playlog_ticks machine_time)
{
    playlog_ticks time = machine_time + dating->after.offset;
    if (dating->before.server_time == 0) return time;
    playlog_ticks by_old_offset = machine_time + dating->before.offset;
    if ((is_too_early(dating, time) || is_too_late(dating, time)) &&
        !is_too_early(dating, by_old_offset) && !is_too_late(dating, by_old_offset))
        return by_old_offset;
    return time;
}

bool dating_is_possible(const struct dating *dating, playlog_ticks machine_time)
{
    playlog_ticks time = by_fitting_offset(dating, machine_time);
    bool is_in_order = dating->before.server_time <= dating->after.server_time;
    return time >= PLAYLOG_TICKS_UNIX_EPOCH && !is_too_late(dating, time) &&
           (!is_in_order || time >= dating->before.server_time - EARLY_MAX);
}

playlog_ticks dating_next(struct dating *dating, playlog_ticks machine_time)
{
    playlog_ticks time = dating_is_possible(dating, machine_time)
                             ? by_fitting_offset(dating, machine_time)
                             : dating->after.server_time;
    /* No fact is dated before an earlier one, or a board that keeps the latest would ignore it. */
    bool is_in_order = dating->before.server_time <= dating->after.server_time;
    if (is_in_order && time < dating->before.server_time) time = dating->before.server_time;
    if (time > dating->latest) dating->latest = time;
    return dating->latest;
}
