/* Takes a control request from its envelope to its handler, in the protocol's order of checks. */
#include "service/queue/dispatcher.h"

#include <sodium.h>

enum {
    SIGN_IN_WINDOW_SECONDS = 60
};

const struct family_event *family_of_token(const struct executor *executor,
                                           const struct title_event *title, struct span token)
{
    if (!title || token.size != PROTOCOL_SECRET_DIGITS) return NULL;
    struct id hash = hash_of_secret(token);
    return family_of_access(executor_tables(executor), id_span(&hash), title->number,
                            executor->now);
}

static bool is_recent_enough(const struct title_event *title, struct span offered)
{
    struct title_version minimum;
    struct title_version version;
    if (!title_version_parse(title->minimum_version, &minimum)) return true;
    return title_version_parse(offered, &version) && title_version_compare(&version, &minimum) >= 0;
}

static void note_heartbeat(struct executor *executor, struct server_request *request,
                           const struct family_event *family)
{
    bool is_on_follower = request->position != 0;
    if (is_on_follower && !heartbeat_is_due(&executor->ephemeral, family, executor->now)) return;
    record_heartbeat(&executor->ephemeral, family, executor->now);
    if (!is_on_follower) return;
    request->heartbeat.family = family->number;
    request->heartbeat.rotations = family->rotations;
}

static enum wire_code authenticate(struct executor *executor, struct server_request *request,
                                   const struct title_event *title, struct request_event *event)
{
    const struct json *token = request->envelope.token;
    if (!token) return CODE_INVALID_ARGUMENT;
    const struct family_event *family = family_of_token(executor, title, json_text(token));
    if (!family) return CODE_UNAUTHENTICATED;
    note_heartbeat(executor, request, family);
    event->gamer = family->gamer;
    event->family = family->number;
    return CODE_OK;
}

enum wire_code spend_budget(struct ttl_entry *budget, int64_t amount, int64_t limit)
{
    if (!budget) return CODE_INTERNAL_ERROR;
    if (budget->spent + amount > limit) return CODE_RATE_LIMITED;
    budget->spent += amount;
    return CODE_OK;
}

static enum wire_code throttle(struct dispatcher *dispatcher, struct server_request *request)
{
    const struct executor *executor = &dispatcher->executor;
    struct span address = {(const char *)request->address, ADDRESS_SIZE};
    if (request->has_passed_throttle) return CODE_OK;
    if (dispatcher->sign_ins.buckets.count >= executor->limits.sign_in_addresses &&
        !ttl_cache_find(&dispatcher->sign_ins, address))
        return CODE_RATE_LIMITED;
    REQUIRE(spend_budget(ttl_cache_open(&dispatcher->sign_ins, address, executor->now,
                                        executor->now + SIGN_IN_WINDOW_SECONDS),
                         1, executor->limits.sign_ins));
    request->has_passed_throttle = true;
    return CODE_OK;
}

/*
 * Counts by the username's letters, so that an unknown one behaves like any other, or else by the
 * account that is signed in. This runs after the password's check as well as before, so sending
 * many guesses at once gains nothing.
 */
static enum wire_code throttle_guesses(struct dispatcher *dispatcher,
                                       const struct server_request *request)
{
    const struct executor *executor = &dispatcher->executor;
    struct span username = executor->reader.private_texts[ARG_username];
    uint8_t lower[PROTOCOL_IDENTIFIER_SIZE_MAX] = {0};
    for (size_t i = 0; i < username.size && i < sizeof lower; i++)
        lower[i] = (uint8_t)ascii_lower(username.data[i]);
    uint8_t key[TTL_KEY_SIZE] = {0};
    gamer_id caller = executor->context.caller;
    if (caller != 0)
        memcpy(key, &caller, sizeof caller);
    else
        crypto_generichash(key, sizeof key, lower, sizeof lower, request->address, ADDRESS_SIZE);
    struct ttl_entry *guesses =
        ttl_cache_open(&dispatcher->guesses, (struct span){(const char *)key, sizeof key},
                       executor->now, executor->now + SIGN_IN_WINDOW_SECONDS);
    if (!guesses) return CODE_INTERNAL_ERROR;
    if (guesses->spent >= executor->limits.wrong_passwords) return CODE_RATE_LIMITED;
    if (request->check.stage == PASSWORD_CHECKED && request->check.verdict == PASSWORD_WRONG)
        guesses->spent++;
    return CODE_OK;
}

static enum wire_code admit(struct dispatcher *dispatcher, struct server_request *request,
                            struct request_event *event)
{
    const struct request_envelope *envelope = &request->envelope;
    REQUIRE(request->envelope_fault);
    if (!request->operation) return CODE_UNKNOWN_OPERATION;
    if (request->operation->access == FOR_ANYONE) return CODE_OK;

    const struct title_event *title = executor_find_title(&dispatcher->executor, envelope->game);
    if (!title) return CODE_UNKNOWN_TITLE;
    if (!is_recent_enough(title, envelope->title_version)) return CODE_UPDATE_REQUIRED;
    event->title = title->number;
    if (request->operation->flags & RECORDED) event->id = envelope->id;
    if (request->operation->access == FOR_SIGNING_IN) return throttle(dispatcher, request);
    return authenticate(&dispatcher->executor, request, title, event);
}

/* A secret is given again only to the node that has the key, and so has never passed it on. */
static enum wire_code repeat(struct request_context *context, const struct server_request *request,
                             const struct reply_event *reply, struct span *result)
{
    if (reply->gamer != context->caller ||
        !span_equal(reply->operation, span_of(context->operation->name)))
        return CODE_DUPLICATE_REQUEST;
    REQUIRE((enum wire_code)reply->code);
    *result = reply->result;
    if (context->operation->flags & GIVES_SECRET) {
        if (request->has_result_key) put_unsealed(&context->result, &request->result_key, *result);
        if (context->result.failed) return CODE_INTERNAL_ERROR;
        *result = buffer_span(&context->result);
    }
    return result->size > 0 ? CODE_OK : CODE_DUPLICATE_REQUEST;
}

/* A title has no budget, as some accounts could spend it for all. Sign-ins have their throttle. */
static enum wire_code spend_request_id(struct dispatcher *dispatcher,
                                       const struct request_context *context)
{
    if (context->caller == 0) return CODE_OK;
    struct number_pair key = {context->caller, context->title};
    return spend_budget(ttl_cache_open(&dispatcher->request_ids, pair_key(&key), context->now,
                                       context->now + A_DAY),
                        1, dispatcher->executor.limits.account_requests);
}

/* A sync needs no request ID, so this is what bounds the log that one account can write. */
static enum wire_code spend_facts(struct dispatcher *dispatcher,
                                  const struct request_context *context)
{
    struct number_pair key = {context->caller, context->title};
    return spend_budget(
        ttl_cache_open(&dispatcher->facts, pair_key(&key), context->now, context->now + A_DAY),
        NUMBER_OF(context, runs), dispatcher->executor.limits.account_facts);
}

/* Each request counts as a whole piece, which also bounds the log that uploads can write. */
static enum wire_code spend_transfer(struct dispatcher *dispatcher,
                                     const struct request_context *context)
{
    if (!operation_may_write(context->operation))
        return spend_download(dispatcher, context, PROTOCOL_PIECE_SIZE);
    struct number_pair key = {context->caller, context->title};
    return spend_budget(
        ttl_cache_open(&dispatcher->uploads, pair_key(&key), context->now, context->now + A_DAY),
        PROTOCOL_PIECE_SIZE, (int64_t)dispatcher->executor.limits.upload_mib << 20);
}

/* An unknown username is checked against another account's verifier, so that it takes as long. */
static enum wire_code queue_password(struct dispatcher *dispatcher, struct password_check *check)
{
    struct executor *executor = &dispatcher->executor;
    if (dispatcher->waiting_passwords >= executor->limits.waiting_passwords)
        return CODE_RATE_LIMITED;
    const struct request_context *context = &executor->context;
    *check = (struct password_check){
        PASSWORD_WAITS, .password = executor->reader.private_texts[ARG_password],
        .new_password = executor->reader.private_texts[ARG_newPassword]};
    const struct account_event *account = NULL;
    int64_t gamer = context->caller ? context->caller : NUMBER_OF(context, username);
    if (find_account(context, gamer, &account) == CODE_OK)
        check->note = account->verifier_note;
    else
        account = first_row(ALL_ROWS(executor_tables(executor), account));
    struct span verifier =
        account ? executor_read_note(executor, account->verifier_note) : span_of("");
    if (verifier.size > 0 && verifier.size < VERIFIER_SIZE)
        memcpy(check->verifier.text, verifier.data, verifier.size);
    dispatcher->waiting_passwords++;
    return CODE_OK;
}

static enum wire_code run_and_count(struct dispatcher *dispatcher,
                                    const struct server_request *request)
{
    const struct state *state = &dispatcher->executor.state;
    uint32_t gamers = names_count(&state->gamers);
    uint32_t erased = state->erased.count;
    dispatcher->executor.result_key = request->has_result_key ? &request->result_key : NULL;
    enum wire_code code = executor_run_request(&dispatcher->executor);
    dispatcher->executor.result_key = NULL;
    allowances_spend(dispatcher, request, code, names_count(&state->gamers) > gamers);
    dispatcher->has_erased |= state->erased.count > erased;
    return code;
}

static enum wire_code decide(struct dispatcher *dispatcher, struct server_request *request,
                             struct span *result)
{
    struct executor *executor = &dispatcher->executor;
    struct request_event event = {0};
    REQUIRE(admit(dispatcher, request, &event));
    struct request_context *context = executor_begin_request(executor, request->operation, event);
    read_arguments(&executor->reader, context,
                   &(struct raw_arguments){.object = request->envelope.arguments});
    struct argument_event version = {.text = request->envelope.title_version};
    if (version.text.size > 0 && request->operation->access == FOR_SIGNING_IN)
        arguments_add(&context->arguments, ARG_titleVersion, version);
    bool has_password = IS_GIVEN(context, password);
    bool needs_hashing = has_password || IS_GIVEN(context, newPassword);
    if (needs_hashing && (FAULT_OF(context, username) || FAULT_OF(context, password) ||
                          FAULT_OF(context, newPassword)))
        return CODE_INVALID_ARGUMENT;

    struct reply_event earlier = {0};
    enum wire_code search =
        event.id.size > 0 ? executor_find_reply(executor, &earlier) : CODE_NOT_FOUND;
    if (search == CODE_OK) return repeat(context, request, &earlier, result);
    if (search == CODE_INTERNAL_ERROR) return search;
    if (dispatcher->refuses_writes && operation_may_write(request->operation))
        return CODE_INTERNAL_ERROR;
    request->needs_reload = executor_would_read_unsaved(executor);
    if (request->needs_reload) return CODE_INTERNAL_ERROR;
    bool is_hashed = request->check.stage == PASSWORD_CHECKED;
    if (event.id.size > 0 && !is_hashed) REQUIRE(spend_request_id(dispatcher, context));
    if (NUMBER_OF(context, runs) > 0) REQUIRE(spend_facts(dispatcher, context));
    if (IS_GIVEN(context, upload)) REQUIRE(spend_transfer(dispatcher, context));
    if (has_password) REQUIRE(throttle_guesses(dispatcher, request));
    REQUIRE(allowances_check(dispatcher, request));
    if (needs_hashing && !is_hashed) return queue_password(dispatcher, &request->check);
    if (request->check.verdict == PASSWORD_NO_MEMORY) return CODE_INTERNAL_ERROR;
    if (request->check.verdict == PASSWORD_RIGHT) executor->proven_verifier = request->check.note;
    executor->reader.private_texts[ARG_verifier] = span_of(request->check.new_verifier.text);

    REQUIRE(run_and_count(dispatcher, request));
    *result = buffer_span(&context->result);
    for (uint32_t i = 0; i < context->hints.count && array_reserve(&request->hints, 1); i++)
        array_push(&request->hints, context->hints.items[i]);
    return CODE_OK;
}

enum wire_code serve_control(struct dispatcher *dispatcher, struct server_request *request)
{
    struct buffer *out = &request->response;
    struct span result = {0};
    REQUIRE(decide(dispatcher, request, &result));
    if (request->check.stage == PASSWORD_WAITS) return CODE_OK;
    envelope_begin(out, request->envelope.id, CODE_OK);
    size_t start = out->size;
    executor_put_result(&dispatcher->executor, result, out);
    if (out->size - start > PROTOCOL_RESULT_SIZE_MAX) return CODE_LIMIT_EXCEEDED;
    put_byte(out, '}');
    return out->failed ? CODE_INTERNAL_ERROR : CODE_OK;
}
