#include "guide/screens/online.h"

#include "guide/screens/pages/lists.h"
#include "guide/screens/pages/menus.h"

/* The page is entered from one on the rail, but going back from it closes the Guide. */
static void open_above(struct turn *turn, uint32_t player, enum page_id page)
{
    *turn->screen = system_screen(player, page);
    turn->screen->system.is_on_rail = false;
    turn->screen->system.is_visit = true;
    turn->reaction.player = player;
}

void open_at_gamer(struct turn *turn, const struct input *call)
{
    const struct guide_gamer_event *it = &call->event.guide_gamer;
    open_above(turn, (uint32_t)it->player, PAGE_FRIENDS);
    turn->screen->system.subject = subject_of(shown_gamertag(call->gamertag), (struct span){0});
    menus_open_gamer(turn, (enum page_id)(PAGE_CARD + it->purpose));
    turn->screen->system.is_visit = true;
}

void open_at_compose(struct turn *turn, const struct guide_compose_event *call)
{
    open_above(turn, (uint32_t)call->player, PAGE_MESSAGES);
    turn->screen->question = call->recipients > 0 ? QUESTION_MESSAGE : QUESTION_RECIPIENT;
    turn->screen->system.recipients = call->recipients;
}

void open_at_game_invite(struct turn *turn, const struct guide_invite_event *call)
{
    open_above(turn, (uint32_t)call->player, PAGE_FRIENDS);
    turn->screen->system.recipients = call->recipients;
    system_go(turn, PAGE_GAME_INVITE, 0);
    turn->screen->system.is_visit = true;
}

void open_at_invitation(struct turn *turn)
{
    const struct session *session = turn->viewer.session;
    const struct prompt_due *due = &session->guide->prompt;
    struct event row;
    if (!subject_find(session, remote_rows(session, due->seat, CALL_GET_INVITATIONS),
                      &due->invitation, &row) ||
        !is_news(&row))
        return;
    open_above(turn, session_seat(session, due->seat)->player, PAGE_MESSAGES);
    turn->screen->system.subject = due->invitation;
    system_go(turn, PAGE_INVITATION, 0);
    turn->screen->system.is_visit = true;
    system_mark_focus(turn->screen, &turn->viewer);
    turn->reaction.cue = CUE_OPEN;
}

static enum toast_kind toast_for(const struct event *row)
{
    if (row->type == EVENT_friend_row) return TOAST_FRIEND_REQUEST;
    if (row->type == EVENT_message_row) return TOAST_MESSAGE;
    return row->invitation_row.match.size > 0 ? TOAST_MATCH_INVITATION : TOAST_PARTY_INVITATION;
}

/* One toast for each answer, or a full inbox would take minutes to tell at every sign-in. */
static void tell_news(struct session *session, const struct answer_event *answer)
{
    enum service_call list = (enum service_call)answer->request;
    if (list != CALL_GET_FRIENDS && list != CALL_GET_MESSAGES && list != CALL_GET_INVITATIONS &&
        list != CALL_GET_PARTY)
        return;
    struct decoder earlier = decoder_of(buffer_span(&session->remote->replaced.bytes));
    struct event row;
    for (struct decoder rows = remote_rows(session, answer->seat, list);
         decoder_next(&rows, &row);) {
        if (!is_news(&row) || (list == CALL_GET_PARTY && row.type == EVENT_friend_row)) continue;
        struct subject subject = subject_of_row(session, &row);
        struct event known;
        if (subject_find(session, earlier, &subject, &known) && is_news(&known)) continue;

        struct toast toast = {.kind = toast_for(&row), answer->seat, event_gamer(&row)};
        toasts_add(&session->guide->toasts, session, toast);
        if (toast.kind == TOAST_MATCH_INVITATION)
            session->guide->prompt = (struct prompt_due){answer->seat, subject};
        return;
    }
}

/* Whether what the page was about is over, once this has been done. */
static bool ends_page(enum page_id page, enum service_call request)
{
    switch (request) {
    case CALL_DELETE_MESSAGE:
        return page == PAGE_MESSAGE;
    case CALL_DISMISS_INVITATION:
    case CALL_JOIN_PARTY:
    case CALL_DECLINE_PARTY:
        return page == PAGE_INVITATION;
    case CALL_REMOVE_FRIEND:
        return page == PAGE_UNFRIEND;
    default:
        return request == CALL_BLOCK && page == PAGE_BLOCK;
    }
}

static void finish_errand(struct session *session)
{
    struct screen *screen = &session->guide->screen;
    if (screen->kind != SCREEN_SYSTEM || screen->question) return;
    struct turn turn = {.screen = screen, .viewer = guide_viewer(session)};
    if (!screen->errand.is_left_behind &&
        ends_page(screen->system.place.page, screen->errand.request))
        system_go_back(&turn);
    /* After an invitation is accepted, the rest is up to the game. */
    if (turn.reaction.closes || leads_to_match(screen->errand.request)) screen->kind = SCREEN_NONE;
}

/* No prompt is due for an invitation that the player has opened, or once they have accepted one. */
static void drop_needless_prompt(struct session *session, const struct event *event)
{
    struct guide *guide = session->guide;
    const struct screen *screen = &guide->screen;
    bool is_shown = screen->kind == SCREEN_SYSTEM && screen->system.place.page == PAGE_INVITATION &&
                    strcmp(screen->system.subject.id, guide->prompt.invitation.id) == 0;
    bool accepts = event->type == EVENT_service_call &&
                   leads_to_match((enum service_call)event->service_call.request) &&
                   event->service_call.seat == guide->prompt.seat;
    if (is_shown || accepts) guide->prompt.seat = 0;
}

void follow_server(struct session *session, const struct event *event)
{
    struct screen *screen = &session->guide->screen;
    drop_needless_prompt(session, event);
    if (errand_fold(&screen->errand, session, event)) finish_errand(session);
    if (event->type == EVENT_answer && event->answer.has_rows) tell_news(session, &event->answer);
    if (screen->kind != SCREEN_SYSTEM) return;
    if (event->type == EVENT_delivery) {
        struct viewer viewer = guide_viewer(session);
        system_keep_focus(screen, &viewer);
    }
    /* An earlier screen's read may still have been on its way. */
    if (event->type == EVENT_answer && event->answer.request == CALL_BROWSE_BOARD)
        screen->system.has_board_rows =
            event->answer.outcome == PLAYLOG_OK && event->answer.call == screen->system.board_call;
    if (event->type == EVENT_service_call && event->service_call.request == CALL_BROWSE_BOARD)
        screen->system.board_call = session->sequence;
}
