/* The status texts of the screens that use a server. */
#include "guide/view/widgets.h"

struct status_text status_of_failure(struct ui *ui, playlog_result failure)
{
    static const enum phrase phrases[] = {
        [PLAYLOG_NETWORK] = PHRASE_server_away,
        [PLAYLOG_AUTHENTICATION_FAILED] = PHRASE_wrong_password,
        [PLAYLOG_UPDATE_REQUIRED] = PHRASE_game_too_old,
        [PLAYLOG_ALREADY_SIGNED_IN] = PHRASE_account_in_use,
        [PLAYLOG_RATE_LIMITED] = PHRASE_too_often,
        [PLAYLOG_NOT_FOUND] = PHRASE_not_found,
        [PLAYLOG_NO_PRIVILEGE] = PHRASE_not_allowed,
        [PLAYLOG_LIMIT_EXCEEDED] = PHRASE_no_room,
        [PLAYLOG_NOT_AVAILABLE] = PHRASE_not_offered,
        [PLAYLOG_NAME_UNAVAILABLE] = PHRASE_name_unavailable,
        [PLAYLOG_INVALID_GAMERTAG] = PHRASE_not_a_gamertag,
    };
    bool is_listed = (size_t)failure < COUNT_OF(phrases) && phrases[failure];
    return (struct status_text){say(ui, is_listed ? phrases[failure] : PHRASE_refused), COLOR_BAD};
}

/* Returns what a failure means for a call about the player's own account, or PHRASE_COUNT. */
static enum phrase phrase_of_account_refusal(enum service_call request, playlog_result failure)
{
    if (failure == PLAYLOG_AUTHENTICATION_FAILED && request != CALL_SIGN_IN) {
        if (request == CALL_SIGN_IN_WITH_CODE) return PHRASE_wrong_code;
        return request == CALL_SIGN_UP ? PHRASE_account_barred : PHRASE_not_the_password;
    }
    if (failure == PLAYLOG_STORAGE && is_sign_in_call(request)) return PHRASE_account_not_kept;
    if (failure == PLAYLOG_NO_PRIVILEGE && request == CALL_SIGN_UP) return PHRASE_sign_up_closed;
    bool is_too_often = failure == PLAYLOG_LIMIT_EXCEEDED && request == CALL_SET_GAMERTAG;
    return is_too_often ? PHRASE_changed_too_often : PHRASE_COUNT;
}

struct status_text status_of_refusal(struct ui *ui, enum service_call request,
                                     playlog_result failure)
{
    enum phrase own = phrase_of_account_refusal(request, failure);
    if (own != PHRASE_COUNT) return (struct status_text){say(ui, own), COLOR_BAD};
    bool names_gamer = request == CALL_READ_CARD || request == CALL_ADD_FRIEND ||
                       request == CALL_SEND_MESSAGE || request == CALL_SEND_INVITATION ||
                       request == CALL_REVIEW || request == CALL_BLOCK ||
                       request == CALL_REPORT_PLAYER;
    if (names_gamer && failure == PLAYLOG_NOT_FOUND)
        return (struct status_text){say(ui, PHRASE_no_such_gamer), COLOR_BAD};
    if (leads_to_match(request) &&
        (failure == PLAYLOG_NOT_FOUND || failure == PLAYLOG_INVALID_OPERATION ||
         failure == PLAYLOG_MATCH_FULL))
        return (struct status_text){say(ui, PHRASE_match_closed), COLOR_BAD};
    return status_of_failure(ui, failure);
}

struct status_text status_of_call(struct ui *ui)
{
    const struct pending_call *call = &ui->screen->pending_call;
    if (call->state == PENDING_CALL_WAITING)
        return (struct status_text){say(ui, PHRASE_waiting), COLOR_ACCENT};
    if (call->state != PENDING_CALL_DONE) return (struct status_text){0};
    /* A kept account's name is taken, by that account, if its key no longer leads there. */
    if (call->request == CALL_SIGN_UP && ui->screen->form.id == FORM_NONE &&
        call->outcome == PLAYLOG_NAME_UNAVAILABLE)
        return (struct status_text){say(ui, PHRASE_account_barred), COLOR_BAD};
    if (is_sign_in_call(call->request) && call->outcome == PLAYLOG_AUTHENTICATION_FAILED &&
        ui->scene->ban)
        return (struct status_text){say(ui, PHRASE_account_banned), COLOR_BAD};
    if (call->outcome != PLAYLOG_OK) return status_of_refusal(ui, call->request, call->outcome);
    bool is_on_page = call->request == CALL_GET_ACCOUNT || call->request == CALL_MAKE_LINK_CODE ||
                      call->request == CALL_MAKE_RECOVERY_CODES ||
                      call->request == CALL_EXPORT_ACCOUNT;
    if (is_on_page || is_sign_in_call(call->request)) return (struct status_text){0};
    bool is_sent = call->request == CALL_SEND_MESSAGE || call->request == CALL_INVITE_TO_PARTY ||
                   call->request == CALL_SEND_INVITATION || call->request == CALL_REPORT_PLAYER;
    return (struct status_text){say(ui, is_sent ? PHRASE_sent : PHRASE_done), COLOR_GOOD};
}

struct status_text status_of_friend(struct ui *ui, const struct friend_row_event *row)
{
    const struct {
        uint32_t flag;
        enum phrase phrase;
        color tint;
    } states[] = {
        {PLAYLOG_FRIEND_REQUEST_RECEIVED, PHRASE_request_received, COLOR_ACCENT},
        {PLAYLOG_FRIEND_REQUEST_SENT, PHRASE_request_sent, COLOR_FAINT},
        {PLAYLOG_FRIEND_BUSY, PHRASE_busy, COLOR_BAD},
        {PLAYLOG_FRIEND_AWAY, PHRASE_away, COLOR_ACCENT},
        {PLAYLOG_FRIEND_ONLINE, PHRASE_online, COLOR_GOOD},
    };
    struct span doing = say_presence(ui, row->presence_mode, row->presence);
    uint32_t flags = row->flags;
    if (flags & PLAYLOG_FRIEND_ACCEPTED)
        flags &= ~(uint32_t)(PLAYLOG_FRIEND_REQUEST_RECEIVED | PLAYLOG_FRIEND_REQUEST_SENT);
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        if (flags & states[i].flag)
            return (struct status_text){say_both(ui, say(ui, states[i].phrase), doing),
                                        states[i].tint};
    }
    return (struct status_text){say(ui, PHRASE_offline), COLOR_FAINT};
}

struct span say_item(struct ui *ui, const struct event *row)
{
    if (row->type == EVENT_message_row) return message_text(ui->scene->texts, row->message_row.id);
    if (row->invitation_row.match.size == 0) return say(ui, PHRASE_invites_to_party);
    return say(ui,
               row->invitation_row.is_ranked ? PHRASE_invites_to_ranked : PHRASE_invites_to_match);
}

struct span say_item_age(struct ui *ui, const struct event *row)
{
    playlog_ticks now = remote_now(ui->viewer.session);
    playlog_ticks sent =
        row->type == EVENT_message_row ? row->message_row.sent : row->invitation_row.sent;
    return say_age(ui, sent < 0 || sent > now ? 0 : now - sent);
}

void draw_status(struct ui *ui, struct box box, struct status_text status)
{
    if (status.text.size == 0) return;
    canvas_fill(&ui->canvas, middle(cut_left(&box, 12), 9, 9), 5, status.tint);
    cut_left(&box, 6);
    color tint = status.tint == COLOR_BAD ? COLOR_TEXT : COLOR_MUTED;
    draw_text(ui, status.text, box, down_to(plain(16, tint), 14));
}
