#include "engine/views/local_progress.h"

#include "engine/session/naming.h"
#include "engine/views/block.h"

/* A store with more gamers has imported them. Past these, only the roster's profiles count. */
enum {
    GAMERS_SEARCHED = 1024
};

static uint32_t count_rows(const struct boards *boards, gamer_id profile)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < boards->all.count; i++)
        count += board_find(&boards->all.items[i], profile) != NO_ITEM;
    return count;
}

static bool has_progress(const struct state *stored, gamer_id profile)
{
    return awards_total(&stored->awards, &stored->catalog, profile).count > 0 ||
           stats_latest(&stored->stats, profile) != NO_ITEM ||
           count_rows(&stored->boards, profile) > 0;
}

static void consider(const struct state *stored, gamer_id account, gamer_id profile,
                     struct bringable *list)
{
    if (list->count == PLAYLOG_PROFILES_MAX ||
        !is_profile_name(names_get(&stored->gamers, profile)))
        return;
    struct brought_profile known = bringings_find(&stored->bringings, profile);
    bool is_free = known.account == 0 || (known.account == account && known.has_more);
    if (is_free && has_progress(stored, profile)) list->profiles[list->count++] = profile;
}

struct bringable view_bringable(const struct state *stored, gamer_id account)
{
    struct bringable list = {0};
    for (gamer_id gamer = 1; gamer <= names_count(&stored->gamers) && gamer <= GAMERS_SEARCHED;
         gamer++)
        consider(stored, account, gamer, &list);
    for (uint32_t i = 0; i < stored->roster.count; i++) {
        gamer_id gamer = state_find_gamer(stored, span_of(stored->roster.profiles[i].gamertag));
        if (gamer > GAMERS_SEARCHED) consider(stored, account, gamer, &list);
    }
    return list;
}

static void add_award_times(const struct awards *awards, gamer_id profile,
                            playlog_local_profile *it)
{
    for (uint32_t i = awards_latest(awards, profile); i != NO_ITEM;
         i = awards->all.items[i].earlier) {
        const struct award *award = &awards->all.items[i];
        if (award->is_revoked) continue;
        if (it->first_earned == 0 || award->earned < it->first_earned)
            it->first_earned = award->earned;
        if (award->earned > it->last_earned) it->last_earned = award->earned;
    }
}

playlog_local_profile view_local_profile(const struct session *session, gamer_id profile)
{
    const struct state *stored = &session->stored;
    struct span gamertag = names_get(&stored->gamers, profile);
    struct award_totals totals = awards_total(&stored->awards, &session->catalog, profile);
    playlog_local_profile it = {
        .gamertag = gamertag.data,
        .display_name = profile_shown_name(session, gamertag).data,
        .achievements = totals.count,
        .gamer_score = totals.score,
        .board_rows = count_rows(&stored->boards, profile),
        .was_brought = bringings_find(&stored->bringings, profile).account != 0,
    };
    add_award_times(&stored->awards, profile, &it);
    for (uint32_t i = stats_latest(&stored->stats, profile); i != NO_ITEM;
         i = stored->stats.earlier.items[i])
        it.stats++;
    return it;
}

bool can_send_brought(const struct state *stored, gamer_id account)
{
    return outbox_sync(&stored->outbox, account)->rewinds > 0;
}

struct asker {
    const struct session *session;
    gamer_id account;
};

static void build_progress(struct block *block, const void *context)
{
    const struct asker *asker = context;
    const struct state *stored = &asker->session->stored;
    struct bringable list = view_bringable(stored, asker->account);
    playlog_local_progress *head = block_take(block, 1, sizeof *head);
    const playlog_local_profile **items = block_take(block, list.count, sizeof(void *));
    if (head)
        *head = (playlog_local_progress){list.count, items,
                                         bringings_has_answered(&stored->bringings, asker->account),
                                         can_send_brought(stored, asker->account)};
    for (uint32_t i = 0; i < list.count; i++) {
        playlog_local_profile it = view_local_profile(asker->session, list.profiles[i]);
        it.gamertag = block_text(block, span_of(it.gamertag));
        it.display_name = block_text(block, span_of(it.display_name));
        const playlog_local_profile *item = block_copy(block, &it, sizeof it);
        if (items) items[i] = item;
    }
}

playlog_local_progress *view_local_progress(const struct session *session, gamer_id account)
{
    return block_build(build_progress, &(struct asker){session, account});
}
