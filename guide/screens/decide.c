/* Decides the Guide's calls. As in XNA, it checks arguments, then visibility, then the gamer. */
#include "engine/session/overlay.h"
#include "guide/screens/characters.h"
#include "guide/screens/system.h"

static bool is_player(int32_t player)
{
    return player >= 0 && player < PLAYLOG_PLAYERS_MAX;
}

static playlog_result check_hidden(const struct session *session)
{
    bool is_visible = session->guide && session->guide->screen.kind != SCREEN_NONE;
    return is_visible ? PLAYLOG_GUIDE_VISIBLE : PLAYLOG_OK;
}

static bool player_seems_online(const struct session *session, int32_t player)
{
    return seat_seems_online(session, player_seat(session, (uint32_t)player));
}

static playlog_result check_account(const struct session *session, int32_t player)
{
    if (!is_player(player)) return PLAYLOG_OUT_OF_RANGE;
    if (check_hidden(session) != PLAYLOG_OK) return PLAYLOG_GUIDE_VISIBLE;
    const struct seat *seat = player_seat(session, (uint32_t)player);
    return seat_is_account(seat) || seat_seems_online(session, seat) ? PLAYLOG_OK
                                                                     : PLAYLOG_NOT_AVAILABLE;
}

static playlog_result decide_gamer(const struct session *session, const struct input *call)
{
    const struct guide_gamer_event *it = &call->event.guide_gamer;
    if (it->purpose >= PURPOSE_COUNT || it->gamer == 0) return PLAYLOG_INVALID_ARGUMENT;
    playlog_result result = check_account(session, it->player);
    if (result != PLAYLOG_OK || it->purpose != PURPOSE_CARD) return result;
    uint32_t seat = session->players[it->player];
    bool may_view = seat_privileges(session, seat).profile_viewing != PLAYLOG_BLOCKED ||
                    remote_find_account(session, shown_gamertag(call->gamertag)) == seat;
    return may_view ? PLAYLOG_OK : PLAYLOG_NO_PRIVILEGE;
}

static playlog_result check_may_write(const struct session *session, int32_t player)
{
    playlog_result result = check_account(session, player);
    if (result != PLAYLOG_OK) return result;
    playlog_privileges privileges = seat_privileges(session, session->players[player]);
    return privileges.communication == PLAYLOG_BLOCKED ? PLAYLOG_NO_PRIVILEGE : PLAYLOG_OK;
}

static playlog_result decide_invite(const struct session *session, int32_t player)
{
    playlog_result result = check_may_write(session, player);
    if (result != PLAYLOG_OK || player_seems_online(session, player)) return result;
    return is_in_online_match(session, session->players[player]) ? PLAYLOG_OK
                                                                 : PLAYLOG_INVALID_OPERATION;
}

static playlog_result decide_page(const struct session *session, const struct guide_page_event *it)
{
    if (!is_player(it->player)) return PLAYLOG_OUT_OF_RANGE;
    uint32_t seat = session->players[it->player];
    bool may_purchase = seat != 0 && seat_privileges(session, seat).purchase_content;
    if (it->page == PLAYLOG_PAGE_MARKETPLACE && !may_purchase &&
        !player_seems_online(session, it->player))
        return PLAYLOG_NO_PRIVILEGE;
    if (check_hidden(session) != PLAYLOG_OK) return PLAYLOG_GUIDE_VISIBLE;
    enum page_id page = system_find_page(it->page);
    if (page == PAGE_COUNT) return PLAYLOG_NOT_AVAILABLE;
    if (guide_pages[page].needs_account || it->page == PLAYLOG_PAGE_MARKETPLACE)
        return check_account(session, it->player);
    return seat ? PLAYLOG_OK : PLAYLOG_SIGNED_OUT;
}

static playlog_result decide_sign_in(const struct session *session,
                                     const struct guide_sign_in_event *it)
{
    if (it->panes != 1 && it->panes != 2 && it->panes != 4) return PLAYLOG_INVALID_ARGUMENT;
    if (check_hidden(session) != PLAYLOG_OK) return PLAYLOG_GUIDE_VISIBLE;
    return it->online_only && !session->remote && !session->is_xna_port ? PLAYLOG_NOT_AVAILABLE
                                                                        : PLAYLOG_OK;
}

static playlog_result decide_message_box(const struct session *session,
                                         const struct guide_message_box_event *it)
{
    if (!is_player(it->player)) return PLAYLOG_OUT_OF_RANGE;
    const struct span texts[] = {it->title, it->text, it->button1, it->button2, it->button3};
    uint32_t buttons = message_box_buttons(it);
    for (uint32_t i = 0; i < COUNT_OF(texts); i++) {
        bool is_needed = i < COUNT_OF(texts) - BUTTONS_MAX + buttons;
        if (!is_dialog_text(texts[i]) || (is_needed && texts[i].size == 0))
            return PLAYLOG_INVALID_ARGUMENT;
    }
    if (it->focus < 0 || (uint32_t)it->focus >= buttons || it->icon > PLAYLOG_ICON_ALERT)
        return PLAYLOG_OUT_OF_RANGE;
    return check_hidden(session);
}

static playlog_result decide_keyboard(const struct session *session,
                                      const struct guide_keyboard_event *it)
{
    if (!is_player(it->player)) return PLAYLOG_OUT_OF_RANGE;
    if (!is_dialog_text(it->title) || !is_dialog_text(it->description) || !is_dialog_text(it->text))
        return PLAYLOG_INVALID_ARGUMENT;
    return check_hidden(session);
}

playlog_result overlay_decide(const struct session *session, struct input *call)
{
    struct event *event = &call->event;
    switch (event->type) {
    case EVENT_guide_gamer:
        return decide_gamer(session, call);
    case EVENT_guide_compose:
        return check_may_write(session, event->guide_compose.player);
    case EVENT_guide_invite:
        return decide_invite(session, event->guide_invite.player);
    case EVENT_guide_page:
        return decide_page(session, &event->guide_page);
    case EVENT_guide_sign_in:
        return decide_sign_in(session, &event->guide_sign_in);
    case EVENT_guide_message_box:
        return decide_message_box(session, &event->guide_message_box);
    case EVENT_guide_keyboard:
        return decide_keyboard(session, &event->guide_keyboard);
    case EVENT_guide_report:
        return is_player(event->guide_report.player) ? check_hidden(session) : PLAYLOG_OUT_OF_RANGE;
    case EVENT_guide_close:
        event->guide_close.was_visible = check_hidden(session) != PLAYLOG_OK;
        return PLAYLOG_OK;
    case EVENT_guide_hiding:
        return PLAYLOG_OK;
    case EVENT_guide_toasts:
        return event->guide_toasts.corner <= PLAYLOG_BOTTOM_RIGHT ? PLAYLOG_OK
                                                                  : PLAYLOG_OUT_OF_RANGE;
    default:
        event->guide_action.turn = session->turn;
        return event->guide_action.pad < PLAYLOG_PLAYERS_MAX ? PLAYLOG_OK : PLAYLOG_OUT_OF_RANGE;
    }
}

bool overlay_is_repeat(const struct session *session, const struct event *event)
{
    if (event->type == EVENT_guide_close) return !event->guide_close.was_visible;
    return event->type == EVENT_guide_toasts && session->guide &&
           event->guide_toasts.corner == session->guide->toasts.position;
}
