#include "engine/session/unlock.h"

#include "engine/session/remote.h"
#include "engine/session/stats.h"

static bool is_in_flight(const struct session *session, struct span gamertag, struct span key)
{
    uint32_t name_id = session_find_name(session, gamertag);
    uint32_t entry = keyed_index_find(&session->asked_award_keys, name_id, key);
    if (entry == NO_ITEM) return false;
    const struct asked_award *asked = &session->asked_awards.items[entry];
    return asked->sequence != 0 && !asked->is_settled;
}

static void unlock_if_met(struct session *session, gamer_id gamer,
                          const struct achievement_definition_event *rule, struct tally tally)
{
    const struct state *stored = &session->stored;
    struct span gamertag = names_get(&stored->gamers, gamer);
    if (!tally_meets(tally, rule->threshold) || awards_find(&stored->awards, gamer, rule->key))
        return;
    if (is_in_flight(session, gamertag, rule->key)) return;

    struct input award = {.event.type = EVENT_rule_award, .gamertag = gamertag};
    award.event.rule_award = (struct rule_award_event){gamer, rule->key, rule->stat,
                                                       rule->threshold, tally_number(tally)};
    /* An award that cannot be recorded now falls due again at the gamer's next sign-in. */
    session_submit(session, &award);
}

static void check_stat(struct session *session, gamer_id gamer, struct span stat,
                       struct tally tally)
{
    for (uint32_t i = 0; i < session->catalog.entries.count; i++) {
        const struct achievement_definition_event *rule =
            &session->catalog.entries.items[i].definition;
        if (span_equal(rule->stat, stat)) unlock_if_met(session, gamer, rule, tally);
    }
}

static void check_gamer(struct session *session, gamer_id gamer)
{
    for (uint32_t i = 0; i < session->catalog.entries.count; i++) {
        const struct achievement_definition_event *rule =
            &session->catalog.entries.items[i].definition;
        if (rule->stat.size == 0) continue;
        unlock_if_met(session, gamer, rule, stats_get(&session->stored.stats, gamer, rule->stat));
    }
}

static void check_players(struct session *session)
{
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        const struct seat *seat = session_seat(session, session->players[player]);
        if (seat) check_gamer(session, seat->gamer);
    }
}

static void check_everyone(struct session *session)
{
    const struct stats *stats = &session->stored.stats;
    for (uint32_t entry = 0; entry < stats->all.count; entry++)
        check_stat(session, keyed_index_owner(&stats->keyed_index, entry),
                   keyed_index_key(&stats->keyed_index, entry), stats->all.items[entry]);
}

static void check_settled_stats(struct session *session)
{
    for (uint32_t i = 0; i < session->settled_stats.count; i++) {
        struct settled_stat settled = session->settled_stats.items[i];
        uint32_t name_id = keyed_index_owner(&session->stat_names, settled.entry);
        gamer_id gamer = session_gamer(session, names_get(&session->gamertags, name_id));
        struct span stat = keyed_index_key(&session->stat_names, settled.entry);
        /* A reset or an erasure may have taken it away since. */
        if (stats_get(&session->stored.stats, gamer, stat).is_set)
            check_stat(session, gamer, stat, settled.value);
    }
    session->settled_stats.count = 0;
}

/* Other machines' reports may have met a rule, or moved a stat past the thresholds next to it. */
static void check_new_totals(struct session *session)
{
    session->remote->has_new_totals = false;
    stat_buffers_find_thresholds(session);
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        const struct seat *seat = session_seat(session, session->players[player]);
        if (seat_is_account(seat)) check_gamer(session, seat->gamer);
    }
}

void unlock_after(struct session *session, enum event_type type)
{
    if (type == EVENT_sign_in) {
        check_gamer(session, session_seat(session, session->seats.count)->gamer);
    } else if (type == EVENT_catalog) {
        check_everyone(session);
    } else if (type == EVENT_change_over) {
        check_players(session);
    } else if (type == EVENT_delivery) {
        check_settled_stats(session);
        if (session->remote && session->remote->has_new_totals) check_new_totals(session);
        if (!session->has_lost_unlocks || session->is_failing) return;
        session->has_lost_unlocks = false;
        check_everyone(session);
    }
}
