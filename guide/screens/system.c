#include "guide/screens/system.h"

#include "guide/screens/forms.h"

#include <assert.h>

#define DESCRIBE_PAGE(id, file, rules, draw, title, icon, ...) \
    [PAGE_##id] = {&(rules), PHRASE_##title, __VA_ARGS__},
const struct page_descriptor guide_pages[PAGE_COUNT] = {PAGES(DESCRIBE_PAGE)};

enum page_id system_find_page(uint32_t public_page)
{
    for (enum page_id page = 0; public_page < 32 && page < PAGE_COUNT; page++) {
        if (guide_pages[page].shown_by & 1U << public_page) return page;
    }
    return PAGE_COUNT;
}

uint64_t hiding_bit(enum phrase label)
{
    static const enum phrase labels[] = {HIDEABLE};
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        if (labels[i] == label) return UINT64_C(1) << i;
    }
    return 0;
}

bool system_offers(struct owner owner, enum page_id id)
{
    const struct page_descriptor *page = &guide_pages[id];
    const struct session *session = owner.viewer->session;
    if (page->needs_account && !seat_is_account(owner.seat)) return false;
    if (!session_is_since(session, page->since) || title_hides(owner, page->title)) return false;
    return !page->rules->has_content || !session_is_since(session, "0.2.0") ||
           page->rules->has_content(owner, id);
}

struct sidebar system_sidebar(struct owner owner)
{
    const struct system_guide *system = owner.system;
    enum page_id current = system->depth == 0 ? system->place.page : system->back_stack[0].page;
    const struct page_descriptor *by_place[PAGE_COUNT + 1] = {0};
    for (enum page_id id = 0; id < PAGE_COUNT; id++) {
        const struct page_descriptor *page = &guide_pages[id];
        assert(page->sidebar == 0 || (page->sidebar <= PAGE_COUNT && !by_place[page->sidebar]));
        if (page->sidebar && (id == current || system_offers(owner, id)))
            by_place[page->sidebar] = page;
    }
    struct sidebar sidebar = {0};
    for (uint32_t place = 1; place <= PAGE_COUNT; place++) {
        if (by_place[place] == &guide_pages[current]) sidebar.current = sidebar.count;
        if (by_place[place])
            sidebar.pages[sidebar.count++] = (enum page_id)(by_place[place] - guide_pages);
    }
    return sidebar;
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
    screen.system = (struct system_guide){.place.page = page, .is_on_sidebar = true};
    return screen;
}

struct extent system_extent(struct owner owner, enum page_id page)
{
    uint32_t rows = guide_pages[page].rules->count_rows(owner, page);
    uint32_t visible = guide_pages[page].visible_rows;
    return (struct extent){rows, visible == ALL_ROWS ? rows : visible};
}

static const struct page_rules *current_rules(const struct screen *screen)
{
    return guide_pages[screen->system.place.page].rules;
}

void system_page_opened(struct action_context *context)
{
    const struct page_rules *rules = current_rules(context->screen);
    struct owner owner = owner_of_screen(context->screen, &context->viewer);
    if (rules->open && owner_is_online(owner)) rules->open(context, owner);
}

void system_open_first_page(struct action_context *context)
{
    struct owner owner = owner_of_screen(context->screen, &context->viewer);
    if (!system_offers(owner, PAGE_HOME))
        context->screen->system.place.page = system_sidebar(owner).pages[1];
    system_page_opened(context);
}

/* Returns whether no call is pending, and sets the sound that tells the player so. */
static bool may_call(struct action_context *context)
{
    bool is_waiting = context->screen->pending_call.state == PENDING_CALL_WAITING;
    context->reaction.sound = is_waiting ? SOUND_REFUSE : SOUND_ACCEPT;
    return !is_waiting;
}

void system_send(struct action_context *context, struct effect effect)
{
    if (!may_call(context)) return;
    context->screen->pending_call = (struct pending_call){.state = PENDING_CALL_EXPECTED};
    if (effect.kind == EFFECT_INVITE_RECIPIENTS)
        context->screen->pending_call.more_calls = context->screen->system.recipients - 1;
    context->reaction.effect = effect;
}

void system_run(struct action_context *context, const struct menu_action *action)
{
    if (action->kind == MENU_SEND) {
        system_send(context, action->effect);
    } else if (action->kind == MENU_EFFECT) {
        context->reaction.effect = action->effect;
        context->reaction.sound = SOUND_ACCEPT;
    } else if (action->kind == MENU_OPEN) {
        system_go(context, action->link.page, action->link.row);
    } else if (action->kind == MENU_BACK) {
        system_go_back(context);
    } else if (action->kind == MENU_FORM) {
        if (may_call(context)) form_begin(context, action->form, context->screen->player);
    } else if (may_call(context)) {
        context->screen->question = action->question;
        if (action->question != QUESTION_INVITEE) context->screen->system.recipients = 0;
        if (action->question == QUESTION_MESSAGE)
            context->reaction.effect.kind = EFFECT_SET_RECIPIENT;
    }
}

static void act_on_question(struct action_context *context)
{
    static const struct effect effects[QUESTION_COUNT] = {
        [QUESTION_FRIEND] = {EFFECT_SOCIAL, .is_typed = true, .social.action = PLAYLOG_ADD_FRIEND},
        [QUESTION_INVITEE] = {EFFECT_INVITE, .is_typed = true},
        [QUESTION_MESSAGE] = {.kind = EFFECT_SEND_MESSAGE},
        [QUESTION_PLAYER_REPORT] = {.kind = EFFECT_REPORT_PLAYER},
        [QUESTION_NEW_NAME] = {.kind = EFFECT_RENAME},
    };
    struct screen *screen = context->screen;
    enum question_id question = screen->question;
    if (context->action->action == ACTION_BACK) {
        screen->question = QUESTION_NONE;
        context->reaction.sound = SOUND_BACK;
        context->reaction.closes = screen->system.is_direct && screen->system.depth == 0;
    } else if (context->action->action == ACTION_CONFIRM && question == QUESTION_RECIPIENT) {
        screen->question = QUESTION_MESSAGE;
        context->reaction.effect = (struct effect){EFFECT_SET_RECIPIENT, .is_typed = true};
        context->reaction.sound = SOUND_ACCEPT;
    } else if (context->action->action == ACTION_CONFIRM) {
        screen->question = QUESTION_NONE;
        system_send(context, effects[question]);
    }
}

void system_mark_focus(struct screen *screen, const struct viewer *viewer)
{
    struct page_place *place = &screen->system.place;
    struct owner owner = owner_of_screen(screen, viewer);
    if (current_rules(screen)->key_of_row)
        place->focus_key = current_rules(screen)->key_of_row(owner, place->page, place->list.focus);
}

void system_keep_focus(struct screen *screen, const struct viewer *viewer)
{
    struct page_place *place = &screen->system.place;
    struct owner owner = owner_of_screen(screen, viewer);
    if (!current_rules(screen)->row_of_key || screen->system.is_on_sidebar) return;
    place->list.focus = current_rules(screen)->row_of_key(owner, place);
    place->list = list_fit(place->list, system_extent(owner, place->page));
    system_mark_focus(screen, viewer);
}

void system_go(struct action_context *context, enum page_id page, uint32_t row)
{
    struct system_guide *system = &context->screen->system;
    struct extent extent = system_extent(owner_of_screen(context->screen, &context->viewer), page);
    if (system->depth == 0 || guide_pages[page].sidebar) system->is_direct = false;
    if (guide_pages[page].sidebar)
        system->depth = 0;
    else if (system->depth < BACK_STACK_MAX)
        system->back_stack[system->depth++] = system->place;
    if (context->screen->pending_call.state != PENDING_CALL_WAITING)
        context->screen->pending_call.state = PENDING_CALL_NONE;
    context->screen->pending_call.is_left_behind = true;
    system->place =
        (struct page_place){page, .list = list_fit((struct list_position){.focus = row}, extent)};
    system_mark_focus(context->screen, &context->viewer);
    if (guide_pages[page].sidebar) system->board_view = (struct board_view){0};
    system->report = REPORT_NONE;
    system->avatar = (struct avatar_editor){0};
    if (extent.rows == 0 && system->depth == 0) system->is_on_sidebar = true;
    context->reaction.sound = SOUND_ACCEPT;
    system_page_opened(context);
}

/* Goes to the sidebar's next or previous page. */
static void step_sidebar(struct action_context *context, const struct sidebar *sidebar,
                         bool goes_back)
{
    system_go(context, sidebar->pages[cycle(sidebar->current, sidebar->count, goes_back)], 0);
    context->reaction.sound = SOUND_MOVE;
}

static void act_on_sidebar(struct action_context *context, const struct sidebar *sidebar,
                           bool has_rows)
{
    enum guide_action action = context->action->action;
    if (action == ACTION_UP || action == ACTION_DOWN) {
        step_sidebar(context, sidebar, action == ACTION_UP);
    } else if (action == ACTION_RIGHT || action == ACTION_ACCEPT) {
        context->screen->system.is_on_sidebar = !has_rows;
        context->reaction.sound = has_rows ? SOUND_ACCEPT : SOUND_REFUSE;
    } else if (action == ACTION_BACK) {
        context->reaction = (struct reaction){.sound = SOUND_CLOSE, .closes = true};
    }
}

void system_go_back(struct action_context *context)
{
    struct system_guide *system = &context->screen->system;
    struct page_place left = system->place;
    context->reaction.sound = SOUND_BACK;
    context->reaction.closes = system_ends_here(system);
    if (context->reaction.closes) return;
    system->is_on_sidebar = system->depth == 0;
    if (system->is_on_sidebar) return;
    system->place = system->back_stack[--system->depth];
    system_keep_focus(context->screen, &context->viewer);
    if (guide_pages[system->place.page].takes_focus_back)
        system->place.list.focus = left.list.focus;
}

static void act_on_page(struct action_context *context, struct owner owner, struct extent extent)
{
    struct page_place *place = &context->screen->system.place;
    enum guide_action action = context->action->action;
    const struct page_rules *rules = current_rules(context->screen);
    if (rules->act && rules->act(context, owner)) return;
    if (action == ACTION_ACCEPT && rules->accept && extent.rows > 0)
        rules->accept(context, owner, place->list.focus);
    else if (action == ACTION_BACK || action == ACTION_LEFT)
        system_go_back(context);
    else if (list_move(&place->list, extent, action))
        context->reaction.sound = SOUND_MOVE;
}

static bool is_meant_for_page(const struct guide_action_event *it)
{
    return it->target != 0 || it->action == ACTION_SCROLL_UP || it->action == ACTION_SCROLL_DOWN ||
           it->action == ACTION_PAGE_UP || it->action == ACTION_PAGE_DOWN;
}

void system_act(struct action_context *context)
{
    struct system_guide *system = &context->screen->system;
    const struct guide_action_event *action = context->action;
    struct owner owner = owner_of_screen(context->screen, &context->viewer);
    struct extent extent = system_extent(owner, system->place.page);
    struct sidebar sidebar = system_sidebar(owner);
    bool is_step = action->action == ACTION_NEXT || action->action == ACTION_PREVIOUS;
    if (context->screen->question) {
        act_on_question(context);
    } else if (action->action == ACTION_GUIDE) {
        context->reaction = (struct reaction){.sound = SOUND_CLOSE, .closes = true};
    } else if (is_step && !guide_pages[system->place.page].covers_sidebar) {
        step_sidebar(context, &sidebar, action->action == ACTION_PREVIOUS);
    } else if (action->target - TARGET_SIDEBAR < sidebar.count) {
        system->is_on_sidebar = true;
        system_go(context, sidebar.pages[action->target - TARGET_SIDEBAR], 0);
    } else if (system->is_on_sidebar && (extent.rows == 0 || !is_meant_for_page(action))) {
        act_on_sidebar(context, &sidebar, extent.rows > 0);
    } else {
        system->is_on_sidebar = false;
        if (action->target - TARGET_ROW < extent.rows)
            system->place.list.focus = action->target - TARGET_ROW;
        system->place.list = list_fit(system->place.list, extent);
        act_on_page(context, owner, extent);
    }
    system_mark_focus(context->screen, &context->viewer);
}
