#include "guide/screens/pages/achievements.h"

enum {
    VISIBLE_ROWS = 5
};

static struct achievement_definition_event definition_of(const struct achievement_row_event *row)
{
    return (struct achievement_definition_event){
        .key = row->key,
        .name = row->name,
        .description = row->description,
        .how_to_earn = row->how_to_earn,
        .picture = row->picture,
        .score = row->score,
        .hidden = row->hidden,
    };
}

/* The server's list stands in for a catalog that the title lacks. */
static bool next_served(struct owner owner, struct decoder *rows,
                        struct achievement_definition_event *definition)
{
    struct event row;
    if (owner.viewer->catalog->present || !decoder_next(rows, &row) ||
        row.type != EVENT_achievement_row)
        return false;
    *definition = definition_of(&row.achievement_row);
    return true;
}

/* Its number there; NO_ITEM if it is not listed. */
static uint32_t find_served(struct owner owner, struct span key,
                            struct achievement_definition_event *found)
{
    struct achievement_definition_event it;
    struct decoder rows = owner_rows(owner, CALL_GET_ACHIEVEMENTS);
    for (uint32_t number = 0; next_served(owner, &rows, &it); number++) {
        if (!span_equal(it.key, key)) continue;
        if (found) *found = it;
        return number;
    }
    return NO_ITEM;
}

static uint32_t served_count(struct owner owner)
{
    struct achievement_definition_event it;
    uint32_t count = 0;
    for (struct decoder rows = owner_rows(owner, CALL_GET_ACHIEVEMENTS);
         next_served(owner, &rows, &it);)
        count++;
    return count;
}

bool has_trophy_list(struct owner owner)
{
    return owner.viewer->catalog->present || served_count(owner) > 0;
}

uint32_t trophy_count(struct owner owner)
{
    const struct viewer *viewer = owner.viewer;
    if (viewer->catalog->present) return viewer->catalog->entries.count;
    if (has_trophy_list(owner)) return served_count(owner);
    return awards_total(&viewer->stored->awards, viewer->catalog, owner.seat->gamer).count;
}

struct trophy trophy_of_key(struct owner owner, struct span key)
{
    const struct viewer *viewer = owner.viewer;
    const struct catalog_entry *entry = catalog_find(viewer->catalog, key);
    struct trophy trophy = {.definition.key = key};
    if (entry) trophy.definition = catalog_translate(viewer->catalog, entry, viewer->language);
    trophy.is_listed =
        viewer->catalog->present || find_served(owner, key, &trophy.definition) != NO_ITEM;
    if (trophy.definition.name.size == 0) trophy.definition.name = key;
    trophy.attainment = view_attainment(viewer, owner.seat->gamer, owner.seat, &trophy.definition);
    trophy.is_secret = trophy.definition.hidden && !trophy.attainment.award;
    return trophy;
}

/* This award or the nearest before it that stands. */
static uint32_t standing_award(const struct awards *awards, uint32_t award)
{
    while (award != NO_ITEM && awards->all.items[award].is_revoked)
        award = awards->all.items[award].earlier;
    return award;
}

static uint32_t latest_award(struct owner owner)
{
    const struct awards *awards = &owner.viewer->stored->awards;
    return standing_award(awards, awards_latest(awards, owner.seat->gamer));
}

static uint32_t award_before(const struct awards *awards, uint32_t award)
{
    return standing_award(awards, awards->all.items[award].earlier);
}

struct trophy trophy_at(struct owner owner, uint32_t number)
{
    const struct catalog *catalog = owner.viewer->catalog;
    if (catalog->present)
        return trophy_of_key(owner, catalog->entries.items[number].definition.key);
    struct achievement_definition_event it;
    struct decoder rows = owner_rows(owner, CALL_GET_ACHIEVEMENTS);
    for (uint32_t i = 0; next_served(owner, &rows, &it); i++) {
        if (i == number) return trophy_of_key(owner, it.key);
    }
    const struct awards *awards = &owner.viewer->stored->awards;
    uint32_t award = latest_award(owner);
    for (; number > 0; number--)
        award = award_before(awards, award);
    return trophy_of_key(owner, keyed_index_key(&awards->keyed_index, award));
}

uint32_t trophies_of_note(struct owner owner, uint32_t *numbers, uint32_t wanted)
{
    const struct catalog *catalog = owner.viewer->catalog;
    const struct awards *awards = &owner.viewer->stored->awards;
    uint32_t found = 0;
    for (uint32_t award = latest_award(owner); award != NO_ITEM && found < wanted;
         award = award_before(awards, award)) {
        struct span key = keyed_index_key(&awards->keyed_index, award);
        const struct catalog_entry *entry = catalog_find(catalog, key);
        uint32_t number = has_trophy_list(owner) ? find_served(owner, key, NULL) : found;
        if (entry) number = (uint32_t)(entry - catalog->entries.items);
        if (number != NO_ITEM) numbers[found++] = number;
    }
    struct achievement_definition_event served;
    struct decoder rows = owner_rows(owner, CALL_GET_ACHIEVEMENTS);
    for (uint32_t i = 0; found < wanted && next_served(owner, &rows, &served); i++) {
        if (!served.hidden && !awards_find(awards, owner.seat->gamer, served.key))
            numbers[found++] = i;
    }
    for (uint32_t i = 0; i < catalog->entries.count && found < wanted; i++) {
        const struct achievement_definition_event *it = &catalog->entries.items[i].definition;
        if (!it->hidden && !awards_find(awards, owner.seat->gamer, it->key)) numbers[found++] = i;
    }
    return found;
}

static struct extent extent(struct owner owner, enum page_id page)
{
    return (struct extent){trophy_count(owner), page == PAGE_ACHIEVEMENTS ? VISIBLE_ROWS : 1};
}

static bool act(struct turn *turn, struct owner owner)
{
    const struct page_place *place = &turn->screen->system.place;
    if (place->page != PAGE_ACHIEVEMENTS || turn->action->action != ACTION_ACCEPT) return false;
    if (trophy_count(owner) > 0) system_go(turn, PAGE_ACHIEVEMENT, place->list.focus);
    return true;
}

const struct page_rules achievements_rules = {.extent = extent, .act = act};
