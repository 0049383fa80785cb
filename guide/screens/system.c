#include "guide/screens/system.h"

#include "guide/screens/pages/achievements.h"
#include "guide/screens/pages/home.h"
#include "guide/screens/pages/leaderboards.h"
#include "guide/screens/pages/lists.h"
#include "guide/screens/pages/menus.h"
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
    [PAGE_FRIENDS] = &lists_rules,
    [PAGE_PARTY] = &lists_rules,
    [PAGE_MESSAGES] = &lists_rules,
    [PAGE_RECENT_PLAYERS] = &lists_rules,
    [PAGE_GAME_INVITE] = &lists_rules,
    [PAGE_PARTY_MATCHES] = &lists_rules,
    [PAGE_CARD] = &menus_rules,
    [PAGE_FRIEND_REQUEST] = &menus_rules,
    [PAGE_REVIEW] = &menus_rules,
    [PAGE_UNFRIEND] = &menus_rules,
    [PAGE_BLOCK] = &menus_rules,
    [PAGE_MESSAGE] = &menus_rules,
    [PAGE_INVITATION] = &menus_rules,
};

static bool is_rail_page(enum page_id page)
{
    return page < RAIL_PAGES || (page >= PAGE_FRIENDS && page <= PAGE_RECENT_PLAYERS);
}

struct rail system_rail(const struct seat *seat)
{
    static const enum page_id local[] = {PAGE_HOME, PAGE_ACHIEVEMENTS, PAGE_LEADERBOARDS,
                                         PAGE_GAME_CONTENT, PAGE_SETTINGS};
    static const enum page_id online[] = {PAGE_HOME,           PAGE_FRIENDS,      PAGE_PARTY,
                                          PAGE_MESSAGES,       PAGE_ACHIEVEMENTS, PAGE_LEADERBOARDS,
                                          PAGE_RECENT_PLAYERS, PAGE_GAME_CONTENT, PAGE_SETTINGS};
    if (seat_is_account(seat)) return (struct rail){online, COUNT_OF(online)};
    return (struct rail){local, COUNT_OF(local)};
}

uint32_t system_rail_stop(struct owner owner)
{
    const struct system_guide *system = owner.system;
    enum page_id page = system->depth == 0 ? system->place.page : system->trail[0].page;
    struct rail rail = system_rail(owner.seat);
    uint32_t stop = rail.count - 1;
    while (stop > 0 && rail.pages[stop] != page)
        stop--;
    return stop;
}

struct profile_row_event account_profile(const struct session *session, uint32_t seat)
{
    struct event row;
    struct decoder rows = remote_rows(session, seat, CALL_GET_PROFILE);
    if (decoder_next(&rows, &row) && row.type == EVENT_profile_row) return row.profile_row;
    return (struct profile_row_event){0};
}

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

void system_arrive(struct turn *turn)
{
    struct system_guide *system = &turn->screen->system;
    bool needs_boards = system->place.page == PAGE_LEADERBOARDS ||
                        (system->place.page == PAGE_HOME && !system->has_asked_for_boards);
    if (!turn->viewer.session->remote || !needs_boards) return;
    system->has_asked_for_boards = true;
    turn->reaction.wish = WISH_LIST_BOARDS;
}

void system_open(struct turn *turn, uint32_t player, playlog_guide_page page)
{
    static const enum page_id online[] = {PAGE_GAME_CONTENT, PAGE_FRIENDS, PAGE_MESSAGES,
                                          PAGE_PARTY,        PAGE_PARTY,   PAGE_RECENT_PLAYERS};
    bool is_online = page >= PLAYLOG_PAGE_MARKETPLACE;
    *turn->screen = system_screen(player, is_online ? online[page - PLAYLOG_PAGE_MARKETPLACE]
                                                    : (enum page_id)page);
    system_arrive(turn);
    if (page != PLAYLOG_PAGE_PARTY_MATCHES) return;
    turn->screen->system.is_on_rail = false;
    system_go(turn, PAGE_PARTY_MATCHES, 0);
    turn->screen->system.is_visit = true;
}

static bool is_free(struct turn *turn)
{
    bool is_waiting = turn->screen->errand.state == ERRAND_WAITING;
    turn->reaction.cue = is_waiting ? CUE_REFUSE : CUE_ACCEPT;
    return !is_waiting;
}

bool system_send(struct turn *turn, enum wish wish)
{
    if (!is_free(turn)) return false;
    turn->screen->errand = (struct errand){.state = ERRAND_WISHED};
    turn->reaction.wish = wish;
    return true;
}

void system_send_act(struct turn *turn, playlog_social_action act, uint32_t value)
{
    if (!system_send(turn, WISH_ACT)) return;
    turn->reaction.act = act;
    turn->reaction.value = value;
}

bool system_ask(struct turn *turn, enum question_id question)
{
    if (!is_free(turn)) return false;
    turn->screen->question = question;
    if (question != QUESTION_INVITEE) turn->screen->system.recipients = 0;
    return true;
}

static void act_on_question(struct turn *turn)
{
    static const enum wish wishes[QUESTION_COUNT] = {[QUESTION_FRIEND] = WISH_BEFRIEND_TYPED,
                                                     [QUESTION_INVITEE] = WISH_INVITE_TYPED,
                                                     [QUESTION_MESSAGE] = WISH_SEND_MESSAGE};
    struct screen *screen = turn->screen;
    enum question_id question = screen->question;
    if (turn->action->action == ACTION_BACK) {
        screen->question = QUESTION_NONE;
        turn->reaction.cue = CUE_BACK;
        turn->reaction.closes = screen->system.is_visit && screen->system.depth == 0;
    } else if (turn->action->action == ACTION_CONFIRM && question == QUESTION_RECIPIENT) {
        screen->question = QUESTION_MESSAGE;
        turn->reaction.wish = WISH_ADDRESS_TYPED;
        turn->reaction.cue = CUE_ACCEPT;
    } else if (turn->action->action == ACTION_CONFIRM) {
        screen->question = QUESTION_NONE;
        system_send(turn, wishes[question]);
    }
}

void system_mark_focus(struct screen *screen, const struct viewer *viewer)
{
    struct page_place *place = &screen->system.place;
    if (pages[place->page]->key_of_row)
        place->focus_key = pages[place->page]->key_of_row(owner_of_screen(screen, viewer),
                                                          place->page, place->list.focus);
}

void system_keep_focus(struct screen *screen, const struct viewer *viewer)
{
    struct page_place *place = &screen->system.place;
    struct owner owner = owner_of_screen(screen, viewer);
    if (!pages[place->page]->row_of_key || screen->system.is_on_rail) return;
    place->list.focus = pages[place->page]->row_of_key(owner, place);
    place->list = list_fit(place->list, system_extent(owner, place->page));
    system_mark_focus(screen, viewer);
}

void system_go(struct turn *turn, enum page_id page, uint32_t row)
{
    struct system_guide *system = &turn->screen->system;
    struct extent extent = system_extent(owner_of_screen(turn->screen, &turn->viewer), page);
    if (system->depth == 0 || is_rail_page(page)) system->is_visit = false;
    if (is_rail_page(page))
        system->depth = 0;
    else if (system->depth < TRAIL_MAX)
        system->trail[system->depth++] = system->place;
    if (turn->screen->errand.state != ERRAND_WAITING) turn->screen->errand.state = ERRAND_NONE;
    turn->screen->errand.is_left_behind = true;
    system->place =
        (struct page_place){page, .list = list_fit((struct list){.focus = row}, extent)};
    system_mark_focus(turn->screen, &turn->viewer);
    system->has_left_player = false;
    system->report = REPORT_NONE;
    if (extent.rows == 0 && system->depth == 0) system->is_on_rail = true;
    turn->reaction.cue = CUE_ACCEPT;
    system_arrive(turn);
}

static void turn_page(struct turn *turn, bool goes_back)
{
    struct owner owner = owner_of_screen(turn->screen, &turn->viewer);
    struct rail rail = system_rail(owner.seat);
    uint32_t steps = goes_back ? rail.count - 1 : 1;
    system_go(turn, rail.pages[(system_rail_stop(owner) + steps) % rail.count], 0);
    turn->reaction.cue = CUE_MOVE;
}

static void act_on_rail(struct turn *turn, struct extent extent)
{
    switch (turn->action->action) {
    case ACTION_UP:
        turn_page(turn, true);
        break;
    case ACTION_DOWN:
        turn_page(turn, false);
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

void system_go_back(struct turn *turn)
{
    struct system_guide *system = &turn->screen->system;
    struct page_place left = system->place;
    turn->reaction.cue = CUE_BACK;
    turn->reaction.closes = system_ends_here(system);
    if (turn->reaction.closes) return;
    system->is_on_rail = system->depth == 0;
    if (system->is_on_rail) return;
    system->place = system->trail[--system->depth];
    system_keep_focus(turn->screen, &turn->viewer);
    /* One can leaf through the achievements from within one. */
    if (system->place.page == PAGE_ACHIEVEMENTS) system->place.list.focus = left.list.focus;
}

static void act_on_page(struct turn *turn, struct owner owner, struct extent extent)
{
    struct page_place *place = &turn->screen->system.place;
    enum guide_action action = turn->action->action;
    if (pages[place->page]->act(turn, owner)) return;
    if (action == ACTION_BACK || action == ACTION_LEFT)
        system_go_back(turn);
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
    struct rail rail = system_rail(owner.seat);
    if (turn->screen->question) {
        act_on_question(turn);
    } else if (action->action == ACTION_GUIDE) {
        turn->reaction = (struct reaction){.cue = CUE_CLOSE, .closes = true};
    } else if (action->action == ACTION_NEXT || action->action == ACTION_PREVIOUS) {
        turn_page(turn, action->action == ACTION_PREVIOUS);
    } else if (action->target - TARGET_RAIL < rail.count) {
        system->is_on_rail = true;
        system_go(turn, rail.pages[action->target - TARGET_RAIL], 0);
    } else if (system->is_on_rail && (extent.rows == 0 || !is_meant_for_page(action))) {
        act_on_rail(turn, extent);
    } else {
        system->is_on_rail = false;
        if (action->target - TARGET_ROW < extent.rows)
            system->place.list.focus = action->target - TARGET_ROW;
        system->place.list = list_fit(system->place.list, extent);
        act_on_page(turn, owner, extent);
    }
    system_mark_focus(turn->screen, &turn->viewer);
}
