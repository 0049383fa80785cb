#include "guide/screens/pages/home.h"

#include "guide/screens/pages/achievements.h"

struct home_rows home_rows_of(struct owner owner)
{
    struct home_rows rows = {0};
    if (system_offers(owner, PAGE_ACHIEVEMENTS)) {
        rows.tiles[rows.tile_count++] = PAGE_ACHIEVEMENTS;
        rows.featured_count = achievements_featured(owner, rows.featured, HOME_FEATURED);
    }
    if (system_offers(owner, PAGE_LEADERBOARDS)) rows.tiles[rows.tile_count++] = PAGE_LEADERBOARDS;
    rows.avatar_row =
        system_offers(owner, PAGE_AVATAR) ? rows.tile_count + rows.featured_count : NO_ITEM;
    return rows;
}

static uint32_t count_rows(struct owner owner, enum page_id page)
{
    (void)page;
    struct home_rows rows = home_rows_of(owner);
    return rows.tile_count + rows.featured_count + (rows.avatar_row != NO_ITEM);
}

static bool has_content(struct owner owner, enum page_id page)
{
    (void)page;
    return system_offers(owner, PAGE_ACHIEVEMENTS) || system_offers(owner, PAGE_LEADERBOARDS) ||
           system_offers(owner, PAGE_AVATAR);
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

/* Though it is the last row, it is drawn above the tiles. */
static bool act_on_avatar_row(struct action_context *context)
{
    enum guide_action action = context->action->action;
    if (action == ACTION_ACCEPT) system_go(context, PAGE_AVATAR, 0);
    if (action == ACTION_DOWN) move_to(context, 0);
    return action != ACTION_BACK && action != ACTION_LEFT;
}

static bool act(struct action_context *context, struct owner owner)
{
    uint32_t focus = context->screen->system.place.list.focus;
    struct home_rows rows = home_rows_of(owner);
    if (focus == rows.avatar_row) return act_on_avatar_row(context);
    if (rows.tile_count == 0) return false;
    bool is_on_tile = focus < rows.tile_count;
    switch (context->action->action) {
    case ACTION_ACCEPT:
        if (is_on_tile)
            system_go(context, rows.tiles[focus], 0);
        else
            system_go(context, PAGE_ACHIEVEMENT, rows.featured[focus - rows.tile_count]);
        return true;
    case ACTION_RIGHT:
        return is_on_tile && move_to(context, rows.tile_count - 1);
    case ACTION_LEFT:
        return is_on_tile && focus > 0 && move_to(context, 0);
    case ACTION_UP:
        if (is_on_tile && rows.avatar_row != NO_ITEM) return move_to(context, rows.avatar_row);
        return focus <= rows.tile_count && move_to(context, is_on_tile ? focus : 0);
    case ACTION_DOWN:
        if (!is_on_tile) return focus + 1 == rows.avatar_row;
        return move_to(context, rows.featured_count > 0 ? rows.tile_count : focus);
    default:
        return false;
    }
}

const struct page_rules home_rules = {count_rows, has_content, .open = open_page, .act = act};
