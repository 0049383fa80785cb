/* Handles `hello`, `auth.*`, `playlog.refresh` and `playlog.signOutReason`. */
#include "service/rules/accounts/sign_ins.h"
#include "service/rules/operator/moderation.h"

enum {
    FAMILIES_MAX = 32,
};

enum wire_code handle_hello(struct request_context *context)
{
    json_put_int(result_key(context, "version"), PROTOCOL_VERSION);
    json_begin_array(result_key(context, "capabilities"));
    for (enum capability it = CAPABILITY_none + 1; it < CAPABILITY_COUNT; it++)
        json_put_text(&context->json, capability_words.words[it]);
    json_end_array(&context->json);
    json_put_int(result_key(context, "maxMessageBytes"), PROTOCOL_MESSAGE_SIZE_MAX);
    return CODE_OK;
}

/* A machine keeps its key after signing out only while the account has no password. */
static void result_need_of_key(struct request_context *context, const struct account_event *account)
{
    if (SOME_ROWS(context->tables, machine_key, of_gamer, .gamer = account->gamer).count > 0)
        json_put_bool(result_key(context, "hasPassword"), has_password(context, account));
}

/* Gives the family a new pair of tokens, and puts the credentials in the result. */
static void issue(struct request_context *context, struct family_event family)
{
    struct secret access = draw_secret(context);
    struct secret refresh = draw_secret(context);
    family.access = id_span(&access.hash);
    family.issued = context->now;
    family.expires = context->now + PROTOCOL_ACCESS_SECONDS;
    int64_t ends = family_ends(context->tables, &family);
    if (family.expires > ends) family.expires = ends;
    PUT_BODY(context, family, family);
    PUT(context, refresh_token, .hash = id_span(&refresh.hash), .family = family.number,
        .rotation = family.rotations);

    const struct account_event *account = account_of(context, family.gamer);
    json_begin_object(result_key(context, "identity"));
    result_identity(context, account);
    json_end_object(&context->json);
    result_privileges(context, account);
    result_need_of_key(context, account);
    json_put_int(result_key(context, "serverTime"), context->now);
    json_put_string(result_key(context, "token"),
                    (struct span){access.digits, PROTOCOL_SECRET_DIGITS});
    json_put_int(result_key(context, "expires"), family.expires);
    json_put_string(result_key(context, "refreshToken"),
                    (struct span){refresh.digits, PROTOCOL_SECRET_DIGITS});
    json_put_int(result_key(context, "refreshExpires"), ends);

    struct title_player_event player = {family.title, family.gamer, TEXT_OF(context, titleVersion)};
    const struct title_player_event *known =
        table_find(context->tables, TABLE_title_player, &player);
    if (!(known && span_equal(known->version, player.version)) &&
        !is_of_release_one((struct origin){.commit = context->commit}))
        PUT_BODY(context, title_player, player);
}

uint64_t make_room_for_family(struct request_context *context, gamer_id gamer)
{
    const struct family_event *family = NULL;
    const struct family_event *soonest = NULL;
    struct walker families = SOME_ROWS(context->tables, family, of_gamer, .gamer = gamer);
    if (families.count < FAMILIES_MAX) return next_position(context);
    FOR_EACH_ROW (family, families) {
        bool is_sooner = !soonest || family->ends < soonest->ends ||
                         (family->ends == soonest->ends && family->number < soonest->number);
        if (is_sooner) soonest = family;
    }
    REMOVE(context, family, soonest);
    return next_position(context);
}

enum wire_code may_sign_in(const struct request_context *context, gamer_id gamer)
{
    const struct account_event *account = account_of(context, gamer);
    return account && !account->is_banned ? CODE_OK : CODE_AUTHENTICATION_FAILED;
}

void begin_family(struct request_context *context, gamer_id gamer, uint64_t number)
{
    issue(context, (struct family_event){.number = number,
                                         .gamer = gamer,
                                         .title = context->title,
                                         .ends = context->now + FAMILY_SECONDS});
}

enum wire_code handle_auth_login(struct request_context *context)
{
    const struct account_event *account = NULL;
    if (find_account(context, NUMBER_OF(context, username), &account) != CODE_OK ||
        (account->is_banned && !NUMBER_OF(context, tellBan)) ||
        !QUERY(context, PASSWORD, account->verifier_note))
        return CODE_AUTHENTICATION_FAILED;
    if (result_ban(context, account->gamer)) return CODE_OK;
    begin_family(context, account->gamer, make_room_for_family(context, account->gamer));
    return CODE_OK;
}

/* The token was used twice, and either user may be a thief, so both are signed out. */
static enum wire_code refuse_reuse(struct request_context *context,
                                   const struct family_event *family)
{
    REMOVE(context, family, family);
    return refuse_late(context, CODE_UNAUTHENTICATED);
}

enum wire_code handle_auth_refresh(struct request_context *context)
{
    const struct refresh_token_event *token =
        FIND_ROW(context->tables, refresh_token, .hash = TEXT_OF(context, refreshToken));
    const struct family_event *family =
        token ? live_family(context->tables, token->family, context->now) : NULL;
    if (!family || family->title != context->title) return CODE_UNAUTHENTICATED;
    if (token->rotation != family->rotations) return refuse_reuse(context, family);
    if (family->rotations >= PROTOCOL_ROTATIONS_MAX) return CODE_LIMIT_EXCEEDED;
    struct family_event rotated = *family;
    rotated.rotations++;
    issue(context, rotated);
    return CODE_OK;
}

/* Only the game that spent the token has the attempt's secret, so this is no thief. */
static bool repeats_last_attempt(const struct request_context *context,
                                 const struct family_event *family)
{
    const struct refresh_attempt_event *last =
        FIND_ROW(context->tables, refresh_attempt, .family = family->number);
    return last && last->rotation == family->rotations &&
           span_equal(last->token, TEXT_OF(context, refreshToken)) &&
           span_equal(last->secret, TEXT_OF(context, attempt));
}

/* A family lasts while it is used. Its `ends` is not asked, as a long step may be a jump. */
enum wire_code handle_playlog_refresh(struct request_context *context)
{
    if (TEXT_OF(context, attempt).size == 0) return CODE_INVALID_ARGUMENT;
    const struct refresh_token_event *token =
        FIND_ROW(context->tables, refresh_token, .hash = TEXT_OF(context, refreshToken));
    const struct family_event *family =
        token ? FIND_ROW(context->tables, family, .number = token->family) : NULL;
    if (!family || family->title != context->title ||
        context->now - row_time(context->tables, family) >= FAMILY_SECONDS)
        return CODE_UNAUTHENTICATED;

    struct family_event renewed = *family;
    /* A repeat keeps the rotation, so the game may go on from whichever answer reaches it. */
    if (token->rotation == family->rotations)
        renewed.rotations++;
    else if (!repeats_last_attempt(context, family))
        return refuse_reuse(context, family);
    renewed.ends += context->now + FAMILY_SECONDS - family_ends(context->tables, family);
    PUT(context, refresh_attempt, renewed.number, TEXT_OF(context, refreshToken),
        TEXT_OF(context, attempt), renewed.rotations);
    issue(context, renewed);
    return CODE_OK;
}

enum wire_code handle_auth_ping(struct request_context *context)
{
    if (IS_GIVEN(context, voice)) set_voice(context, NUMBER_OF(context, voice));
    json_put_int(result_key(context, "serverTime"), context->now);
    const struct account_event *account = account_of(context, context->caller);
    result_privileges(context, account);
    result_blocked(context);
    result_need_of_key(context, account);
    if (SOME_ROWS(context->tables, former_gamertag, of_gamer, .gamer = account->gamer).count > 0)
        result_gamertag(context, "gamertag", account->gamer);
    return CODE_OK;
}

void end_family(struct request_context *context, const struct family_event *family,
                playlog_sign_out_reason reason)
{
    if (!family) return;
    /* One that has run out keeps that as its reason. */
    if (context->now >= family_ends(context->tables, family)) reason = PLAYLOG_REASON_EXPIRED;
    PUT(context, family_end, family->number, reason);
    REMOVE(context, family, family);
}

enum wire_code handle_auth_logout(struct request_context *context)
{
    if (has_password(context, account_of(context, context->caller)))
        end_key(context, callers_key(context), PLAYLOG_REASON_PLAYER);
    end_family(context, FIND_ROW(context->tables, family, .number = context->event.family),
               PLAYLOG_REASON_PLAYER);
    return CODE_OK;
}

static uint32_t reason_for_key(const struct request_context *context, struct span hash)
{
    const struct key_end_event *end = FIND_ROW(context->tables, key_end, .hash = hash);
    if (end) return end->reason;
    const struct machine_key_event *key = FIND_ROW(context->tables, machine_key, .hash = hash);
    bool is_banned = key && may_sign_in(context, key->gamer) != CODE_OK;
    return is_banned ? PLAYLOG_REASON_BANNED : PLAYLOG_REASON_UNKNOWN;
}

/* The token is the proof. A sign-in that goes on gets the same answer as an unknown token. */
static uint32_t reason_for_token(const struct request_context *context, struct span hash)
{
    const struct refresh_token_event *token =
        FIND_ROW(context->tables, refresh_token, .hash = hash);
    if (!token) return reason_for_key(context, hash);
    const struct family_end_event *end =
        FIND_ROW(context->tables, family_end, .family = token->family);
    if (end) return end->reason;
    const struct family_event *family = FIND_ROW(context->tables, family, .number = token->family);
    bool has_expired = family && context->now >= family_ends(context->tables, family);
    return has_expired ? PLAYLOG_REASON_EXPIRED : PLAYLOG_REASON_UNKNOWN;
}

static void result_ban_of_token(struct request_context *context)
{
    const struct refresh_token_event *token =
        FIND_ROW(context->tables, refresh_token, .hash = TEXT_OF(context, refreshToken));
    const struct banned_family_event *banned =
        token ? FIND_ROW(context->tables, banned_family, .family = token->family) : NULL;
    const struct machine_key_event *key =
        FIND_ROW(context->tables, machine_key, .hash = TEXT_OF(context, refreshToken));
    if (banned || key) result_ban(context, banned ? banned->gamer : key->gamer);
}

/* The time lets a client tell that a sign-in has expired, once its tokens are forgotten here. */
enum wire_code handle_playlog_sign_out_reason(struct request_context *context)
{
    uint32_t reason = reason_for_token(context, TEXT_OF(context, refreshToken));
    json_put_text(result_key(context, "reason"), sign_out_reason_words.words[reason]);
    if (reason == PLAYLOG_REASON_BANNED) result_ban_of_token(context);
    json_put_int(result_key(context, "serverTime"), context->now);
    return CODE_OK;
}
