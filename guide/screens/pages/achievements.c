#include "guide/screens/pages/achievements.h"

/* This goes through the catalog, or through the server's list if the title has no catalog. */
struct definition_cursor {
    const struct catalog *catalog;
    struct served_cursor served;
    uint32_t count; /* how many it has returned */
    struct served_achievement from_server;
};

static struct served_cursor served_to(struct owner owner)
{
    return served_achievements(owner.viewer->session, owner_gamer(owner));
}

static struct definition_cursor definitions_of(struct owner owner)
{
    return (struct definition_cursor){owner.viewer->catalog, .served = served_to(owner)};
}

/* Returns the next definition, which lasts until the next call, or NULL. */
static const struct achievement_definition_event *next_definition(struct definition_cursor *cursor)
{
    const struct catalog *catalog = cursor->catalog;
    if (cursor->count < catalog->entries.count)
        return &catalog->entries.items[cursor->count++].definition;
    if (catalog->present || !served_next(&cursor->served, &cursor->from_server)) return NULL;
    cursor->count++;
    return &cursor->from_server.definition;
}

/* Returns the key's number in the server's list, or NO_ITEM. */
static uint32_t find_on_server(struct owner owner, struct span key,
                               struct served_achievement *found)
{
    struct served_cursor cursor = served_to(owner);
    for (uint32_t number = 0; served_next(&cursor, found); number++) {
        if (renames_match(&owner.viewer->stored->awards.renames, found->definition.key, key))
            return number;
    }
    *found = (struct served_achievement){.definition.key = key};
    return NO_ITEM;
}

bool achievements_are_listed(struct owner owner)
{
    struct definition_cursor cursor = definitions_of(owner);
    return cursor.catalog->present || next_definition(&cursor);
}

uint32_t achievements_count(struct owner owner)
{
    const struct viewer *viewer = owner.viewer;
    if (viewer->catalog->present) return viewer->catalog->entries.count;
    struct definition_cursor cursor = definitions_of(owner);
    while (next_definition(&cursor))
        continue;
    if (cursor.count > 0) return cursor.count;
    return awards_total(&viewer->stored->awards, viewer->catalog, owner.seat->gamer).count;
}

int64_t achievements_possible_score(struct owner owner)
{
    struct definition_cursor cursor = definitions_of(owner);
    int64_t score = 0;
    for (const struct achievement_definition_event *it; (it = next_definition(&cursor));)
        score += it->score;
    return score;
}

uint32_t achievements_earned_score(struct owner owner)
{
    struct definition_cursor cursor = definitions_of(owner);
    uint32_t score = 0;
    for (const struct achievement_definition_event *it; (it = next_definition(&cursor));) {
        if (view_attainment(owner.viewer, owner.seat->gamer, owner.seat, it).award)
            score += it->score;
    }
    return score;
}

/* Returns the time by the clock that dated an award: the server's, once that has it. */
static playlog_ticks award_clock(struct owner owner, struct span key)
{
    const struct session *session = owner.viewer->session;
    bool is_sent = owner_is_online(owner) &&
                   !state_find_queued_award(&session->stored, owner.seat->gamer, key);
    return is_sent ? remote_now(session) : session->now;
}

struct shown_achievement achievements_by_key(struct owner owner, struct span key)
{
    const struct viewer *viewer = owner.viewer;
    const struct catalog_entry *entry = catalog_find(viewer->catalog, key);
    struct served_achievement served;
    bool is_served = find_on_server(owner, key, &served) != NO_ITEM;
    struct shown_achievement achievement = {
        .definition.key = key,
        .rarity = owner_is_online(owner) ? served.rarity : view_rarity(viewer, key),
        .is_listed = viewer->catalog->present || is_served,
    };
    if (!viewer->catalog->present) achievement.definition = served.definition;
    if (entry) achievement.definition = catalog_translate(viewer->catalog, entry, viewer->language);
    if (achievement.definition.name.size == 0) achievement.definition.name = key;
    achievement.attainment =
        view_attainment(viewer, owner.seat->gamer, owner.seat, &achievement.definition);
    achievement.is_secret = achievement.definition.hidden && !achievement.attainment.award;
    if (!achievement.attainment.award) return achievement;
    achievement.age = award_clock(owner, key) - achievement.attainment.award->earned;
    /* The server may have counted before it heard of the owner's award. */
    if (achievement.rarity.holders == 0) achievement.rarity.holders = 1;
    return achievement;
}

/* Returns this award, or the nearest before it that has not been revoked. */
static uint32_t valid_award(const struct awards *awards, uint32_t award)
{
    while (award != NO_ITEM && awards->all.items[award].is_revoked)
        award = awards->all.items[award].earlier;
    return award;
}

static uint32_t latest_award(struct owner owner)
{
    const struct awards *awards = &owner.viewer->stored->awards;
    return valid_award(awards, awards_latest(awards, owner.seat->gamer));
}

static uint32_t award_before(const struct awards *awards, uint32_t award)
{
    return valid_award(awards, awards->all.items[award].earlier);
}

struct shown_achievement achievements_at(struct owner owner, uint32_t number)
{
    const struct catalog *catalog = owner.viewer->catalog;
    if (catalog->present)
        return achievements_by_key(owner, catalog->entries.items[number].definition.key);
    for (struct definition_cursor cursor = definitions_of(owner); next_definition(&cursor);) {
        if (cursor.count > number)
            return achievements_by_key(owner, cursor.from_server.definition.key);
    }
    const struct awards *awards = &owner.viewer->stored->awards;
    uint32_t award = latest_award(owner);
    for (; number > 0; number--)
        award = award_before(awards, award);
    return achievements_by_key(owner, keyed_index_key(&awards->keyed_index, award));
}

uint32_t achievements_featured(struct owner owner, uint32_t *numbers, uint32_t wanted)
{
    const struct catalog *catalog = owner.viewer->catalog;
    const struct awards *awards = &owner.viewer->stored->awards;
    uint32_t found = 0;
    for (uint32_t award = latest_award(owner); award != NO_ITEM && found < wanted;
         award = award_before(awards, award)) {
        struct span key = keyed_index_key(&awards->keyed_index, award);
        const struct catalog_entry *entry = awards_find_entry(awards, catalog, key);
        uint32_t number = achievements_are_listed(owner) ? NO_ITEM : found;
        if (!catalog->present && number == NO_ITEM)
            number = find_on_server(owner, key, &(struct served_achievement){0});
        if (entry) number = (uint32_t)(entry - catalog->entries.items);
        if (number != NO_ITEM) numbers[found++] = number;
    }
    struct definition_cursor cursor = definitions_of(owner);
    for (const struct achievement_definition_event *it;
         found < wanted && (it = next_definition(&cursor));) {
        if (!it->hidden && !awards_find(awards, owner.seat->gamer, it->key))
            numbers[found++] = cursor.count - 1;
    }
    return found;
}

static uint32_t count_rows(struct owner owner, enum page_id page)
{
    (void)page;
    return achievements_count(owner);
}

/* An account's list may be yet to come. */
static bool has_content(struct owner owner, enum page_id page)
{
    const struct session *session = owner.viewer->session;
    if (count_rows(owner, page) > 0) return true;
    return seat_is_account(owner.seat) && !session->catalog.present &&
           !remote_latest(session, owner_gamer(owner), CALL_GET_ACHIEVEMENTS)->has_succeeded;
}

static void open_row(struct action_context *context, struct owner owner, uint32_t row)
{
    (void)owner;
    system_go(context, PAGE_ACHIEVEMENT, row);
}

/* A poll leaves rarity as it was, so the page asks for it. */
static void read_rarity(struct action_context *context, struct owner owner)
{
    const struct session *session = owner.viewer->session;
    if (session_is_since(session, "0.2.0") && seat_is_account(owner.seat) &&
        remote_latest(session, owner_gamer(owner), CALL_GET_ACHIEVEMENTS)->waiting == 0)
        context->reaction.effect.kind = EFFECT_READ_ACHIEVEMENTS;
}

const struct page_rules achievements_rules = {count_rows, has_content, .open = read_rarity,
                                              .accept = open_row};
const struct page_rules achievement_rules = {.count_rows = count_rows};
