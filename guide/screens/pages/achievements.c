#include "guide/screens/pages/achievements.h"

/* This goes through the catalog, or through the server's list if the title has no catalog. */
struct definition_cursor {
    const struct catalog *catalog;
    struct decoder rows;
    uint32_t count; /* how many it has returned */
    struct achievement_definition_event from_server;
};

static struct definition_cursor definitions_of(struct owner owner)
{
    return (struct definition_cursor){owner.viewer->catalog,
                                      .rows = owner_rows(owner, CALL_GET_ACHIEVEMENTS)};
}

/* Returns the next definition, which lasts until the next call, or NULL. */
static const struct achievement_definition_event *next_definition(struct definition_cursor *cursor)
{
    const struct catalog *catalog = cursor->catalog;
    if (cursor->count < catalog->entries.count)
        return &catalog->entries.items[cursor->count++].definition;
    struct event row;
    if (catalog->present || !decoder_next(&cursor->rows, &row) || row.type != EVENT_achievement_row)
        return NULL;
    cursor->count++;
    cursor->from_server = (struct achievement_definition_event){
        .key = row.achievement_row.key,
        .name = row.achievement_row.name,
        .description = row.achievement_row.description,
        .how_to_earn = row.achievement_row.how_to_earn,
        .picture = row.achievement_row.picture,
        .score = row.achievement_row.score,
        .hidden = row.achievement_row.hidden,
    };
    return &cursor->from_server;
}

/* Returns the key's number in the server's list, or NO_ITEM if that is not in use or lacks it. */
static uint32_t find_on_server(struct owner owner, struct span key,
                               struct achievement_definition_event *found)
{
    struct definition_cursor cursor = definitions_of(owner);
    while (!cursor.catalog->present && next_definition(&cursor)) {
        if (!span_equal(cursor.from_server.key, key)) continue;
        if (found) *found = cursor.from_server;
        return cursor.count - 1;
    }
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

struct shown_achievement achievements_by_key(struct owner owner, struct span key)
{
    const struct viewer *viewer = owner.viewer;
    const struct catalog_entry *entry = catalog_find(viewer->catalog, key);
    struct shown_achievement achievement = {.definition.key = key};
    if (entry) achievement.definition = catalog_translate(viewer->catalog, entry, viewer->language);
    achievement.is_listed =
        viewer->catalog->present || find_on_server(owner, key, &achievement.definition) != NO_ITEM;
    if (achievement.definition.name.size == 0) achievement.definition.name = key;
    achievement.attainment =
        view_attainment(viewer, owner.seat->gamer, owner.seat, &achievement.definition);
    achievement.is_secret = achievement.definition.hidden && !achievement.attainment.award;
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
        if (cursor.count > number) return achievements_by_key(owner, cursor.from_server.key);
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
        const struct catalog_entry *entry = catalog_find(catalog, key);
        uint32_t number = achievements_are_listed(owner) ? find_on_server(owner, key, NULL) : found;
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

static void open_row(struct action_context *context, struct owner owner, uint32_t row)
{
    (void)owner;
    system_go(context, PAGE_ACHIEVEMENT, row);
}

const struct page_rules achievements_rules = {count_rows, .accept = open_row};
const struct page_rules achievement_rules = {.count_rows = count_rows};
