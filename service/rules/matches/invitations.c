/* `invites.*`. */
#include "service/rules/matches/matches.h"
#include "service/rules/social/social.h"

#include <stdlib.h>

enum {
    RECEIVED_MAX = 64,
    HOURLY_MAX = 32,
};

void set_invitation_status(struct call *call, const struct invitation_event *invitation,
                           enum invitation_status status)
{
    struct invitation_event changed = *invitation;
    changed.status = status;
    if (status == INVITATION_ACCEPTED) changed.accepted = call->now;
    if (invitation->status != status) PUT_BODY(call, invitation, changed);
}

static enum wire_code result_invitation(struct call *call, const struct invitation_event *it)
{
    static const char *const statuses[] = {"pending", "accepted", "used", "dismissed"};
    const struct match_event *match = FIND_ROW(call->tables, match, .id = it->match);
    json_put_string(result_key(call, "invite"), it->id);
    json_put_string(result_key(call, "session"), it->match);
    result_key(call, "senderId");
    result_account_id(call, it->sender);
    result_key(call, "senderGamertag");
    result_gamertag(call, it->sender);
    json_put_text(result_key(call, "kind"), match_kind_words.words[match && match->is_ranked]);
    json_put_text(result_key(call, "status"), statuses[it->status % COUNT_OF(statuses)]);
    json_put_int(result_key(call, "created"), it->created);
    json_put_int(result_key(call, "expires"), it->created + INVITATION_SECONDS);
    json_put_int(result_key(call, "acceptedAt"), it->accepted);
    return CODE_OK;
}

static bool is_open(const struct call *call, const struct invitation_event *it)
{
    return it->status <= INVITATION_ACCEPTED && !is_expired(call, it);
}

/* An earlier one that stands for this one. */
static const struct invitation_event *find_same(const struct call *call,
                                                const struct invitation_event *wanted)
{
    const struct invitation_event *it = NULL;
    FOR_EACH_ROW (
        it, SOME_ROWS(call->tables, invitation, to, .title = call->title, .gamer = wanted->gamer)) {
        bool is_same = it->sender == wanted->sender && it->was_asked_for == wanted->was_asked_for &&
                       span_equal(it->match, wanted->match);
        if (is_same && is_open(call, it) &&
            (!it->was_asked_for || it->status == INVITATION_PENDING))
            return it;
    }
    return NULL;
}

/* Those that a gamer is shown. Lists up to RECEIVED_MAX, and returns how many. */
static uint32_t list_received(const struct call *call, gamer_id gamer,
                              const struct invitation_event **listed)
{
    uint32_t count = 0;
    const struct invitation_event *it = NULL;
    FOR_EACH_ROW (it,
                  SOME_ROWS(call->tables, invitation, to, .title = call->title, .gamer = gamer)) {
        if (is_open(call, it) && !it->was_asked_for && count < RECEIVED_MAX) listed[count++] = it;
    }
    return count;
}

static enum wire_code check_title_has_room(struct call *call)
{
    uint32_t stored = SOME_ROWS(call->tables, invitation, of_title, .title = call->title).count;
    return stored < LIMIT_OF(call, title_invitations) ? CODE_OK : CODE_LIMIT_EXCEEDED;
}

static enum wire_code issue(struct call *call, struct invitation_event invitation)
{
    struct id id = call_draw_id(call);
    invitation.id = id_span(&id);
    invitation.title = call->title;
    invitation.created = call->now;
    PUT_BODY(call, invitation, invitation);
    return result_invitation(call, &invitation);
}

static enum wire_code spend_quota(struct call *call)
{
    struct invitation_quota_event quota = {call->title, call->caller, call->now, 0};
    const struct invitation_quota_event *old =
        table_find(call->tables, TABLE_invitation_quota, &quota);
    if (old && call->now - old->opened < AN_HOUR) quota = *old;
    if (quota.count++ >= HOURLY_MAX) return CODE_RATE_LIMITED;
    PUT_BODY(call, invitation_quota, quota);
    return CODE_OK;
}

static enum wire_code send(struct call *call)
{
    const struct match_event *match = named_match(call);
    if (!match) return CODE_NOT_FOUND;
    if (!member_of(call, match, call->caller)) return CODE_NOT_AUTHORIZED;
    struct invitation_event invitation = {.match = match->id, .sender = call->caller};
    REQUIRE(find_other(call, &invitation.gamer));
    REQUIRE(may_contact(call, invitation.gamer));
    if (member_of(call, match, invitation.gamer)) return CODE_INVALID_STATE;
    const struct invitation_event *same = find_same(call, &invitation);
    if (same) return result_invitation(call, same);

    const struct invitation_event *received[RECEIVED_MAX];
    REQUIRE(check_title_has_room(call));
    if (list_received(call, invitation.gamer, received) == RECEIVED_MAX) return CODE_LIMIT_EXCEEDED;
    REQUIRE(spend_quota(call));
    call_hint(call, invitation.gamer, TOPIC_INVITATIONS);
    return issue(call, invitation);
}

static enum wire_code join_friend(struct call *call)
{
    struct invitation_event invitation = {.gamer = call->caller, .was_asked_for = true};
    REQUIRE(find_other(call, &invitation.sender));
    REQUIRE(may_contact(call, invitation.sender));
    if (!are_friends(call, call->caller, invitation.sender) &&
        !share_a_party(call, call->caller, invitation.sender))
        return CODE_NOT_AUTHORIZED;
    const struct match_event *match = joinable_match_of(call, invitation.sender);
    if (!match) return CODE_NOT_FOUND;
    if (member_of(call, match, call->caller)) return CODE_INVALID_STATE;
    invitation.match = match->id;
    const struct invitation_event *same = find_same(call, &invitation);
    if (same) return result_invitation(call, same);
    REQUIRE(check_title_has_room(call));
    return issue(call, invitation);
}

static int compare_invitations(const void *left, const void *right)
{
    const struct invitation_event *a = *(const struct invitation_event *const *)left;
    const struct invitation_event *b = *(const struct invitation_event *const *)right;
    if (a->created != b->created) return a->created < b->created ? -1 : 1;
    return span_compare(a->id, b->id);
}

static enum wire_code list(struct call *call)
{
    const struct invitation_event *received[RECEIVED_MAX];
    uint32_t count = list_received(call, call->caller, received);
    qsort(received, count, sizeof *received, compare_invitations);
    uint32_t start = COUNT_IN(call, start);
    uint32_t end = start + COUNT_IN(call, limit);
    json_begin_array(result_key(call, "invites"));
    for (uint32_t i = start; i < end && i < count; i++) {
        json_begin_object(&call->json);
        result_invitation(call, received[i]);
        json_end_object(&call->json);
    }
    json_end_array(&call->json);
    json_put_uint(result_key(call, "start"), start);
    json_put_bool(result_key(call, "more"), end < count);
    return CODE_OK;
}

static const struct invitation_event *named_invitation(const struct call *call)
{
    return FIND_ROW(call->tables, invitation, .id = TEXT_OF(call, invite));
}

static enum wire_code admit_recipient(struct call *call)
{
    REQUIRE(FAULT_OF(call, invite));
    const struct invitation_event *it = named_invitation(call);
    if (!it || it->title != call->title || call->now - it->created >= A_DAY) return CODE_NOT_FOUND;
    if (it->gamer != call->caller) return CODE_NOT_AUTHORIZED;
    return is_expired(call, it) ? CODE_INVALID_STATE : CODE_OK;
}

static enum wire_code get(struct call *call)
{
    return result_invitation(call, named_invitation(call));
}

static enum wire_code accept(struct call *call)
{
    if (!is_open(call, named_invitation(call))) return CODE_INVALID_STATE;
    set_invitation_status(call, named_invitation(call), INVITATION_ACCEPTED);
    return get(call);
}

static enum wire_code dismiss(struct call *call)
{
    if (named_invitation(call)->status == INVITATION_USED) return CODE_INVALID_STATE;
    set_invitation_status(call, named_invitation(call), INVITATION_DISMISSED);
    return get(call);
}

/* clang-format off */
const struct operation invitation_operations[] = {
    {"invites.list", FOR_ACCOUNTS, EXACT, NULL, list,
     {NUMBER(start, 0, RECEIVED_MAX), NUMBER(limit, 1, 32)}},
    {"invites.get", FOR_ACCOUNTS, EXACT, admit_recipient, get, {ID(invite)}},
    {"invites.send", FOR_ACCOUNTS, RECORDED | EXACT, NULL, send, {ID(session), GAMERTAG}},
    {"invites.accept", FOR_ACCOUNTS, RECORDED | EXACT, admit_recipient, accept, {ID(invite)}},
    {"invites.dismiss", FOR_ACCOUNTS, RECORDED | EXACT, admit_recipient, dismiss, {ID(invite)}},
    {"invites.joinFriend", FOR_ACCOUNTS, RECORDED | EXACT, NULL, join_friend, {GAMERTAG}},
    END_OF_FAMILY,
};
/* clang-format on */
