/* Handles `friends.*` and `presence.*`. */
#include "service/rules/matches/matches.h"
#include "service/rules/social/social.h"

static uint32_t count_edges(const struct request_context *context, gamer_id gamer)
{
    return SOME_ROWS(context->tables, friend_edge, from, .gamer = gamer).count +
           SOME_ROWS(context->tables, friend_edge, to, .other = gamer).count;
}

static enum wire_code add_edge(struct request_context *context, bool must_answer)
{
    gamer_id other = 0;
    REQUIRE(find_other(context, &other));
    REQUIRE(may_befriend(context, other));
    if (must_answer && !has_edge(context, other, context->caller)) return CODE_INVALID_STATE;
    if (!has_edge(context, context->caller, other)) {
        if (count_edges(context, context->caller) >= PROTOCOL_FRIENDS_MAX ||
            count_edges(context, other) >= PROTOCOL_FRIENDS_MAX)
            return CODE_LIMIT_EXCEEDED;
        PUT(context, friend_edge, .gamer = context->caller, .other = other);
    }
    send_hint(context, other, TOPIC_FRIENDS);
    return CODE_OK;
}

enum wire_code handle_friends_add(struct request_context *context)
{
    return add_edge(context, false);
}

enum wire_code handle_friends_accept(struct request_context *context)
{
    return add_edge(context, true);
}

void end_friendship(struct request_context *context, gamer_id a, gamer_id b)
{
    REMOVE(context, friend_edge, FIND_ROW(context->tables, friend_edge, .gamer = a, .other = b));
    REMOVE(context, friend_edge, FIND_ROW(context->tables, friend_edge, .gamer = b, .other = a));
}

enum wire_code handle_friends_remove(struct request_context *context)
{
    gamer_id other = 0;
    REQUIRE(find_other(context, &other));
    end_friendship(context, context->caller, other);
    send_hint(context, other, TOPIC_FRIENDS);
    return CODE_OK;
}

uint32_t result_activity(struct request_context *context, gamer_id gamer, bool is_shown)
{
    uint32_t activity = is_shown ? (uint32_t)QUERY(context, ACTIVITY, gamer) : 0;
    bool is_online = activity & ACTIVE_ONLINE;
    const struct rich_presence_event *presence =
        is_online
            ? FIND_ROW(context->tables, rich_presence, .gamer = gamer, .title = context->title)
            : NULL;
    uint32_t status = is_online ? account_of(context, gamer)->status : STATUS_ONLINE;
    json_put_bool(result_key(context, "online"), is_online);
    json_put_uint(result_key(context, "presenceMode"), presence ? presence->mode : 0);
    result_note(context, "presenceText", presence ? presence->note : 0);
    json_put_bool(result_key(context, "away"), status == STATUS_AWAY);
    json_put_bool(result_key(context, "busy"), status == STATUS_BUSY);
    json_put_bool(result_key(context, "joinable"), is_online && joinable_match_of(context, gamer));
    return activity;
}

/* Returns a bit for each status that an invitation from one gamer to the other has. */
static uint32_t invitations_between(const struct request_context *context, gamer_id from,
                                    gamer_id to)
{
    uint32_t statuses = 0;
    const struct invitation_event *it = NULL;
    FOR_EACH_ROW (
        it, SOME_ROWS(context->tables, invitation, to, .title = context->title, .gamer = to)) {
        if (it->sender == from && !it->was_asked_for && !is_expired(context, it))
            statuses |= 1U << it->status % 4;
    }
    return statuses;
}

static void result_friend(struct request_context *context, gamer_id other)
{
    bool is_asked = has_edge(context, context->caller, other);
    bool has_queued_request = has_edge(context, other, context->caller);
    bool is_friend = is_asked && has_queued_request;
    json_begin_object(&context->json);
    result_gamer(context, "userId", "gamertag", other);
    json_put_bool(result_key(context, "accepted"), is_friend);
    json_put_bool(result_key(context, "requestSent"), !has_queued_request);
    json_put_bool(result_key(context, "requestReceived"), !is_asked);
    bool has_voice =
        (result_activity(context, other, is_friend) & ACTIVE_WITH_VOICE) &&
        privilege_level_of(account_of(context, other), PRIVILEGE_COMMUNICATION) != LEVEL_BLOCKED;
    json_put_bool(result_key(context, "hasVoice"), has_voice);

    uint32_t sent = is_friend ? invitations_between(context, context->caller, other) : 0;
    uint32_t received = is_friend ? invitations_between(context, other, context->caller) : 0;
    json_put_bool(result_key(context, "inviteReceivedFrom"), received & 1U << INVITATION_PENDING);
    json_put_bool(result_key(context, "inviteSentTo"), sent & 1U << INVITATION_PENDING);
    json_put_bool(result_key(context, "inviteAccepted"),
                  sent & (1U << INVITATION_ACCEPTED | 1U << INVITATION_USED));
    json_put_bool(result_key(context, "inviteRejected"), sent & 1U << INVITATION_DISMISSED);
    json_end_object(&context->json);
}

enum wire_code handle_friends_list(struct request_context *context)
{
    if (count_edges(context, context->caller) > PROTOCOL_FRIENDS_MAX) return CODE_LIMIT_EXCEEDED;
    struct named_gamer others[PROTOCOL_FRIENDS_MAX];
    uint32_t count = 0;
    const struct friend_edge_event *edge = NULL;
    FOR_EACH_ROW (edge, SOME_ROWS(context->tables, friend_edge, from, .gamer = context->caller))
        others[count++].gamer = edge->other;
    FOR_EACH_ROW (edge, SOME_ROWS(context->tables, friend_edge, to, .other = context->caller)) {
        if (!has_edge(context, context->caller, edge->gamer)) others[count++].gamer = edge->gamer;
    }
    sort_by_gamertag(context, others, count);
    json_begin_array(result_key(context, "friends"));
    for (uint32_t i = 0; i < count; i++)
        result_friend(context, others[i].gamer);
    json_end_array(&context->json);
    return CODE_OK;
}

/* Games send their presence over and over, so a request that changes nothing is not recorded. */
enum wire_code handle_presence_set(struct request_context *context)
{
    const struct rich_presence_event *old =
        FIND_ROW(context->tables, rich_presence, .gamer = context->caller, .title = context->title);
    struct rich_presence_event presence = {false, context->caller, context->title,
                                           (uint32_t)NUMBER_OF(context, mode), old ? old->note : 0};
    bool has_text = NUMBER_OF(context, text) > 0;
    bool has_same_text = presence.note ? QUERY(context, SAME_TEXT, presence.note) : !has_text;
    if (old && has_same_text && old->mode == presence.mode) return CODE_OK;
    if (!has_same_text) {
        drop_note(context, presence.note);
        presence.note = has_text ? keep_note(context, ARG_text, 0) : 0;
    }
    PUT_BODY(context, rich_presence, presence);
    return CODE_OK;
}

enum wire_code handle_presence_status(struct request_context *context)
{
    struct account_event account = *account_of(context, context->caller);
    uint32_t status = (uint32_t)NUMBER_OF(context, status);
    json_put_text(result_key(context, "status"), status_words.words[status % status_words.count]);
    if (account.status == status) return CODE_OK;
    account.status = status;
    PUT_BODY(context, account, account);
    return CODE_OK;
}
