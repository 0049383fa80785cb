/* The first page: two tiles that lead to other pages, and a few achievements below them. */
#include "guide/screens/pages/achievements.h"

static uint32_t count_rows(struct owner owner, enum page_id page)
{
    (void)page;
    uint32_t numbers[HOME_FEATURED];
    return HOME_TILES + achievements_featured(owner, numbers, HOME_FEATURED);
}

static void open_page(struct action_context *context, struct owner owner)
{
    if (!owner.system->has_asked_for_boards) leaderboards_rules.open(context, owner);
}

static bool move_to(struct action_context *context, uint32_t row)
{
    struct list_position *list = &context->screen->system.place.list;
    if (list->focus != row) context->reaction.sound = SOUND_MOVE;
    list->focus = row;
    return true;
}

static bool act(struct action_context *context, struct owner owner)
{
    static const enum page_id tile_pages[HOME_TILES] = {PAGE_ACHIEVEMENTS, PAGE_LEADERBOARDS};
    uint32_t focus = context->screen->system.place.list.focus;
    uint32_t numbers[HOME_FEATURED];
    uint32_t featured = achievements_featured(owner, numbers, HOME_FEATURED);
    bool is_on_tile = focus < HOME_TILES;
    switch (context->action->action) {
    case ACTION_ACCEPT:
        if (is_on_tile)
            system_go(context, tile_pages[focus], 0);
        else
            system_go(context, PAGE_ACHIEVEMENT, numbers[focus - HOME_TILES]);
        return true;
    case ACTION_RIGHT:
        return is_on_tile && move_to(context, HOME_LEADERBOARDS_TILE);
    case ACTION_LEFT:
        return focus == HOME_LEADERBOARDS_TILE && move_to(context, HOME_ACHIEVEMENTS_TILE);
    case ACTION_UP:
        return focus <= HOME_TILES && move_to(context, is_on_tile ? focus : HOME_ACHIEVEMENTS_TILE);
    case ACTION_DOWN:
        return is_on_tile && move_to(context, featured > 0 ? HOME_TILES : focus);
    default:
        return false;
    }
}

const struct page_rules home_rules = {count_rows, .open = open_page, .act = act};
