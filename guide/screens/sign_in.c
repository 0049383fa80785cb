#include "guide/screens/sign_in.h"

#include "guide/screens/forms.h"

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
        if (seat && span_equal_ignoring_case(seat_name(session, seat), name)) return true;
    }
    return false;
}

struct effect sign_in_opening_effect(const struct session *session)
{
    bool asks = session->remote && session_is_since(session, "0.2.0");
    return (struct effect){.kind = asks ? EFFECT_LIST_WAYS_IN : EFFECT_NONE};
}

static void add_choice(struct sign_in_rows *rows, enum guide_action meaning, uint32_t number)
{
    rows->choices[rows->extent.rows++] = (struct sign_in_choice){meaning, number};
}

static void add_profiles(struct sign_in_rows *rows, const struct session *session)
{
    const struct roster *roster = &session->roster;
    for (uint32_t i = 0; i < roster->count; i++) {
        if (!is_name_signed_in(session, span_of(roster->profiles[i].gamertag)))
            add_choice(rows, ACTION_PICK_PROFILE, i);
    }
    if (roster->count < PLAYLOG_PROFILES_MAX) add_choice(rows, ACTION_NEW_PROFILE, 0);
}

/* The rows that wait for the server's word come last, so that none moves under the focus. */
static void add_ways_in(struct sign_in_rows *rows, const struct sign_in *sign_in,
                        const struct session *session)
{
    const struct guide *guide = session->guide;
    add_choice(rows, ACTION_USE_PASSWORD, 0);
    if (sign_in->offers_guests && remote_first_account(session))
        add_choice(rows, ACTION_USE_GUEST, 0);
    if (!guide->has_checked_sign_up || guide->sign_up_outcome == PLAYLOG_NOT_AVAILABLE) return;
    if (guide->sign_up_outcome != PLAYLOG_NO_PRIVILEGE &&
        !(guide->hidden & hiding_bit(PHRASE_create_account)))
        add_choice(rows, ACTION_SIGN_UP, 0);
    add_choice(rows, ACTION_USE_CODE, 0);
}

struct sign_in_rows sign_in_rows(const struct sign_in *sign_in, const struct session *session)
{
    struct sign_in_rows rows = {.extent.visible =
                                    sign_in->pane_count == PLAYLOG_PLAYERS_MAX ? 3 : 6};
    for (uint32_t i = 0; i < sign_in->kept_count; i++)
        add_choice(&rows, ACTION_PICK_KEPT, i);
    if (sign_in_has_profiles(sign_in, session)) add_profiles(&rows, session);
    if (session->remote) add_ways_in(&rows, sign_in, session);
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

static bool is_choice(enum guide_action meaning)
{
    return meaning == ACTION_PICK_PROFILE || meaning == ACTION_NEW_PROFILE ||
           (meaning >= ACTION_PICK_KEPT && meaning <= ACTION_USE_CODE);
}

static void choose(struct action_context *context, uint32_t pane, struct sign_in_choice choice)
{
    struct screen *screen = context->screen;
    struct reaction *reaction = &context->reaction;
    if (screen->pending_call.state == PENDING_CALL_WAITING) {
        reaction->sound = SOUND_REFUSE;
        return;
    }
    screen->pending_call.state = PENDING_CALL_NONE;
    reaction->meaning = choice.meaning;
    reaction->sound = SOUND_ACCEPT;
    reaction->player = screen->sign_in.first_player + pane;
    if (choice.meaning != ACTION_PICK_PROFILE) screen->sign_in.active = pane;
    switch (choice.meaning) {
    case ACTION_PICK_PROFILE:
        reaction->effect = (struct effect){EFFECT_SIGN_IN, .profile = choice.number};
        break;
    case ACTION_NEW_PROFILE:
        screen->question = QUESTION_PROFILE_NAME;
        break;
    case ACTION_PICK_KEPT:
        screen->pending_call = (struct pending_call){.state = PENDING_CALL_EXPECTED};
        reaction->effect = (struct effect){EFFECT_SIGN_IN_KEPT, .kept = choice.number};
        break;
    case ACTION_USE_PASSWORD:
        screen->question = QUESTION_USERNAME;
        break;
    case ACTION_USE_GUEST:
        reaction->effect.kind = EFFECT_SIGN_IN_GUEST;
        break;
    default:
        form_begin(context, choice.meaning == ACTION_SIGN_UP ? FORM_SIGN_UP : FORM_CODE,
                   reaction->player);
    }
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
    struct sign_in_rows rows = sign_in_rows(sign_in, context->viewer.session);
    struct list_position *list = &sign_in->lists[pane];
    uint32_t clicked = context->action->target % TARGET_PANE - TARGET_ROW;
    if (clicked < rows.extent.rows) list->focus = clicked;
    *list = list_fit(*list, rows.extent);
    if (context->action->action == ACTION_UP && list->focus == 0 && rows.extent.rows > 1) {
        /* This is a shortcut to the last row, such as "new profile". */
        *list = list_fit((struct list_position){.focus = UINT32_MAX}, rows.extent);
        context->reaction.sound = SOUND_MOVE;
    } else if (list_move(list, rows.extent, context->action->action)) {
        context->reaction.sound = SOUND_MOVE;
    }
    struct sign_in_choice choice = rows.choices[list->focus];
    if (context->action->action != ACTION_ACCEPT) choice.meaning = context->action->action;
    if (is_choice(choice.meaning)) choose(context, pane, choice);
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
    } else if (action == ACTION_LIST_KEPT) {
        sign_in->kept_count = context->action->target % (KEPT_ACCOUNTS_MAX + 1);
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
