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
    return is_open(sign_in, session, sign_in->active) || activate_next(sign_in, session, 1);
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
    return span_trim(text_span(&field->text));
}

static bool is_name_signed_in(const struct session *session, struct span name)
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

static void act_on_question(struct action_context *context)
{
    struct screen *screen = context->screen;
    enum question_id question = screen->question;
    if (context->action->action == ACTION_BACK) {
        screen->question = question == QUESTION_PASSWORD ? QUESTION_USERNAME : QUESTION_NONE;
        context->reaction.sound = SOUND_BACK;
    }
    if (context->action->action != ACTION_CONFIRM) return;
    context->reaction.player = screen->sign_in.first_player + screen->sign_in.active;
    context->reaction.sound = SOUND_ACCEPT;
    if (question == QUESTION_PROFILE_NAME) {
        context->reaction.effect.kind = EFFECT_NEW_PROFILE;
    } else if (question == QUESTION_USERNAME) {
        screen->question = QUESTION_PASSWORD;
        context->reaction.effect.kind = EFFECT_KEEP_USERNAME;
    } else {
        screen->question = QUESTION_NONE;
        screen->pending_call.state = PENDING_CALL_EXPECTED;
        context->reaction.effect.kind = EFFECT_SIGN_IN_ACCOUNT;
    }
}

static void choose_online(struct action_context *context, uint32_t pane)
{
    struct screen *screen = context->screen;
    if (screen->pending_call.state == PENDING_CALL_WAITING) {
        context->reaction.sound = SOUND_REFUSE;
        return;
    }
    screen->pending_call.state = PENDING_CALL_NONE;
    screen->sign_in.active = pane;
    context->reaction.sound = SOUND_ACCEPT;
    context->reaction.player = screen->sign_in.first_player + pane;
    if (screen->sign_in.lists[pane].focus == 0)
        screen->question = QUESTION_USERNAME;
    else
        context->reaction.effect.kind = EFFECT_SIGN_IN_GUEST;
}

/* Returns the pane that was clicked, or the pad's own, or else the active one. */
static uint32_t pane_of_action(const struct action_context *context)
{
    const struct sign_in *sign_in = &context->screen->sign_in;
    const uint32_t panes[] = {context->action->target / TARGET_PANE - 1,
                              (uint32_t)context->action->pad - sign_in->first_player};
    for (size_t i = 0; i < COUNT_OF(panes); i++) {
        if (is_open(sign_in, context->viewer.session, panes[i])) return panes[i];
    }
    return sign_in->active;
}

static void act_on_pane(struct action_context *context, uint32_t pane)
{
    struct sign_in *sign_in = &context->screen->sign_in;
    struct free_profiles rows = sign_in_rows(sign_in, context->viewer.session);
    struct list_position *list = &sign_in->lists[pane];
    uint32_t clicked = context->action->target % TARGET_PANE - TARGET_ROW;
    if (clicked < rows.extent.rows) list->focus = clicked;
    *list = list_fit(*list, rows.extent);
    if (context->action->action == ACTION_UP && list->focus == 0 && rows.extent.rows > 1) {
        /* This is a shortcut to "new profile", which is last. */
        *list = list_fit((struct list_position){.focus = UINT32_MAX}, rows.extent);
        context->reaction.sound = SOUND_MOVE;
    } else if (list_move(list, rows.extent, context->action->action)) {
        context->reaction.sound = SOUND_MOVE;
    }
    enum guide_action meaning = context->action->action;
    if (context->viewer.session->remote) {
        if (meaning == ACTION_ACCEPT) choose_online(context, pane);
        return;
    }
    if (meaning == ACTION_ACCEPT)
        meaning = list->focus < rows.count ? ACTION_PICK_PROFILE : ACTION_NEW_PROFILE;
    if (meaning != ACTION_PICK_PROFILE && meaning != ACTION_NEW_PROFILE) return;

    context->reaction.meaning = meaning;
    context->reaction.sound = SOUND_ACCEPT;
    context->reaction.player = sign_in->first_player + pane;
    if (meaning == ACTION_PICK_PROFILE) {
        context->reaction.effect.kind = EFFECT_SIGN_IN;
        if (list->focus < rows.count) context->reaction.effect.profile = rows.numbers[list->focus];
    } else {
        sign_in->active = pane;
        context->screen->question = QUESTION_PROFILE_NAME;
    }
}

void sign_in_act(struct action_context *context)
{
    struct sign_in *sign_in = &context->screen->sign_in;
    const struct session *session = context->viewer.session;
    enum guide_action action = context->action->action;
    uint32_t active = sign_in->active;
    uint32_t pane = pane_of_action(context);
    if (context->screen->question) {
        act_on_question(context);
    } else if (action == ACTION_BACK || action == ACTION_GUIDE || action == ACTION_CONFIRM) {
        context->reaction = (struct reaction){.sound = SOUND_CLOSE, .closes = true};
    } else if (action == ACTION_RIGHT || action == ACTION_NEXT) {
        activate_next(sign_in, session, 1);
    } else if (action == ACTION_LEFT || action == ACTION_PREVIOUS) {
        activate_next(sign_in, session, sign_in->pane_count - 1);
    } else if (is_open(sign_in, session, pane)) {
        act_on_pane(context, pane);
    }
    if (sign_in->active != active && !context->reaction.sound) context->reaction.sound = SOUND_MOVE;
}
