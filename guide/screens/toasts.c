#include "guide/screens/toasts.h"

#include "engine/views/views.h"

#define TOAST_TICKS (TOAST_SECONDS * PLAYLOG_TICKS_PER_SECOND)

void toasts_add(struct toasts *toasts, const struct session *session, struct toast toast)
{
    toast.start = session->now;
    if (toasts->count > 0) {
        playlog_ticks free_from = toast_numbered(toasts, toasts->count - 1)->start + TOAST_TICKS;
        if (free_from > toast.start && free_from < PLAYLOG_TICKS_MAX) toast.start = free_from;
    }
    toasts->ring[toasts->count++ % TOASTS_KEPT] = toast;
}

static void take_notice(struct toasts *toasts, const struct session *session,
                        const struct notice *notice)
{
    if (notice->kind == NOTICE_SIGNED_IN || notice->kind == NOTICE_SIGNED_OUT) {
        enum toast_kind kind =
            notice->kind == NOTICE_SIGNED_IN ? TOAST_SIGNED_IN : TOAST_SIGNED_OUT;
        toasts_add(toasts, session, (struct toast){kind, .seat = notice->seat});
    } else if (notice->kind == NOTICE_SIGN_IN_REFUSED) {
        toasts_add(toasts, session,
                   (struct toast){TOAST_SIGN_IN_REFUSED,
                                  .refused = {notice->refused.name_id, notice->refused.reason}});
    } else if (notice->kind == NOTICE_AWARDED && notice->awarded.source != PLAYLOG_SOURCE_IMPORT) {
        struct span gamertag = names_get(&session->stored.gamers, notice->awarded.gamer);
        uint32_t seat = session_find_seat(session, gamertag);
        if (seat)
            toasts_add(toasts, session,
                       (struct toast){TOAST_AWARD, seat, .award_key = notice->awarded.key});
    }
}

static int quarters_done(struct tally tally, struct decimal threshold)
{
    return (int)(4 * progress_towards(tally, threshold));
}

/* Adds a toast for the nearest of the achievements that a stat has taken past another quarter. */
static void take_stat(struct toasts *toasts, const struct session *session,
                      const struct settled_stat *settled)
{
    struct span name = keyed_index_key(&session->stat_names, settled->entry);
    uint32_t name_id = keyed_index_owner(&session->stat_names, settled->entry);
    struct toast toast = {.kind = TOAST_PROGRESS, .tally = settled->value};
    toast.seat = session_find_seat(session, names_get(&session->gamertags, name_id));
    bool only_grows = toast.tally.kind == PLAYLOG_STAT_SUM || toast.tally.kind == PLAYLOG_STAT_MAX;
    if (toast.seat == 0 || !only_grows) return;

    int nearest = 0;
    for (uint32_t i = 0; i < session->catalog.entries.count; i++) {
        const struct achievement_definition_event *rule =
            &session->catalog.entries.items[i].definition;
        if (!span_equal(rule->stat, name)) continue;
        int quarters = quarters_done(settled->value, rule->threshold);
        if (quarters <= quarters_done(settled->earlier, rule->threshold)) continue;
        if (quarters == 4) return; /* The award gets a toast of its own. */
        gamer_id gamer = session_seat(session, toast.seat)->gamer;
        if (rule->hidden || quarters <= nearest ||
            awards_find(&session->stored.awards, gamer, rule->key))
            continue;
        nearest = quarters;
        toast.catalog_entry = i;
    }
    if (nearest > 0) toasts_add(toasts, session, toast);
}

void toasts_add_delivered(struct toasts *toasts, const struct session *session)
{
    for (uint32_t i = 0; i < session->notices.count; i++)
        take_notice(toasts, session, &session->notices.items[i]);
    for (uint32_t i = 0; i < session->settled_stats.count; i++)
        take_stat(toasts, session, &session->settled_stats.items[i]);
}

const struct toast *toast_at(const struct toasts *toasts, playlog_ticks time)
{
    for (uint64_t number = toasts_oldest(toasts); number < toasts->count; number++) {
        const struct toast *toast = toast_numbered(toasts, number);
        if (toast->start <= time && time - toast->start < TOAST_TICKS) return toast;
    }
    return NULL;
}
