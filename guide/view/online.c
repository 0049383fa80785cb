#include "guide/view/online.h"

static enum phrase phrase_of_failure(playlog_result failure)
{
    switch (failure) {
    case PLAYLOG_NETWORK:
        return PHRASE_server_away;
    case PLAYLOG_AUTHENTICATION_FAILED:
        return PHRASE_wrong_password;
    case PLAYLOG_UPDATE_REQUIRED:
        return PHRASE_game_too_old;
    case PLAYLOG_ALREADY_SIGNED_IN:
        return PHRASE_account_in_use;
    case PLAYLOG_RATE_LIMITED:
        return PHRASE_too_often;
    case PLAYLOG_NOT_FOUND:
        return PHRASE_not_found;
    case PLAYLOG_NO_PRIVILEGE:
        return PHRASE_not_allowed;
    case PLAYLOG_LIMIT_EXCEEDED:
        return PHRASE_no_room;
    case PLAYLOG_NOT_AVAILABLE:
        return PHRASE_not_offered;
    default:
        return PHRASE_refused;
    }
}

struct remark remark_of_failure(struct stage *stage, playlog_result failure)
{
    return (struct remark){say(stage, phrase_of_failure(failure)), COLOR_BAD};
}

struct remark remark_of_refusal(struct stage *stage, enum service_call request,
                                playlog_result failure)
{
    bool names_gamer = request == CALL_READ_CARD || request == CALL_ADD_FRIEND ||
                       request == CALL_SEND_MESSAGE || request == CALL_SEND_INVITATION ||
                       request == CALL_REVIEW || request == CALL_BLOCK;
    if (names_gamer && failure == PLAYLOG_NOT_FOUND)
        return (struct remark){say(stage, PHRASE_no_such_gamer), COLOR_BAD};
    if (leads_to_match(request) &&
        (failure == PLAYLOG_NOT_FOUND || failure == PLAYLOG_INVALID_OPERATION ||
         failure == PLAYLOG_MATCH_FULL))
        return (struct remark){say(stage, PHRASE_match_closed), COLOR_BAD};
    return remark_of_failure(stage, failure);
}

struct remark remark_of_errand(struct stage *stage)
{
    const struct errand *errand = &stage->screen->errand;
    if (errand->state == ERRAND_WAITING)
        return (struct remark){say(stage, PHRASE_waiting), COLOR_LAMP};
    if (errand->state != ERRAND_DONE) return (struct remark){0};
    if (errand->outcome != PLAYLOG_OK)
        return remark_of_refusal(stage, errand->request, errand->outcome);
    if (errand->request == CALL_SIGN_IN) return (struct remark){0};
    bool is_sent = errand->request == CALL_SEND_MESSAGE ||
                   errand->request == CALL_INVITE_TO_PARTY ||
                   errand->request == CALL_SEND_INVITATION;
    return (struct remark){say(stage, is_sent ? PHRASE_sent : PHRASE_done), COLOR_GOOD};
}

struct span say_both(struct stage *stage, struct span first, struct span second)
{
    if (first.size == 0) return second;
    if (second.size == 0) return first;
    return say_pattern(stage, span_of("{0}  ·  {1}"), first, second);
}

struct remark remark_of_friend(struct stage *stage, const struct friend_row_event *row)
{
    static const struct {
        uint32_t flag;
        enum phrase phrase;
        color tint;
    } states[] = {
        {PLAYLOG_FRIEND_REQUEST_RECEIVED, PHRASE_request_received, COLOR_LAMP},
        {PLAYLOG_FRIEND_REQUEST_SENT, PHRASE_request_sent, COLOR_FAINT},
        {PLAYLOG_FRIEND_BUSY, PHRASE_busy, COLOR_BAD},
        {PLAYLOG_FRIEND_AWAY, PHRASE_away, COLOR_LAMP},
        {PLAYLOG_FRIEND_ONLINE, PHRASE_online, COLOR_GOOD},
    };
    uint32_t flags = row->flags;
    if (flags & PLAYLOG_FRIEND_ACCEPTED)
        flags &= ~(uint32_t)(PLAYLOG_FRIEND_REQUEST_RECEIVED | PLAYLOG_FRIEND_REQUEST_SENT);
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        if (flags & states[i].flag)
            return (struct remark){say_both(stage, say(stage, states[i].phrase), row->presence),
                                   states[i].tint};
    }
    return (struct remark){say(stage, PHRASE_offline), COLOR_FAINT};
}

struct span say_item(struct stage *stage, const struct event *row)
{
    if (row->type == EVENT_message_row)
        return message_text(stage->scene->texts, row->message_row.id);
    if (row->invitation_row.match.size == 0) return say(stage, PHRASE_invites_to_party);
    return say(stage,
               row->invitation_row.is_ranked ? PHRASE_invites_to_ranked : PHRASE_invites_to_match);
}

struct span say_age(struct stage *stage, playlog_ticks time)
{
    playlog_ticks now = remote_now(stage->viewer.session);
    if (time < 0 || time > now - 60 * PLAYLOG_TICKS_PER_SECOND) return say(stage, PHRASE_just_now);
    return say_with(stage, PHRASE_ago, say_duration(stage, now - time));
}

void draw_remark(struct stage *stage, struct box box, struct remark remark)
{
    if (remark.text.size == 0) return;
    canvas_fill(&stage->canvas, middle(cut_left(&box, 12), 9, 9), 5, remark.tint);
    cut_left(&box, 6);
    color tint = remark.tint == COLOR_BAD ? COLOR_TEXT : COLOR_MUTED;
    draw_text(stage, remark.text, box, down_to(plain(16, tint), 14));
}

static struct span say_recipients(struct stage *stage)
{
    uint32_t count = stage->screen->system.recipients;
    if (count > 1) return say_with(stage, PHRASE_message_to_many, say_number(stage, count));
    if (!stage->scene->recipient) return say(stage, PHRASE_new_message);
    return say_with(stage, PHRASE_message_to, span_of(stage->scene->recipient));
}

void draw_question(struct stage *stage)
{
    static const struct editor unrecorded = {.key = KEY_COLUMNS};
    static const enum phrase phrases[QUESTION_COUNT][2] = {
        [QUESTION_USERNAME] = {PHRASE_username, PHRASE_username_hint},
        [QUESTION_PASSWORD] = {PHRASE_password, PHRASE_password_hint},
        [QUESTION_FRIEND] = {PHRASE_add_friend, PHRASE_gamertag_hint},
        [QUESTION_INVITEE] = {PHRASE_invite_to_match, PHRASE_gamertag_hint},
        [QUESTION_RECIPIENT] = {PHRASE_new_message, PHRASE_gamertag_hint},
        [QUESTION_MESSAGE] = {PHRASE_new_message, PHRASE_message_hint},
    };
    enum question_id question = stage->screen->question;
    const struct editor *editor =
        stage->scene->private_field ? stage->scene->private_field : &unrecorded;
    struct prompt prompt = {say(stage, phrases[question][0]), say(stage, phrases[question][1]),
                            COLOR_MUTED, editor, question == QUESTION_PASSWORD};
    if (question == QUESTION_MESSAGE) prompt.title = say_recipients(stage);
    if (editor->text.size > 0 && !fits_question(question, editor)) {
        prompt.description =
            say(stage, question == QUESTION_MESSAGE ? PHRASE_too_long : PHRASE_not_a_gamertag);
        prompt.description_tint = COLOR_BAD;
    }
    draw_prompt(stage, &prompt);
}
