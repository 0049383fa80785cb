#include "guide/screens/guide.h"

#include "engine/session/match/match.h"
#include "engine/session/overlay.h"
#include "guide/screens/characters.h"
#include "guide/screens/forms.h"
#include "guide/screens/pages/bring.h"
#include "guide/screens/pages/voice.h"
#include "guide/screens/report.h"
#include "guide/screens/sign_in.h"
#include "guide/screens/system.h"

#include <stdlib.h>

struct guide *overlay_create(void)
{
    struct guide *guide = calloc(1, sizeof *guide);
    if (guide) guide->toasts.position = PLAYLOG_BOTTOM_CENTER;
    return guide;
}

struct viewer guide_viewer(struct session *session)
{
    return (struct viewer){
        .stored = &session->stored,
        .catalog = &session->catalog,
        .session = session,
        .language = text_span(&session->guide->language),
        .today = session->today,
    };
}

bool screen_hides_typing(const struct screen *screen)
{
    return (screen->kind == SCREEN_KEYBOARD && screen->keyboard.is_password) ||
           (screen->kind != SCREEN_NONE && screen->question);
}

bool is_in_online_match(const struct session *session, uint32_t seat)
{
    return session_online_match(session).size > 0 && match_member_of(session, seat);
}

bool fits_gamertag(struct span text)
{
    return text.size > 0 && text.size <= GAMERTAG_BYTES_MAX && is_storable_key(text) &&
           span_find(text, span_of("@")) == SIZE_MAX;
}

uint32_t guide_layout_id(const struct guide *guide)
{
    const struct screen *screen = &guide->screen;
    uint32_t within = screen->kind == SCREEN_SYSTEM ? screen->system.place.page : 0;
    if (screen_hides_typing(screen)) within = PAGE_COUNT + screen->question;
    return guide->openings * LAYOUTS_PER_OPENING + within;
}

enum sound_id sound_of_edit(enum edit_outcome outcome)
{
    static const enum sound_id sounds[] = {
        [EDIT_MOVED] = SOUND_MOVE,     [EDIT_TYPED] = SOUND_TYPE,
        [EDIT_REFUSED] = SOUND_REFUSE, [EDIT_CONFIRMED] = SOUND_ACCEPT,
        [EDIT_CANCELLED] = SOUND_BACK,
    };
    return sounds[outcome];
}

uint32_t first_gamers_player(const struct session *session)
{
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        if (session->players[player]) return player;
    }
    return 0;
}

/* The keyboard opens the first gamer's Guide. A player who is not signed in gets sign-in instead.
 */
static void open_by_button(struct action_context *context)
{
    const struct session *session = context->viewer.session;
    int32_t pad = context->action->pad;
    uint32_t player = pad < 0 ? first_gamers_player(session) : (uint32_t)pad;
    *context->screen =
        session->players[player] ? system_screen(player, PAGE_HOME) : sign_in_screen_for(player);
    context->reaction.sound = SOUND_OPEN;
    if (session->players[player])
        system_open_first_page(context);
    else
        context->reaction.effect = sign_in_opening_effect(session);
}

struct reaction screen_act(struct screen *screen, struct session *session,
                           const struct guide_action_event *action)
{
    struct action_context context = {
        screen, guide_viewer(session), action, {.player = screen->player}};
    if (screen_hides_typing(screen) && screen->form.id != FORM_NONE) {
        form_act(&context);
        return context.reaction;
    }
    switch (screen->kind) {
    case SCREEN_NONE:
        if (action->action == ACTION_GUIDE) open_by_button(&context);
        if (action->action == ACTION_PROMPT) system_open_invitation(&context);
        if (action->action == ACTION_PROMPT_REPORT) report_open_prompt(&context);
        if (action->action == ACTION_PROMPT_BRING) bring_open_prompt(&context);
        break;
    case SCREEN_MESSAGE_BOX:
        message_box_act(&context);
        break;
    case SCREEN_KEYBOARD:
        keyboard_act(&context);
        break;
    case SCREEN_SIGN_IN:
        sign_in_act(&context);
        break;
    case SCREEN_SYSTEM:
        system_act(&context);
        break;
    case SCREEN_REPORT:
        report_act(&context);
        break;
    }
    return context.reaction;
}

static void show(struct guide *guide, struct screen screen)
{
    guide->screen = screen;
    guide->reaction = (struct reaction){.sound = SOUND_OPEN};
    guide->openings++;
}

static uint32_t player_of(const struct event *call)
{
    switch (call->type) {
    case EVENT_guide_page:
        return (uint32_t)call->guide_page.player;
    case EVENT_guide_gamer:
        return (uint32_t)call->guide_gamer.player;
    case EVENT_guide_compose:
        return (uint32_t)call->guide_compose.player;
    default:
        return (uint32_t)call->guide_invite.player;
    }
}

static bool needs_account(const struct event *call)
{
    return call->type != EVENT_guide_page ||
           guide_pages[system_find_page(call->guide_page.page)].needs_account;
}

/* Without a service, only a port from XNA gets here with `online_only`. */
static void show_sign_in(struct session *session, const struct guide_sign_in_event *call)
{
    struct guide *guide = session->guide;
    if (call->online_only && !session->remote && !session->profiles_seem_online) {
        show(guide, no_account_screen(first_gamers_player(session)));
        return;
    }
    show(guide, sign_in_screen(session, call->panes));
    guide->screen.sign_in.offers_guests = call->online_only && session->remote;
    guide->reaction.effect = sign_in_opening_effect(session);
}

/* The system Guide may need something of the server as it opens. */
static void show_system(struct session *session, const struct input *call)
{
    struct screen screen;
    struct action_context context = {.screen = &screen, .viewer = guide_viewer(session)};
    uint32_t player = player_of(&call->event);
    if (needs_account(&call->event) && seat_seems_online(session, player_seat(session, player))) {
        show(session->guide, no_account_screen(player));
        return;
    }
    system_open(&context, call);
    show(session->guide, screen);
    session->guide->reaction.effect = context.reaction.effect;
    session->guide->reaction.player = screen.player;
}

static void close_screen(struct session *session, bool is_cancelled)
{
    struct screen *screen = &session->guide->screen;
    if ((screen->kind == SCREEN_MESSAGE_BOX && !screen->box.tells_of_no_account) ||
        screen->kind == SCREEN_KEYBOARD) {
        struct notice answer = {.kind = NOTICE_DIALOG_CLOSED, .dialog_checksum = -1};
        if (!is_cancelled) answer.dialog_checksum = dialog_checksum(screen);
        session_notify(session, answer);
    }
    if (screen->kind == SCREEN_REPORT) report_dismiss(session->guide);
    screen->kind = SCREEN_NONE;
}

static void fold_action(struct session *session, const struct guide_action_event *action)
{
    struct guide *guide = session->guide;
    bool was_hidden = guide->screen.kind == SCREEN_NONE;
    bool is_players = action->action != ACTION_REPORTED && action->action != ACTION_LIST_KEPT &&
                      !screen_hides_typing(&guide->screen);
    if (is_players) guide->uses_pad = action->pad >= 0;
    guide->reaction = screen_act(&guide->screen, session, action);
    if (action->action == ACTION_PROMPT) guide->prompt.seat = 0;
    if (was_hidden && guide->screen.kind != SCREEN_NONE) guide->openings++;
    if (guide->reaction.closes) close_screen(session, guide->reaction.cancels);
}

static void fold_own(struct session *session, const struct input *made)
{
    const struct event *event = &made->event;
    struct guide *guide = session->guide;
    switch (event->type) {
    case EVENT_guide_page:
    case EVENT_guide_gamer:
    case EVENT_guide_compose:
    case EVENT_guide_invite:
        show_system(session, made);
        break;
    case EVENT_guide_sign_in:
        show_sign_in(session, &event->guide_sign_in);
        break;
    case EVENT_guide_message_box:
        show(guide, message_box_screen(&event->guide_message_box));
        break;
    case EVENT_guide_keyboard:
        show(guide, keyboard_screen(&event->guide_keyboard));
        break;
    case EVENT_guide_report:
        show(guide, report_offer(guide, (uint32_t)event->guide_report.player,
                                 session_id_of(event->guide_report.session)));
        break;
    case EVENT_guide_close:
        guide->reaction = (struct reaction){.sound = SOUND_CLOSE, .closes = true, .cancels = true};
        close_screen(session, true);
        break;
    case EVENT_guide_hiding:
        guide->hidden = event->guide_hiding.hidden;
        break;
    case EVENT_guide_toasts:
        guide->toasts.position = (playlog_toast_position)event->guide_toasts.corner;
        guide->reaction = (struct reaction){0};
        break;
    default:
        fold_action(session, &event->guide_action);
    }
}

static struct dialog_text text_if_valid(struct span text)
{
    return dialog_text_of(is_dialog_text(text) ? text : (struct span){0});
}

void overlay_fold(struct session *session, const struct input *made)
{
    const struct event *event = &made->event;
    struct guide *guide = session->guide;
    struct screen *screen = &guide->screen;
    if (session->remote) follow_server(session, event);
    switch (event->type) {
    case EVENT_session_start:
        guide->game_version = text_if_valid(event->session_start.game_version);
        guide->language = text_if_valid(event->session_start.language);
        break;
    case EVENT_earlier_crash:
    case EVENT_bug_report:
    case EVENT_report_outcome:
        report_fold(session, event);
        break;
    case EVENT_delivery:
        toasts_add_delivered(&guide->toasts, session);
        if (screen->kind == SCREEN_SYSTEM) {
            struct viewer viewer = guide_viewer(session);
            system_keep_focus(screen, &viewer);
        }
        break;
    case EVENT_voice_activity:
        voice_announce_microphones(session);
        break;
    case EVENT_sign_in:
        if (screen->kind != SCREEN_SIGN_IN) break;
        if (event->sign_in.player == screen->sign_in.first_player + screen->sign_in.active) {
            screen->question = QUESTION_NONE;
            screen->form = (struct form){0};
            /* The game may have signed in the player whom the screen could not. */
            if (screen->pending_call.state == PENDING_CALL_DONE)
                screen->pending_call.state = PENDING_CALL_NONE;
        }
        if (!sign_in_go_on(&screen->sign_in, session)) screen->kind = SCREEN_NONE;
        break;
    case EVENT_sign_out:
        if (screen->kind == SCREEN_SYSTEM && !session->players[screen->player])
            screen->kind = SCREEN_NONE;
        break;
    default:
        if (event_family(event) == FAMILY_GUIDE) fold_own(session, made);
    }
}
