#include "guide/screens/pages/home.h"

#include "guide/screens/pages/achievements.h"

static struct extent extent(struct owner owner, enum page_id page)
{
    (void)page;
    uint32_t numbers[HOME_TROPHIES];
    uint32_t rows = HOME_TILES + trophies_of_note(owner, numbers, HOME_TROPHIES);
    return (struct extent){rows, rows};
}

static bool move_to(struct turn *turn, uint32_t row)
{
    struct list *list = &turn->screen->system.place.list;
    if (list->focus != row) turn->reaction.cue = CUE_MOVE;
    list->focus = row;
    return true;
}

static bool act(struct turn *turn, struct owner owner)
{
    uint32_t focus = turn->screen->system.place.list.focus;
    uint32_t numbers[HOME_TROPHIES];
    uint32_t trophies = trophies_of_note(owner, numbers, HOME_TROPHIES);
    bool is_on_tile = focus < HOME_TILES;
    switch (turn->action->action) {
    case ACTION_ACCEPT:
        if (is_on_tile)
            system_go(turn, focus == HOME_ACHIEVEMENTS_TILE ? PAGE_ACHIEVEMENTS : PAGE_LEADERBOARDS,
                      0);
        else
            system_go(turn, PAGE_ACHIEVEMENT, numbers[focus - HOME_TILES]);
        return true;
    case ACTION_RIGHT:
        return is_on_tile && move_to(turn, HOME_LEADERBOARDS_TILE);
    case ACTION_LEFT:
        return focus == HOME_LEADERBOARDS_TILE && move_to(turn, HOME_ACHIEVEMENTS_TILE);
    case ACTION_UP:
        return focus <= HOME_TILES && move_to(turn, is_on_tile ? focus : HOME_ACHIEVEMENTS_TILE);
    case ACTION_DOWN:
        return is_on_tile && move_to(turn, trophies > 0 ? HOME_TILES : focus);
    default:
        return false;
    }
}

const struct page_rules home_rules = {.extent = extent, .act = act};
