/* How the system Guide opens at a page, and how it follows the server's answers. */
#include "guide/screens/forms.h"
#include "guide/screens/pages/bring.h"
#include "guide/screens/pages/lists.h"

void system_open_directly(struct action_context *context, uint32_t player, enum page_id page,
                          struct selection selection, uint32_t recipients)
{
    struct system_guide *system = &context->screen->system;
    *context->screen = system_screen(player, guide_pages[page].parent);
    system->is_on_sidebar = false;
    system->selection = selection;
    system->recipients = recipients;
    system_go(context, page, 0);
    system->is_direct = true;
    system_mark_focus(context->screen, &context->viewer);
}

void system_open(struct action_context *context, const struct input *call)
{
    static const enum page_id gamer_pages[PURPOSE_COUNT] = {
        [PURPOSE_CARD] = PAGE_CARD,
        [PURPOSE_FRIEND_REQUEST] = PAGE_FRIEND_REQUEST,
        [PURPOSE_REVIEW] = PAGE_REVIEW,
    };
    const struct selection nobody = {{0}, {0}};
    const struct event *event = &call->event;
    struct screen *screen = context->screen;
    if (event->type == EVENT_guide_gamer) {
        system_open_directly(context, (uint32_t)event->guide_gamer.player,
                             gamer_pages[event->guide_gamer.purpose],
                             selection_of(shown_gamertag(call->gamertag)), 0);
    } else if (event->type == EVENT_guide_invite) {
        system_open_directly(context, (uint32_t)event->guide_invite.player, PAGE_GAME_INVITE,
                             nobody, event->guide_invite.recipients);
    } else if (event->type == EVENT_guide_compose) {
        *screen = system_screen((uint32_t)event->guide_compose.player, PAGE_MESSAGES);
        screen->system.is_on_sidebar = false;
        screen->system.is_direct = true;
        screen->system.recipients = event->guide_compose.recipients;
        screen->question = screen->system.recipients > 0 ? QUESTION_MESSAGE : QUESTION_RECIPIENT;
    } else {
        enum page_id page = system_find_page(event->guide_page.page);
        *screen = system_screen((uint32_t)event->guide_page.player, page);
        if (guide_pages[page].sidebar)
            system_page_opened(context);
        else
            system_open_directly(context, screen->player, page, nobody, 0);
    }
}

void system_open_invitation(struct action_context *context)
{
    const struct session *session = context->viewer.session;
    const struct prompt_due *due = &session->guide->prompt;
    struct decoder rows = remote_rows(session, due->seat, CALL_GET_INVITATIONS);
    struct event row;
    if (!selection_find(session, rows, &due->invitation, &row) || !is_new_item(&row)) return;
    system_open_directly(context, session_seat(session, due->seat)->player, PAGE_INVITATION,
                         due->invitation, 0);
    context->reaction.sound = SOUND_OPEN;
}

static enum toast_kind toast_for(const struct event *row)
{
    if (row->type == EVENT_friend_row) return TOAST_FRIEND_REQUEST;
    if (row->type == EVENT_message_row) return TOAST_MESSAGE;
    return row->invitation_row.match.size > 0 ? TOAST_MATCH_INVITATION : TOAST_PARTY_INVITATION;
}

/* Adds at most one toast for an answer, or a full inbox would take minutes at every sign-in. */
static void announce_new_item(struct session *session, const struct answer_event *answer)
{
    enum service_call list = (enum service_call)answer->request;
    if (list != CALL_GET_FRIENDS && list != CALL_GET_MESSAGES && list != CALL_GET_INVITATIONS &&
        list != CALL_GET_PARTY)
        return;
    struct decoder earlier = decoder_of(buffer_span(&session->remote->replaced.bytes));
    struct event row;
    for (struct decoder rows = remote_rows(session, answer->seat, list);
         decoder_next(&rows, &row);) {
        if (!is_new_item(&row) || (list == CALL_GET_PARTY && row.type == EVENT_friend_row))
            continue;
        struct selection selection = selection_of_row(session, &row);
        struct event known;
        if (selection_find(session, earlier, &selection, &known) && is_new_item(&known)) continue;

        struct toast toast = {.kind = toast_for(&row), answer->seat, .sender = event_gamer(&row)};
        toasts_add(&session->guide->toasts, session, toast);
        if (toast.kind == TOAST_MATCH_INVITATION)
            session->guide->prompt = (struct prompt_due){answer->seat, selection};
        return;
    }
}

static void finish_call(struct session *session)
{
    struct screen *screen = &session->guide->screen;
    if (screen->kind != SCREEN_SYSTEM || screen->question) return;
    struct action_context context = {.screen = screen, .viewer = guide_viewer(session)};
    uint64_t ends_after = guide_pages[screen->system.place.page].ends_after;
    if (!screen->pending_call.is_left_behind && (ends_after >> screen->pending_call.request & 1))
        system_go_back(&context);
    /* After an invitation is accepted, the rest is up to the game. */
    if (context.reaction.closes || leads_to_match(screen->pending_call.request))
        screen->kind = SCREEN_NONE;
}

/* No prompt is due for an invitation that the player has opened, or once they have accepted one. */
static void drop_needless_prompt(struct session *session, const struct event *event)
{
    struct guide *guide = session->guide;
    const struct screen *screen = &guide->screen;
    bool is_shown = screen->kind == SCREEN_SYSTEM && screen->system.place.page == PAGE_INVITATION &&
                    strcmp(screen->system.selection.id, guide->prompt.invitation.id) == 0;
    bool accepts = event->type == EVENT_service_call &&
                   leads_to_match((enum service_call)event->service_call.request) &&
                   event->service_call.seat == guide->prompt.seat;
    if (is_shown || accepts) guide->prompt.seat = 0;
}

void follow_server(struct session *session, const struct event *event)
{
    struct screen *screen = &session->guide->screen;
    drop_needless_prompt(session, event);
    if (pending_call_fold(&screen->pending_call, session, event)) finish_call(session);
    form_follow(screen);
    bring_follow(session, event);
    if (event->type == EVENT_answer && event->answer.request == CALL_CHECK_SIGN_UP) {
        session->guide->has_checked_sign_up = true;
        session->guide->sign_up_outcome = event->answer.outcome;
    }
    if (event->type == EVENT_answer && event->answer.has_rows)
        announce_new_item(session, &event->answer);
    if (screen->kind != SCREEN_SYSTEM) return;
    for (enum page_id page = 0; page < PAGE_COUNT; page++) {
        if (guide_pages[page].rules->fold) guide_pages[page].rules->fold(session, event);
    }
}
