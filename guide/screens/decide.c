/* Which of the Guide's calls are refused. As in XNA: arguments, then visibility, then the gamer. */
#include "engine/session/overlay.h"
#include "guide/screens/characters.h"
#include "guide/screens/dialogs.h"

static bool is_player(int32_t player)
{
    return player >= 0 && player < PLAYLOG_PLAYERS_MAX;
}

static playlog_result check_hidden(const struct session *session)
{
    bool is_visible = session->guide && session->guide->screen.kind != SCREEN_NONE;
    return is_visible ? PLAYLOG_GUIDE_VISIBLE : PLAYLOG_OK;
}

static playlog_result decide_page(const struct session *session, const struct guide_page_event *it)
{
    if (!is_player(it->player)) return PLAYLOG_OUT_OF_RANGE;
    if (it->page == PLAYLOG_PAGE_MARKETPLACE) return PLAYLOG_NO_PRIVILEGE;
    if (check_hidden(session) != PLAYLOG_OK) return PLAYLOG_GUIDE_VISIBLE;
    if (it->page >= RAIL_PAGES) return PLAYLOG_NOT_AVAILABLE;
    return session->players[it->player] ? PLAYLOG_OK : PLAYLOG_SIGNED_OUT;
}

static playlog_result decide_sign_in(const struct session *session,
                                     const struct guide_sign_in_event *it)
{
    if (it->panes != 1 && it->panes != 2 && it->panes != 4) return PLAYLOG_INVALID_ARGUMENT;
    if (check_hidden(session) != PLAYLOG_OK) return PLAYLOG_GUIDE_VISIBLE;
    return it->online_only ? PLAYLOG_NOT_AVAILABLE : PLAYLOG_OK;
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

playlog_result overlay_decide(const struct session *session, struct event *event)
{
    switch (event->type) {
    case EVENT_guide_page:
        return decide_page(session, &event->guide_page);
    case EVENT_guide_sign_in:
        return decide_sign_in(session, &event->guide_sign_in);
    case EVENT_guide_message_box:
        return decide_message_box(session, &event->guide_message_box);
    case EVENT_guide_keyboard:
        return decide_keyboard(session, &event->guide_keyboard);
    case EVENT_guide_close:
        event->guide_close.was_visible = check_hidden(session) != PLAYLOG_OK;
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
