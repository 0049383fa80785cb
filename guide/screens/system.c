#include "guide/screens/system.h"

#include "guide/screens/pages/achievements.h"
#include "guide/screens/pages/home.h"
#include "guide/screens/pages/leaderboards.h"
#include "guide/screens/pages/options.h"

static const struct page_rules *const pages[PAGE_COUNT] = {
    [PAGE_HOME] = &home_rules,
    [PAGE_ACHIEVEMENTS] = &achievements_rules,
    [PAGE_LEADERBOARDS] = &leaderboards_rules,
    [PAGE_GAME_CONTENT] = &options_rules,
    [PAGE_SETTINGS] = &options_rules,
    [PAGE_ACHIEVEMENT] = &achievements_rules,
    [PAGE_PORTRAIT] = &options_rules,
    [PAGE_GAME_DEFAULTS] = &options_rules,
};

struct screen system_screen(uint32_t player, enum page_id page)
{
    struct screen screen = {.kind = SCREEN_SYSTEM, .player = player};
    screen.system = (struct system_guide){.place.page = page, .is_on_rail = true};
    return screen;
}

struct extent system_extent(struct owner owner, enum page_id page)
{
    return pages[page]->extent(owner, page);
}

void system_go(struct turn *turn, enum page_id page, uint32_t row)
{
    struct system_guide *system = &turn->screen->system;
    struct extent extent = system_extent(owner_of_screen(turn->screen, &turn->viewer), page);
    system->parent = system->place;
    system->place = (struct page_place){page, list_fit((struct list){.focus = row}, extent)};
    system->has_left_player = false;
    system->report = REPORT_NONE;
    if (extent.rows == 0) system->is_on_rail = true;
    turn->reaction.cue = CUE_ACCEPT;
}

static void turn_page(struct turn *turn, uint32_t steps)
{
    system_go(turn, (system_rail_page(&turn->screen->system) + steps) % RAIL_PAGES, 0);
    turn->reaction.cue = CUE_MOVE;
}

static void act_on_rail(struct turn *turn, struct extent extent)
{
    switch (turn->action->action) {
    case ACTION_UP:
        turn_page(turn, RAIL_PAGES - 1);
        break;
    case ACTION_DOWN:
        turn_page(turn, 1);
        break;
    case ACTION_RIGHT:
    case ACTION_ACCEPT:
        turn->screen->system.is_on_rail = extent.rows == 0;
        turn->reaction.cue = extent.rows == 0 ? CUE_REFUSE : CUE_ACCEPT;
        break;
    case ACTION_BACK:
        turn->reaction = (struct reaction){.cue = CUE_CLOSE, .closes = true};
        break;
    default:
        break;
    }
}

static void go_back(struct turn *turn)
{
    struct system_guide *system = &turn->screen->system;
    struct page_place left = system->place;
    turn->reaction.cue = CUE_BACK;
    system->is_on_rail = left.page < RAIL_PAGES;
    if (system->is_on_rail) return;
    system->place = system->parent;
    /* One can leaf through the achievements from within one. */
    if (system->place.page == PAGE_ACHIEVEMENTS) system->place.list.focus = left.list.focus;
}

static void act_on_page(struct turn *turn, struct owner owner, struct extent extent)
{
    struct page_place *place = &turn->screen->system.place;
    enum guide_action action = turn->action->action;
    if (pages[place->page]->act(turn, owner)) return;
    if (action == ACTION_BACK || action == ACTION_LEFT)
        go_back(turn);
    else if (list_move(&place->list, extent, action))
        turn->reaction.cue = CUE_MOVE;
}

static bool is_meant_for_page(const struct guide_action_event *it)
{
    return it->target != 0 || it->action == ACTION_SCROLL_UP || it->action == ACTION_SCROLL_DOWN ||
           it->action == ACTION_PAGE_UP || it->action == ACTION_PAGE_DOWN;
}

void system_act(struct turn *turn)
{
    struct system_guide *system = &turn->screen->system;
    const struct guide_action_event *action = turn->action;
    struct owner owner = owner_of_screen(turn->screen, &turn->viewer);
    struct extent extent = system_extent(owner, system->place.page);
    if (action->action == ACTION_GUIDE) {
        turn->reaction = (struct reaction){.cue = CUE_CLOSE, .closes = true};
    } else if (action->action == ACTION_NEXT || action->action == ACTION_PREVIOUS) {
        turn_page(turn, action->action == ACTION_NEXT ? 1 : RAIL_PAGES - 1);
    } else if (action->target - TARGET_RAIL < RAIL_PAGES) {
        system->is_on_rail = true;
        system_go(turn, action->target - TARGET_RAIL, 0);
    } else if (system->is_on_rail && (extent.rows == 0 || !is_meant_for_page(action))) {
        act_on_rail(turn, extent);
    } else {
        system->is_on_rail = false;
        if (action->target - TARGET_ROW < extent.rows)
            system->place.list.focus = action->target - TARGET_ROW;
        system->place.list = list_fit(system->place.list, extent);
        act_on_page(turn, owner, extent);
    }
}
