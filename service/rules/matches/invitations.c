/* Handles `invites.*`. */
#include "service/rules/matches/matches.h"
#include "service/rules/social/social.h"

#include <stdlib.h>

enum {
    HOURLY_MAX = 32,
    ASKED_FOR_MAX = 256,
};

void set_invitation_status(struct request_context *context,
                           const struct invitation_event *invitation, enum invitation_status status)
{
    struct invitation_event changed = *invitation;
    changed.status = status;
    if (status == INVITATION_ACCEPTED) changed.accepted = context->now;
    if (invitation->status != status) PUT_BODY(context, invitation, changed);
}

static enum wire_code result_invitation(struct request_context *context,
                                        const struct invitation_event *it)
{
    static const char *const statuses[] = {"pending", "accepted", "used", "dismissed"};
    const struct match_event *match = FIND_ROW(context->tables, match, .id = it->match);
    json_put_string(result_key(context, "invite"), it->id);
    json_put_string(result_key(context, "session"), it->match);
    result_gamer(context, "senderId", "senderGamertag", it->sender);
    json_put_text(result_key(context, "kind"), match && match->is_ranked ? "ranked" : "player");
    json_put_text(result_key(context, "status"), statuses[it->status % COUNT_OF(statuses)]);
    json_put_int(result_key(context, "created"), it->created);
    json_put_int(result_key(context, "expires"), it->created + INVITATION_SECONDS);
    json_put_int(result_key(context, "acceptedAt"), it->accepted);
    return CODE_OK;
}

static bool is_open(const struct request_context *context, const struct invitation_event *it)
{
    bool is_usable = it->status == INVITATION_PENDING || it->status == INVITATION_ACCEPTED;
    return is_usable && !is_expired(context, it);
}

/* Returns an earlier invitation that can serve in place of the wanted one, or NULL. */
static const struct invitation_event *find_same(const struct request_context *context,
                                                const struct invitation_event *wanted)
{
    const struct invitation_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, invitation, to, .title = context->title,
                                .gamer = wanted->gamer)) {
        bool is_same = it->sender == wanted->sender && it->was_asked_for == wanted->was_asked_for &&
                       span_equal(it->match, wanted->match);
        if (is_same && is_open(context, it) &&
            (!it->was_asked_for || it->status == INVITATION_PENDING))
            return it;
    }
    return NULL;
}

static bool is_listed(const struct request_context *context, const struct invitation_event *it)
{
    return is_open(context, it) && !it->was_asked_for;
}

/* Whoever has no open invitation to a gamer may send one, however many others have. */
static bool has_room_for_caller(const struct request_context *context, gamer_id recipient)
{
    uint32_t count = 0;
    bool has_own = false;
    const struct invitation_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, invitation, to, .title = context->title,
                                .gamer = recipient)) {
        if (!is_listed(context, it)) continue;
        count++;
        has_own |= it->sender == context->caller;
    }
    return count < PROTOCOL_INVITATIONS_MAX || !has_own;
}

/* Lists the caller's newest invitations, up to the limit and in no order. Returns how many. */
static uint32_t list_received(const struct request_context *context,
                              const struct invitation_event **listed)
{
    uint32_t count = 0;
    const struct invitation_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, invitation, to, .title = context->title,
                                .gamer = context->caller)) {
        if (is_listed(context, it)) listed[count++ % PROTOCOL_INVITATIONS_MAX] = it;
    }
    return count < PROTOCOL_INVITATIONS_MAX ? count : PROTOCOL_INVITATIONS_MAX;
}

static enum wire_code check_title_has_room(struct request_context *context)
{
    uint32_t stored =
        SOME_ROWS(context->tables, invitation, of_title, .title = context->title).count;
    return stored < LIMIT_OF(context, title_invitations) ? CODE_OK : CODE_LIMIT_EXCEEDED;
}

static enum wire_code issue(struct request_context *context, struct invitation_event invitation)
{
    struct id id = draw_id(context);
    invitation.id = id_span(&id);
    invitation.title = context->title;
    invitation.created = context->now;
    PUT_BODY(context, invitation, invitation);
    return result_invitation(context, &invitation);
}

static enum wire_code spend_quota(struct request_context *context)
{
    struct invitation_quota_event quota = {context->title, context->caller, context->now, 0};
    const struct invitation_quota_event *old =
        table_find(context->tables, TABLE_invitation_quota, &quota);
    if (old && context->now - old->opened < AN_HOUR) quota = *old;
    if (quota.count++ >= HOURLY_MAX) return CODE_RATE_LIMITED;
    PUT_BODY(context, invitation_quota, quota);
    return CODE_OK;
}

enum wire_code handle_invites_send(struct request_context *context)
{
    const struct match_event *match = named_match(context);
    if (!match) return CODE_NOT_FOUND;
    if (!member_of(context, match, context->caller)) return CODE_NOT_AUTHORIZED;
    struct invitation_event invitation = {.match = match->id, .sender = context->caller};
    REQUIRE(find_other(context, &invitation.gamer));
    REQUIRE(may_contact(context, invitation.gamer));
    if (member_of(context, match, invitation.gamer)) return CODE_INVALID_STATE;
    const struct invitation_event *same = find_same(context, &invitation);
    if (same) return result_invitation(context, same);

    REQUIRE(check_title_has_room(context));
    if (!has_room_for_caller(context, invitation.gamer)) return CODE_LIMIT_EXCEEDED;
    REQUIRE(spend_quota(context));
    send_hint(context, invitation.gamer, TOPIC_INVITATIONS);
    return issue(context, invitation);
}

/* Asking has no quota, so without this one account could fill the title with invitations. */
static void drop_oldest_asked_for(struct request_context *context)
{
    uint32_t count = 0;
    const struct invitation_event *it = NULL;
    const struct invitation_event *oldest = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, invitation, to, .title = context->title,
                                .gamer = context->caller)) {
        if (it->was_asked_for && count++ == 0) oldest = it;
    }
    if (count >= ASKED_FOR_MAX) REMOVE(context, invitation, oldest);
}

enum wire_code handle_invites_join_friend(struct request_context *context)
{
    struct invitation_event invitation = {.gamer = context->caller, .was_asked_for = true};
    REQUIRE(find_other(context, &invitation.sender));
    REQUIRE(may_contact(context, invitation.sender));
    if (!are_friends(context, context->caller, invitation.sender) &&
        !share_a_party(context, context->caller, invitation.sender))
        return CODE_NOT_AUTHORIZED;
    const struct match_event *match = joinable_match_of(context, invitation.sender);
    if (!match) return CODE_NOT_FOUND;
    if (member_of(context, match, context->caller)) return CODE_INVALID_STATE;
    invitation.match = match->id;
    const struct invitation_event *same = find_same(context, &invitation);
    if (same) return result_invitation(context, same);
    REQUIRE(check_title_has_room(context));
    drop_oldest_asked_for(context);
    return issue(context, invitation);
}

static int compare_invitations(const void *left, const void *right)
{
    const struct invitation_event *a = *(const struct invitation_event *const *)left;
    const struct invitation_event *b = *(const struct invitation_event *const *)right;
    if (a->created != b->created) return a->created < b->created ? -1 : 1;
    return span_compare(a->id, b->id);
}

enum wire_code handle_invites_list(struct request_context *context)
{
    const struct invitation_event *received[PROTOCOL_INVITATIONS_MAX];
    uint32_t count = list_received(context, received);
    qsort(received, count, sizeof *received, compare_invitations);
    uint32_t start = COUNT_IN(context, start);
    uint32_t end = start + COUNT_IN(context, limit);
    json_begin_array(result_key(context, "invites"));
    for (uint32_t i = start; i < end && i < count; i++) {
        json_begin_object(&context->json);
        result_invitation(context, received[i]);
        json_end_object(&context->json);
    }
    json_end_array(&context->json);
    json_put_uint(result_key(context, "start"), start);
    json_put_bool(result_key(context, "more"), end < count);
    return CODE_OK;
}

static const struct invitation_event *named_invitation(const struct request_context *context)
{
    return FIND_ROW(context->tables, invitation, .id = TEXT_OF(context, invite));
}

enum wire_code require_recipient(struct request_context *context)
{
    const struct invitation_event *it = named_invitation(context);
    if (!it || it->title != context->title || context->now - it->created >= A_DAY)
        return CODE_NOT_FOUND;
    if (it->gamer != context->caller) return CODE_NOT_AUTHORIZED;
    return is_expired(context, it) ? CODE_INVALID_STATE : CODE_OK;
}

enum wire_code handle_invites_get(struct request_context *context)
{
    return result_invitation(context, named_invitation(context));
}

enum wire_code handle_invites_accept(struct request_context *context)
{
    if (!is_open(context, named_invitation(context))) return CODE_INVALID_STATE;
    set_invitation_status(context, named_invitation(context), INVITATION_ACCEPTED);
    return handle_invites_get(context);
}

enum wire_code handle_invites_dismiss(struct request_context *context)
{
    if (named_invitation(context)->status == INVITATION_USED) return CODE_INVALID_STATE;
    set_invitation_status(context, named_invitation(context), INVITATION_DISMISSED);
    return handle_invites_get(context);
}
