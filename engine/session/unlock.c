#include "engine/session/unlock.h"

static bool is_in_flight(const struct session *session, struct span gamertag, struct span key)
{
    uint32_t person = names_find(&session->people, gamertag);
    uint32_t entry = ledger_find(&session->asked_award_keys, person, key);
    if (entry == NO_ITEM) return false;
    const struct asked_award *asked = &session->asked_awards.items[entry];
    return asked->sequence != 0 && !asked->is_settled;
}

/* Checks the gamer's rules on one stat, or on all if `stat` is empty. */
static void unlock(struct session *session, gamer_id gamer, struct span stat)
{
    const struct state *stored = &session->stored;
    struct span gamertag = names_get(&stored->gamers, gamer);
    for (uint32_t i = 0; i < session->catalog.entries.count; i++) {
        const struct achievement_definition_event *rule =
            &session->catalog.entries.items[i].definition;
        if (rule->stat.size == 0 || (stat.size > 0 && !span_equal(rule->stat, stat))) continue;
        struct tally tally = stats_get(&stored->stats, gamer, rule->stat);
        if (!tally_meets(tally, rule->threshold)) continue;
        if (awards_find(&stored->awards, gamer, rule->key)) continue;
        if (is_in_flight(session, gamertag, rule->key)) continue;

        struct input award = {.event.type = EVENT_rule_award, .gamertag = gamertag};
        award.event.rule_award =
            (struct rule_award_event){gamer, rule->key, rule->stat, rule->threshold, tally.value};
        /* One that cannot be recorded now falls due again at the gamer's next sign-in. */
        session_submit(session, &award);
    }
}

void unlock_after(struct session *session, enum event_type type)
{
    if (type == EVENT_sign_in) {
        unlock(session, session_seat(session, session->seats.count)->gamer, (struct span){0});
    } else if (type == EVENT_catalog) {
        const struct ledger *stats = &session->stored.stats.ledger;
        for (uint32_t entry = 0; entry < stats->entries.count; entry++)
            unlock(session, ledger_owner(stats, entry), ledger_key(stats, entry));
    } else if (type == EVENT_delivery) {
        for (uint32_t i = 0; i < session->settled_stats.count; i++) {
            uint32_t entry = session->settled_stats.items[i];
            uint32_t person = ledger_owner(&session->stat_names, entry);
            unlock(session, session_gamer(session, names_get(&session->people, person)),
                   ledger_key(&session->stat_names, entry));
        }
        session->settled_stats.count = 0;
    }
}
