/* How many players have each achievement, and where they drop off, by the version they last played.
 */
#include "service/console/pages/chart.h"
#include "service/console/pages/pages.h"

#include <stdlib.h>

#define UNKNOWN_VERSION "unknown"

enum {
    GONE_DAYS = 14, /* A player who has not been active for so long has left. */
    VERSIONS_SHOWN = 12,
};

struct version_count {
    struct span version;
    uint32_t players;
};

struct achievement_count {
    const struct catalog_entry *entry;
    uint32_t holders;
    uint32_t leavers; /* It is the last that these players earned before they left. */
};

struct counted_player {
    playlog_ticks last_earned;
    uint32_t last_achievement; /* It is a place in `achievements`, plus 1. */
    bool is_chosen;
};

struct award_census {
    struct names version_names; /* They number `versions` from 1, until those are sorted. */
    ARRAY(struct version_count) versions;
    struct counted_player *players; /* It is indexed by gamer. */
    uint32_t chosen;
    uint32_t leavers;
    uint32_t empty_handed; /* So many have left with no award. */
    struct achievement_count *achievements;
    uint32_t *key_places; /* By a key's number among the awards, its place there plus 1, or 0. */
};

const char *achievement_label(struct visit *visit, struct span key)
{
    const struct catalog_entry *entry = catalog_find(&visit->progress->catalog, key);
    return plain_span(visit,
                      entry && entry->definition.name.size > 0 ? entry->definition.name : key);
}

void put_achievement_picture(struct visit *visit, const struct catalog_entry *entry)
{
    if (entry &&
        SOME_ROWS(visit->tables, asset, by_hash, .hash = entry->definition.picture).count > 0)
        put_markup(&visit->out,
                   "<img class='picture' src='/picture?hash=%.*s' alt='' loading='lazy'>",
                   SPAN_PRINT(entry->definition.picture));
    else
        put_markup(&visit->out, "<img class='picture' src='/icon.svg' alt=''>");
}

static int compare_versions(const void *left, const void *right)
{
    return compare_game_versions(((const struct version_count *)left)->version,
                                 ((const struct version_count *)right)->version);
}

static bool choose_players(const struct visit *visit, struct award_census *census,
                           struct span wanted)
{
    const struct title_player_event *it = NULL;
    FOR_EACH_ROW (it, ALL_ROWS(visit->tables, title_player)) {
        if (it->title != visit->title->number) continue;
        struct span version = it->version.size > 0 ? it->version : span_of(UNKNOWN_VERSION);
        uint32_t number = names_intern(&census->version_names, version);
        if (number == 0 || !array_reserve(&census->versions, 1)) return false;
        if (number > census->versions.count)
            array_push(&census->versions, (struct version_count){.version = version});
        census->versions.items[number - 1].players++;
        census->players[it->gamer].is_chosen = span_equal(version, wanted);
    }
    /* These include those who have an award, and last signed in before the store noted that. */
    const struct players *all = &visit->progress->awards.players;
    for (gamer_id gamer = 1; wanted.size == 0 && gamer < all->is_player.count; gamer++)
        census->players[gamer].is_chosen = all->is_player.items[gamer];
    return true;
}

static void count_holders(const struct state *progress, struct award_census *census)
{
    const struct awards *awards = &progress->awards;
    for (uint32_t i = 0; i < progress->catalog.entries.count; i++) {
        const struct catalog_entry *entry = &progress->catalog.entries.items[i];
        census->achievements[i].entry = entry;
        census->key_places[names_find(&awards->keyed_index.keys, entry->definition.key)] = i + 1;
    }
    for (uint32_t i = 0; i < awards->all.count; i++) {
        const struct award *award = &awards->all.items[i];
        struct keyed_index_entry of = awards->keyed_index.entries.items[i];
        struct counted_player *player = &census->players[of.owner];
        uint32_t place = census->key_places[of.key];
        if (award->is_revoked || place == 0 || !player->is_chosen) continue;
        census->achievements[place - 1].holders++;
        if (award->earned >= player->last_earned)
            *player = (struct counted_player){award->earned, place, true};
    }
}

static void count_leavers(const struct visit *visit, struct award_census *census)
{
    for (gamer_id gamer = 1; gamer <= names_count(&visit->state->gamers); gamer++) {
        const struct counted_player *player = &census->players[gamer];
        census->chosen += player->is_chosen;
        if (!player->is_chosen ||
            title_index_last_day(visit->index, gamer) + GONE_DAYS > day_of(visit->now))
            continue;
        census->leavers++;
        if (player->last_achievement == 0)
            census->empty_handed++;
        else
            census->achievements[player->last_achievement - 1].leavers++;
    }
}

static int compare_commonest_first(const void *left, const void *right)
{
    const struct achievement_count *a = left;
    const struct achievement_count *b = right;
    if (a->holders != b->holders) return a->holders < b->holders ? 1 : -1;
    return (a->entry > b->entry) - (a->entry < b->entry);
}

static bool take_census(const struct visit *visit, struct award_census *census, struct span version)
{
    const struct state *progress = visit->progress;
    uint32_t count = progress->catalog.entries.count;
    census->players = calloc(names_count(&visit->state->gamers) + 1, sizeof *census->players);
    census->achievements = calloc(count + 1, sizeof *census->achievements);
    census->key_places =
        calloc(names_count(&progress->awards.keyed_index.keys) + 1, sizeof(uint32_t));
    if (!census->players || !census->achievements || !census->key_places ||
        !choose_players(visit, census, version))
        return false;
    count_holders(progress, census);
    count_leavers(visit, census);
    qsort(census->achievements, count, sizeof *census->achievements, compare_commonest_first);
    return true;
}

static int compare_by_players(const void *left, const void *right)
{
    uint32_t a = ((const struct version_count *)left)->players;
    uint32_t b = ((const struct version_count *)right)->players;
    return a != b ? (a < b) - (a > b) : compare_versions(left, right);
}

/* A game may claim any version, so only the commonest have a tab. */
static void put_version_tabs(struct visit *visit, struct award_census *census, struct span wanted)
{
    struct version_count *versions = census->versions.items;
    uint32_t shown =
        census->versions.count < VERSIONS_SHOWN ? census->versions.count : VERSIONS_SHOWN;
    if (shown > 1) {
        qsort(versions, census->versions.count, sizeof *versions, compare_by_players);
        qsort(versions, shown, sizeof *versions, compare_versions);
    }
    put_markup(&visit->out, "<nav class='tabs' aria-label='Game versions'>");
    put_tab(visit, LINK(visit, "/achievements"), "All versions", wanted.size == 0);
    for (uint32_t i = 0; i < shown; i++) {
        const char *version = plain_span(visit, versions[i].version);
        put_tab(visit, link_here(visit, "version", version), version,
                span_equal(versions[i].version, wanted));
    }
    put_markup(&visit->out, "</nav>");
}

static void put_achievement(struct visit *visit, const struct award_census *census, uint32_t place,
                            bool is_worst)
{
    const struct achievement_count *it = &census->achievements[place];
    uint32_t before = place > 0 ? census->achievements[place - 1].holders : census->chosen;
    row_begin(visit, "");
    put_achievement_picture(visit, it->entry);
    row_text(visit);
    put_markup(&visit->out, "<b>%s</b>", achievement_label(visit, it->entry->definition.key));
    if (is_worst) put_badge(visit, "bad", "Most leave after this");
    put_meter(visit, percent_of(it->holders, census->chosen));
    put_markup(&visit->out, "<small>%.1f%% fewer than %s \u00b7 %s left after it</small>",
               percent_of(before - it->holders, before),
               place > 0 ? "the one above" : "all players", grouped(visit, it->leavers));
    row_side(visit);
    put_markup(&visit->out, "<span class='figure'><b>%.1f%%</b><small>%s</small></span>",
               percent_of(it->holders, census->chosen), count_of(visit, it->holders, "player"));
    row_end(visit);
}

static void put_census(struct visit *visit, const struct award_census *census, struct span version)
{
    struct paging paging = paging_of(visit, visit->progress->catalog.entries.count);
    uint32_t most_leavers = 1;
    for (uint32_t i = 0; i < paging.total; i++) {
        if (census->achievements[i].leavers > most_leavers)
            most_leavers = census->achievements[i].leavers;
    }
    card_begin(visit, "achievements",
               version.size > 0 ? plain(visit, "Last played on version %s", version.data)
                                : "All players",
               count_of(visit, census->chosen, "player"));
    put_markup(&visit->out,
               "<p class='hint'>%s have left, which means %d days without playing. Of those, %s "
               "had earned nothing.</p>",
               grouped(visit, census->leavers), GONE_DAYS, grouped(visit, census->empty_handed));
    if (paging.total == 0) put_empty(visit, "The title has no achievements.");
    for (uint32_t i = paging.first; i < paging.end; i++)
        put_achievement(visit, census, i, census->achievements[i].leavers == most_leavers);
    put_paging(visit, paging);
    card_end(visit);
}

enum console_status serve_achievements(struct visit *visit)
{
    struct span version = span_of(query_text(visit, "version"));
    struct award_census census = {0};
    page_begin(visit, NAV_ACHIEVEMENTS, "Achievements");
    if (take_census(visit, &census, version)) {
        put_version_tabs(visit, &census, version);
        put_census(visit, &census, version);
    } else {
        visit->out.failed = true;
    }
    names_free(&census.version_names);
    free(census.versions.items);
    free(census.players);
    free(census.achievements);
    free(census.key_places);
    return page_end(visit);
}
