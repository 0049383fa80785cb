#include "guide/screens/sign_in.h"

static bool is_open(const struct sign_in *sign_in, const struct session *session, uint32_t pane)
{
    return pane < sign_in->pane_count && !session->players[sign_in->first_player + pane];
}

/* Makes the next open pane the active one, counting in steps of 1 or of all but one. */
static bool activate_next(struct sign_in *sign_in, const struct session *session, uint32_t step)
{
    for (uint32_t i = 1; i <= sign_in->pane_count; i++) {
        uint32_t pane = (sign_in->active + i * step) % sign_in->pane_count;
        if (!is_open(sign_in, session, pane)) continue;
        sign_in->active = pane;
        return true;
    }
    return false;
}

bool sign_in_go_on(struct sign_in *sign_in, const struct session *session)
{
    if (is_open(sign_in, session, sign_in->active)) return true;
    sign_in->is_naming = false;
    return activate_next(sign_in, session, 1);
}

struct screen sign_in_screen(const struct session *session, uint32_t panes)
{
    struct screen screen = {.kind = SCREEN_SIGN_IN};
    for (uint32_t first = 0; first < PLAYLOG_PLAYERS_MAX; first += panes) {
        screen.sign_in = (struct sign_in){.first_player = first, .pane_count = panes};
        if (sign_in_go_on(&screen.sign_in, session)) return screen;
    }
    screen.sign_in = (struct sign_in){.pane_count = panes};
    return screen;
}

struct screen sign_in_screen_for(uint32_t player)
{
    struct screen screen = {.kind = SCREEN_SIGN_IN, .player = player};
    screen.sign_in = (struct sign_in){.first_player = player, .pane_count = 1};
    return screen;
}

struct span trimmed_name(const struct editor *field)
{
    return span_trim(line_span(&field->text));
}

bool is_name_signed_in(const struct session *session, struct span name)
{
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        const struct seat *seat = player_seat(session, player);
        if (seat && span_equal_ignoring_case(span_of(seat->gamertag), name)) return true;
    }
    return false;
}

struct free_profiles sign_in_rows(const struct sign_in *sign_in, const struct session *session)
{
    const struct roster *roster = &session->roster;
    struct free_profiles rows = {0};
    for (uint32_t i = 0; !session->remote && i < roster->count; i++) {
        if (!is_name_signed_in(session, span_of(roster->profiles[i].gamertag)))
            rows.numbers[rows.count++] = (uint8_t)i;
    }
    rows.extent.rows = rows.count + (roster->count < PLAYLOG_PROFILES_MAX);
    if (session->remote)
        rows.extent.rows = sign_in->offers_guests && remote_first_account(session) ? 2 : 1;
    rows.extent.visible = sign_in->pane_count == PLAYLOG_PLAYERS_MAX ? 3 : 6;
    return rows;
}

static void act_on_name(struct turn *turn)
{
    struct sign_in *sign_in = &turn->screen->sign_in;
    if (turn->action->action == ACTION_CONFIRM) {
        turn->reaction.wish = WISH_NEW_PROFILE;
        turn->reaction.player = sign_in->first_player + sign_in->active;
        turn->reaction.cue = CUE_ACCEPT;
    } else if (turn->action->action == ACTION_BACK) {
        sign_in->is_naming = false;
        turn->reaction.cue = CUE_BACK;
    }
}

static void act_on_question(struct turn *turn)
{
    struct screen *screen = turn->screen;
    bool is_password = screen->question == QUESTION_PASSWORD;
    if (turn->action->action == ACTION_CONFIRM) {
        screen->question = is_password ? QUESTION_NONE : QUESTION_PASSWORD;
        if (is_password) screen->errand.state = ERRAND_WISHED;
        turn->reaction.wish = is_password ? WISH_SIGN_IN_ACCOUNT : WISH_KEEP_USERNAME;
        turn->reaction.player = screen->sign_in.first_player + screen->sign_in.active;
        turn->reaction.cue = CUE_ACCEPT;
    } else if (turn->action->action == ACTION_BACK) {
        screen->question = is_password ? QUESTION_USERNAME : QUESTION_NONE;
        turn->reaction.cue = CUE_BACK;
    }
}

static void choose_online(struct turn *turn, uint32_t pane)
{
    struct screen *screen = turn->screen;
    if (screen->errand.state == ERRAND_WAITING) {
        turn->reaction.cue = CUE_REFUSE;
        return;
    }
    screen->errand.state = ERRAND_NONE;
    screen->sign_in.active = pane;
    turn->reaction.cue = CUE_ACCEPT;
    turn->reaction.player = screen->sign_in.first_player + pane;
    if (screen->sign_in.lists[pane].focus == 0)
        screen->question = QUESTION_USERNAME;
    else
        turn->reaction.wish = WISH_SIGN_IN_GUEST;
}

/* The pane that was clicked, or the pad's own, or else the active one. */
static uint32_t pane_of_action(const struct turn *turn)
{
    const struct sign_in *sign_in = &turn->screen->sign_in;
    const uint32_t panes[] = {turn->action->target / TARGET_PANE - 1,
                              (uint32_t)turn->action->pad - sign_in->first_player};
    for (size_t i = 0; i < COUNT_OF(panes); i++) {
        if (is_open(sign_in, turn->viewer.session, panes[i])) return panes[i];
    }
    return sign_in->active;
}

static void act_on_pane(struct turn *turn, uint32_t pane)
{
    struct sign_in *sign_in = &turn->screen->sign_in;
    struct free_profiles rows = sign_in_rows(sign_in, turn->viewer.session);
    struct list *list = &sign_in->lists[pane];
    uint32_t clicked = turn->action->target % TARGET_PANE - TARGET_ROW;
    if (clicked < rows.extent.rows) list->focus = clicked;
    *list = list_fit(*list, rows.extent);
    if (turn->action->action == ACTION_UP && list->focus == 0 && rows.extent.rows > 1) {
        /* A short way to "new profile", which is last. */
        *list = list_fit((struct list){.focus = UINT32_MAX}, rows.extent);
        turn->reaction.cue = CUE_MOVE;
    } else if (list_move(list, rows.extent, turn->action->action)) {
        turn->reaction.cue = CUE_MOVE;
    }
    enum guide_action meaning = turn->action->action;
    if (turn->viewer.session->remote) {
        if (meaning == ACTION_ACCEPT) choose_online(turn, pane);
        return;
    }
    if (meaning == ACTION_ACCEPT)
        meaning = list->focus < rows.count ? ACTION_PICK_PROFILE : ACTION_NEW_PROFILE;
    if (meaning != ACTION_PICK_PROFILE && meaning != ACTION_NEW_PROFILE) return;

    turn->reaction.meaning = meaning;
    turn->reaction.cue = CUE_ACCEPT;
    turn->reaction.player = sign_in->first_player + pane;
    if (meaning == ACTION_PICK_PROFILE) {
        turn->reaction.wish = WISH_SIGN_IN;
        if (list->focus < rows.count) turn->reaction.value = rows.numbers[list->focus];
    } else {
        sign_in->active = pane;
        sign_in->is_naming = true;
    }
}

void sign_in_act(struct turn *turn)
{
    struct sign_in *sign_in = &turn->screen->sign_in;
    const struct session *session = turn->viewer.session;
    enum guide_action action = turn->action->action;
    uint32_t active = sign_in->active;
    uint32_t pane = pane_of_action(turn);
    if (sign_in->is_naming) {
        act_on_name(turn);
    } else if (turn->screen->question) {
        act_on_question(turn);
    } else if (action == ACTION_BACK || action == ACTION_GUIDE || action == ACTION_CONFIRM) {
        turn->reaction = (struct reaction){.cue = CUE_CLOSE, .closes = true};
    } else if (action == ACTION_RIGHT || action == ACTION_NEXT) {
        activate_next(sign_in, session, 1);
    } else if (action == ACTION_LEFT || action == ACTION_PREVIOUS) {
        activate_next(sign_in, session, sign_in->pane_count - 1);
    } else if (is_open(sign_in, session, pane)) {
        act_on_pane(turn, pane);
    }
    if (sign_in->active != active && !turn->reaction.cue) turn->reaction.cue = CUE_MOVE;
}
