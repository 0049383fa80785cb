/* `hello` and `auth.*`. */
#include "service/rules/accounts/accounts.h"

enum {
    ACCESS_SECONDS = AN_HOUR,
    FAMILIES_MAX = 32,
    ROTATIONS_MAX = 1024,
};

static enum wire_code hello(struct call *call)
{
    static const char *const capabilities[] = {
        "identity",
        "authentication",
        "session-refresh",
        "heartbeat",
        "policy-refresh",
        "friend-voice",
        "title-version",
        "request-outcomes",
        "game-defaults",
        "gamer-zone",
        "privacy",
        "friends",
        "friend-requests",
        "presence",
        "presence-status",
        "messages",
        "player-reviews",
        "achievements",
        "assets",
        "files",
        "leaderboard-reads",
        "leaderboard-list",
        "local-leaderboard-commit",
        "leaderboard-epoch-abort",
        "ranked-arbitration",
        "session-directory",
        "session-removal",
        "session-add-members",
        "host-migration",
        "session-invitations",
        "join-friend",
        "parties",
        "events",
        "relay-tickets",
        "relay",
    };
    json_put_int(result_key(call, "version"), 1);
    json_begin_array(result_key(call, "capabilities"));
    for (size_t i = 0; i < COUNT_OF(capabilities); i++)
        json_put_text(&call->json, capabilities[i]);
    json_end_array(&call->json);
    json_put_int(result_key(call, "maxMessageBytes"), MESSAGE_SIZE_MAX);
    return CODE_OK;
}

/* Gives the family a new pair of tokens, and the caller its credentials. */
static void issue(struct call *call, struct family_event family)
{
    struct secret access = call_draw_secret(call);
    struct secret refresh = call_draw_secret(call);
    family.access = id_span(&access.hash);
    family.issued = call->now;
    family.expires =
        family.ends - call->now < ACCESS_SECONDS ? family.ends : call->now + ACCESS_SECONDS;
    PUT_BODY(call, family, family);
    PUT(call, refresh_token, .hash = id_span(&refresh.hash), .family = family.number,
        .rotation = family.rotations);

    const struct account_event *account = account_of(call, family.gamer);
    json_begin_object(result_key(call, "identity"));
    result_identity(call, account);
    json_end_object(&call->json);
    result_key(call, "privileges");
    result_privileges(call, account);
    json_put_int(result_key(call, "serverTime"), call->now);
    json_put_string(result_key(call, "token"), (struct span){access.digits, HASH_DIGITS});
    json_put_int(result_key(call, "expires"), family.expires);
    json_put_string(result_key(call, "refreshToken"), (struct span){refresh.digits, HASH_DIGITS});
    json_put_int(result_key(call, "refreshExpires"), family.ends);
}

static void make_room_for_family(struct call *call, gamer_id gamer)
{
    const struct family_event *family = NULL;
    const struct family_event *soonest = NULL;
    struct walker families = SOME_ROWS(call->tables, family, of_gamer, .gamer = gamer);
    if (families.count < FAMILIES_MAX) return;
    FOR_EACH_ROW (family, families) {
        bool is_sooner = !soonest || family->ends < soonest->ends ||
                         (family->ends == soonest->ends && family->number < soonest->number);
        if (is_sooner) soonest = family;
    }
    REMOVE(call, family, soonest);
}

static enum wire_code log_in(struct call *call)
{
    const struct account_event *account = NULL;
    if (find_account(call, NUMBER_OF(call, username), &account) != CODE_OK || account->is_banned ||
        !call_ask(call, ASK_PASSWORD, account->verifier_note, (struct span){0}))
        return CODE_AUTHENTICATION_FAILED;
    make_room_for_family(call, account->gamer);
    struct family_event family = {
        .gamer = account->gamer, .title = call->title, .ends = call->now + FAMILY_SECONDS};
    family.number = call_next_number(call);
    issue(call, family);
    return CODE_OK;
}

static enum wire_code refresh(struct call *call)
{
    const struct refresh_token_event *token =
        FIND_ROW(call->tables, refresh_token, .hash = TEXT_OF(call, refreshToken));
    const struct family_event *family =
        token ? live_family(call->tables, token->family, call->now) : NULL;
    if (!family || family->title != call->title) return CODE_UNAUTHENTICATED;
    if (token->rotation != family->rotations) {
        /* Two have held it, and there is no telling which of them is the thief. */
        REMOVE(call, family, family);
        return CODE_UNAUTHENTICATED;
    }
    if (family->rotations == ROTATIONS_MAX) return CODE_LIMIT_EXCEEDED;
    struct family_event rotated = *family;
    rotated.rotations++;
    issue(call, rotated);
    return CODE_OK;
}

static enum wire_code ping(struct call *call)
{
    if (IS_GIVEN(call, voice))
        call_tell(call, TELL_VOICE, (uint64_t)NUMBER_OF(call, voice), (struct span){0});
    json_put_int(result_key(call, "serverTime"), call->now);
    result_key(call, "privileges");
    result_privileges(call, account_of(call, call->caller));
    result_key(call, "blocked");
    result_blocked(call);
    return CODE_OK;
}

static enum wire_code log_out(struct call *call)
{
    REMOVE(call, family, FIND_ROW(call->tables, family, .number = call->request.family));
    return CODE_OK;
}

/* clang-format off */
const struct operation sign_in_operations[] = {
    {"auth.ping", FOR_ACCOUNTS, EXACT, NULL, ping, {MAYBE(voice, BOOL)}},
    {"auth.login", FOR_SIGNING_IN, RECORDED | GIVES_SECRET, NULL, log_in,
     {ACCEPTS(username, USERNAME, .max = 64), ACCEPTS(password, PRIVATE, .max = 256)}},
    {"auth.refresh", FOR_SIGNING_IN, RECORDED | GIVES_SECRET, NULL, refresh,
     {PLAIN(refreshToken, SECRET)}},
    {"auth.logout", FOR_ACCOUNTS, RECORDED, NULL, log_out, NO_PARAMETERS},
    {"hello", FOR_ANYONE, 0, NULL, hello, NO_PARAMETERS},
    END_OF_FAMILY,
};
/* clang-format on */
