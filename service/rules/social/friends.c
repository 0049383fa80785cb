/* `friends.*` and `presence.*`. */
#include "service/rules/matches/matches.h"
#include "service/rules/social/social.h"

enum {
    EDGES_MAX = 256
};

static uint32_t count_edges(const struct call *call, gamer_id gamer)
{
    return SOME_ROWS(call->tables, friend_edge, from, .gamer = gamer).count +
           SOME_ROWS(call->tables, friend_edge, to, .other = gamer).count;
}

static enum wire_code add_edge(struct call *call, bool must_answer)
{
    gamer_id other = 0;
    REQUIRE(find_other(call, &other));
    REQUIRE(may_befriend(call, other));
    if (must_answer && !has_edge(call, other, call->caller)) return CODE_INVALID_STATE;
    if (!has_edge(call, call->caller, other)) {
        if (count_edges(call, call->caller) >= EDGES_MAX || count_edges(call, other) >= EDGES_MAX)
            return CODE_LIMIT_EXCEEDED;
        PUT(call, friend_edge, .gamer = call->caller, .other = other);
    }
    call_hint(call, other, TOPIC_FRIENDS);
    return CODE_OK;
}

static enum wire_code add_friend(struct call *call)
{
    return add_edge(call, false);
}

static enum wire_code accept_friend(struct call *call)
{
    return add_edge(call, true);
}

void end_friendship(struct call *call, gamer_id a, gamer_id b)
{
    REMOVE(call, friend_edge, FIND_ROW(call->tables, friend_edge, .gamer = a, .other = b));
    REMOVE(call, friend_edge, FIND_ROW(call->tables, friend_edge, .gamer = b, .other = a));
}

static enum wire_code remove_friend(struct call *call)
{
    gamer_id other = 0;
    REQUIRE(find_other(call, &other));
    end_friendship(call, call->caller, other);
    call_hint(call, other, TOPIC_FRIENDS);
    return CODE_OK;
}

uint32_t result_activity(struct call *call, gamer_id gamer, bool is_shown)
{
    uint32_t activity =
        is_shown ? (uint32_t)call_ask(call, ASK_ACTIVITY, gamer, (struct span){0}) : 0;
    bool is_online = activity & ACTIVE_ONLINE;
    const struct rich_presence_event *presence =
        is_online ? FIND_ROW(call->tables, rich_presence, .gamer = gamer, .title = call->title)
                  : NULL;
    uint32_t status = is_online ? account_of(call, gamer)->status : STATUS_ONLINE;
    json_put_bool(result_key(call, "online"), is_online);
    json_put_uint(result_key(call, "presenceMode"), presence ? presence->mode : 0);
    result_key(call, "presenceText");
    result_note(call, presence ? presence->note : 0);
    json_put_bool(result_key(call, "away"), status == STATUS_AWAY);
    json_put_bool(result_key(call, "busy"), status == STATUS_BUSY);
    json_put_bool(result_key(call, "joinable"), is_online && joinable_match_of(call, gamer));
    return activity;
}

/* A bit for each status that an invitation from one to the other has. */
static uint32_t invitations_between(const struct call *call, gamer_id from, gamer_id to)
{
    uint32_t statuses = 0;
    const struct invitation_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(call->tables, invitation, to, .title = call->title, .gamer = to)) {
        if (it->sender == from && !it->was_asked_for && !is_expired(call, it))
            statuses |= 1U << it->status % 4;
    }
    return statuses;
}

static void result_friend(struct call *call, gamer_id other)
{
    bool is_asked = has_edge(call, call->caller, other);
    bool is_asking = has_edge(call, other, call->caller);
    bool is_friend = is_asked && is_asking;
    json_begin_object(&call->json);
    result_who(call, other);
    json_put_bool(result_key(call, "accepted"), is_friend);
    json_put_bool(result_key(call, "requestSent"), !is_asking);
    json_put_bool(result_key(call, "requestReceived"), !is_asked);
    bool has_voice =
        (result_activity(call, other, is_friend) & ACTIVE_WITH_VOICE) &&
        audience_of(account_of(call, other), PRIVILEGE_COMMUNICATION) != AUDIENCE_BLOCKED;
    json_put_bool(result_key(call, "hasVoice"), has_voice);

    uint32_t sent = is_friend ? invitations_between(call, call->caller, other) : 0;
    uint32_t received = is_friend ? invitations_between(call, other, call->caller) : 0;
    json_put_bool(result_key(call, "inviteReceivedFrom"), received & 1U << INVITATION_PENDING);
    json_put_bool(result_key(call, "inviteSentTo"), sent & 1U << INVITATION_PENDING);
    json_put_bool(result_key(call, "inviteAccepted"),
                  sent & (1U << INVITATION_ACCEPTED | 1U << INVITATION_USED));
    json_put_bool(result_key(call, "inviteRejected"), sent & 1U << INVITATION_DISMISSED);
    json_end_object(&call->json);
}

static enum wire_code list_friends(struct call *call)
{
    if (count_edges(call, call->caller) > EDGES_MAX) return CODE_LIMIT_EXCEEDED;
    struct named_gamer others[EDGES_MAX];
    uint32_t count = 0;
    const struct friend_edge_event *edge = NULL;
    FOR_EACH_ROW (edge, SOME_ROWS(call->tables, friend_edge, from, .gamer = call->caller))
        others[count++].gamer = edge->other;
    FOR_EACH_ROW (edge, SOME_ROWS(call->tables, friend_edge, to, .other = call->caller)) {
        if (!has_edge(call, call->caller, edge->gamer)) others[count++].gamer = edge->gamer;
    }
    sort_by_gamertag(call, others, count);
    json_begin_array(result_key(call, "friends"));
    for (uint32_t i = 0; i < count; i++)
        result_friend(call, others[i].gamer);
    json_end_array(&call->json);
    return CODE_OK;
}

/* Games send it over and over, so one that changes nothing is not recorded. */
static enum wire_code set_presence(struct call *call)
{
    const struct rich_presence_event *old =
        FIND_ROW(call->tables, rich_presence, .gamer = call->caller, .title = call->title);
    struct rich_presence_event presence = {false, call->caller, call->title,
                                           (uint32_t)NUMBER_OF(call, mode), old ? old->note : 0};
    bool has_text = NUMBER_OF(call, text) > 0;
    bool has_same_text =
        presence.note ? call_ask(call, ASK_SAME_TEXT, presence.note, (struct span){0}) : !has_text;
    if (old && has_same_text && old->mode == presence.mode) return CODE_OK;
    if (!has_same_text) {
        call_drop_note(call, presence.note);
        presence.note = has_text ? call_keep_note(call, ARG_text, 0) : 0;
    }
    PUT_BODY(call, rich_presence, presence);
    return CODE_OK;
}

static enum wire_code set_status(struct call *call)
{
    struct account_event account = *account_of(call, call->caller);
    uint32_t status = (uint32_t)NUMBER_OF(call, status);
    json_put_text(result_key(call, "status"), status_words.words[status % status_words.count]);
    if (account.status == status) return CODE_OK;
    account.status = status;
    PUT_BODY(call, account, account);
    return CODE_OK;
}

/* clang-format off */
const struct operation friend_operations[] = {
    {"friends.list", FOR_ACCOUNTS, 0, NULL, list_friends, NO_PARAMETERS},
    {"friends.add", FOR_ACCOUNTS, RECORDED, NULL, add_friend, {GAMERTAG}},
    {"friends.accept", FOR_ACCOUNTS, RECORDED, NULL, accept_friend, {GAMERTAG}},
    {"friends.remove", FOR_ACCOUNTS, RECORDED, NULL, remove_friend, {GAMERTAG}},
    {"presence.set", FOR_ACCOUNTS, WRITES, NULL, set_presence,
     {NUMBER(mode, 0, 255), ACCEPTS(text, PRIVATE, .max = 256)}},
    {"presence.status", FOR_ACCOUNTS, WRITES, NULL, set_status, {ONE_OF(status, status_words)}},
    END_OF_FAMILY,
};
/* clang-format on */
