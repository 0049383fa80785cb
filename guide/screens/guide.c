#include "guide/screens/guide.h"

#include "engine/session/overlay.h"
#include "guide/screens/characters.h"
#include "guide/screens/dialogs.h"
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
        .language = line_span(&session->guide->language),
        .today = session->today,
    };
}

bool screen_hides_typing(const struct screen *screen)
{
    return (screen->kind == SCREEN_KEYBOARD && screen->keyboard.is_password) ||
           (screen->kind == SCREEN_SIGN_IN && screen->sign_in.is_naming);
}

uint32_t guide_layout_id(const struct guide *guide)
{
    const struct screen *screen = &guide->screen;
    uint32_t within = screen->kind == SCREEN_SYSTEM ? screen->system.place.page : 0;
    if (screen_hides_typing(screen)) within = 1;
    return guide->openings * PAGE_COUNT + within;
}

enum cue cue_of_edit(enum edit_outcome outcome)
{
    static const enum cue cues[] = {
        [EDIT_MOVED] = CUE_MOVE,       [EDIT_TYPED] = CUE_TYPE,     [EDIT_REFUSED] = CUE_REFUSE,
        [EDIT_CONFIRMED] = CUE_ACCEPT, [EDIT_CANCELLED] = CUE_BACK,
    };
    return cues[outcome];
}

uint32_t first_gamers_player(const struct session *session)
{
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        if (session->players[player]) return player;
    }
    return 0;
}

/* The keyboard's Guide is that of the first gamer. A player who is nobody yet signs in first. */
static void open_by_button(struct turn *turn)
{
    const struct session *session = turn->viewer.session;
    int32_t pad = turn->action->pad;
    uint32_t player = pad < 0 ? first_gamers_player(session) : (uint32_t)pad;
    *turn->screen =
        session->players[player] ? system_screen(player, PAGE_HOME) : sign_in_screen_for(player);
    turn->reaction.cue = CUE_OPEN;
}

struct reaction screen_act(struct screen *screen, struct session *session,
                           const struct guide_action_event *action)
{
    struct turn turn = {screen, guide_viewer(session), action, {.player = screen->player}};
    switch (screen->kind) {
    case SCREEN_NONE:
        if (action->action == ACTION_GUIDE) open_by_button(&turn);
        break;
    case SCREEN_MESSAGE_BOX:
        message_box_act(&turn);
        break;
    case SCREEN_KEYBOARD:
        keyboard_act(&turn);
        break;
    case SCREEN_SIGN_IN:
        sign_in_act(&turn);
        break;
    case SCREEN_SYSTEM:
        system_act(&turn);
        break;
    }
    return turn.reaction;
}

static void show(struct guide *guide, struct screen screen)
{
    guide->screen = screen;
    guide->reaction = (struct reaction){.cue = CUE_OPEN};
    guide->openings++;
}

static void close_screen(struct session *session, bool is_cancelled)
{
    struct screen *screen = &session->guide->screen;
    if (screen->kind == SCREEN_MESSAGE_BOX || screen->kind == SCREEN_KEYBOARD) {
        struct notice answer = {.kind = NOTICE_ANSWER, .outcome.value = -1};
        if (!is_cancelled) answer.outcome.value = dialog_checksum(screen);
        array_push(&session->notices, answer);
    }
    screen->kind = SCREEN_NONE;
}

static void fold_action(struct session *session, const struct guide_action_event *action)
{
    struct guide *guide = session->guide;
    bool was_hidden = guide->screen.kind == SCREEN_NONE;
    bool is_players = action->action != ACTION_REPORTED && !screen_hides_typing(&guide->screen);
    if (is_players) guide->uses_pad = action->pad >= 0;
    guide->reaction = screen_act(&guide->screen, session, action);
    if (was_hidden && guide->screen.kind != SCREEN_NONE) guide->openings++;
    if (guide->reaction.closes) close_screen(session, guide->reaction.cancels);
}

static void fold_own(struct session *session, const struct event *event)
{
    struct guide *guide = session->guide;
    switch (event->type) {
    case EVENT_guide_page:
        show(guide, system_screen((uint32_t)event->guide_page.player,
                                  (enum page_id)event->guide_page.page));
        break;
    case EVENT_guide_sign_in:
        show(guide, sign_in_screen(session, event->guide_sign_in.panes));
        break;
    case EVENT_guide_message_box:
        show(guide, message_box_screen(&event->guide_message_box));
        break;
    case EVENT_guide_keyboard:
        show(guide, keyboard_screen(&event->guide_keyboard));
        break;
    case EVENT_guide_close:
        guide->reaction = (struct reaction){.cue = CUE_CLOSE, .closes = true, .cancels = true};
        close_screen(session, true);
        break;
    case EVENT_guide_toasts:
        guide->toasts.position = (playlog_toast_position)event->guide_toasts.corner;
        guide->reaction = (struct reaction){0};
        break;
    default:
        fold_action(session, &event->guide_action);
    }
}

static struct line line_if_fit(struct span text)
{
    return line_of(is_dialog_text(text) ? text : (struct span){0});
}

void overlay_fold(struct session *session, const struct event *event)
{
    struct guide *guide = session->guide;
    struct screen *screen = &guide->screen;
    switch (event->type) {
    case EVENT_session_start:
        guide->game_version = line_if_fit(event->session_start.game_version);
        guide->language = line_if_fit(event->session_start.language);
        break;
    case EVENT_delivery:
        toasts_take_news(&guide->toasts, session);
        break;
    case EVENT_sign_in:
        if (screen->kind == SCREEN_SIGN_IN && !sign_in_go_on(&screen->sign_in, session))
            screen->kind = SCREEN_NONE;
        break;
    case EVENT_sign_out:
        if (screen->kind == SCREEN_SYSTEM && !session->players[screen->player])
            screen->kind = SCREEN_NONE;
        break;
    default:
        if (is_overlay_event(event)) fold_own(session, event);
    }
}
