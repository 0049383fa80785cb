/* A control request, from its envelope to its operation, in the protocol's order of checks. */
#include "service/queue/dispatcher.h"

enum {
    SIGN_IN_WINDOW_SECONDS = 60
};

const struct family_event *family_of_token(const struct executor *executor,
                                           const struct title_event *title, struct span token)
{
    if (!title || token.size != HASH_DIGITS) return NULL;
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

static enum wire_code authenticate(struct executor *executor, const struct title_event *title,
                                   const struct json *token, struct request_event *request)
{
    if (!token) return CODE_INVALID_ARGUMENT;
    const struct family_event *family = family_of_token(executor, title, json_text(token));
    if (!family) return CODE_UNAUTHENTICATED;
    heartbeat_note(&executor->liveness, family, executor->now);
    request->gamer = family->gamer;
    request->family = family->number;
    return CODE_OK;
}

static enum wire_code spend(struct memo *window, uint32_t limit)
{
    if (!window) return CODE_INTERNAL_ERROR;
    if (window->number >= limit) return CODE_RATE_LIMITED;
    window->number++;
    return CODE_OK;
}

static enum wire_code throttle(struct dispatcher *dispatcher, struct job *job)
{
    const struct executor *executor = &dispatcher->executor;
    struct span address = {(const char *)job->errand->address, ADDRESS_SIZE};
    if (job->has_passed_throttle) return CODE_OK;
    if (dispatcher->sign_ins.buckets.count >= executor->limits.sign_in_addresses &&
        !memos_find(&dispatcher->sign_ins, address))
        return CODE_RATE_LIMITED;
    REQUIRE(spend(memos_open(&dispatcher->sign_ins, address, executor->now,
                             executor->now + SIGN_IN_WINDOW_SECONDS),
                  executor->limits.sign_ins));
    job->has_passed_throttle = true;
    return CODE_OK;
}

static enum wire_code admit(struct dispatcher *dispatcher, struct job *job,
                            struct request_event *request)
{
    const struct envelope *envelope = &job->envelope;
    REQUIRE(job->envelope_fault);
    if (!job->operation) return CODE_UNKNOWN_OPERATION;
    if (job->operation->access == FOR_ANYONE) return CODE_OK;

    const struct title_event *title = executor_find_title(&dispatcher->executor, envelope->game);
    if (!title) return CODE_UNKNOWN_TITLE;
    if (!is_recent_enough(title, envelope->title_version)) return CODE_UPDATE_REQUIRED;
    request->title = title->number;
    if (job->operation->flags & RECORDED) request->id = envelope->id;
    if (job->operation->access == FOR_SIGNING_IN) return throttle(dispatcher, job);
    return authenticate(&dispatcher->executor, title, envelope->token, request);
}

/* NULL unless the call's id is on record. */
static const struct reply_event *earlier_reply(const struct call *call)
{
    if (call->request.id.size == 0) return NULL;
    const struct reply_event *reply =
        FIND_ROW(call->tables, reply, .title = call->title, .id = call->request.id);
    return reply && call->now - unix_seconds(row_written(reply)) < A_DAY ? reply : NULL;
}

static enum wire_code repeat(const struct call *call, const struct reply_event *reply,
                             struct span *result)
{
    if (reply->gamer != call->caller ||
        !span_equal(reply->operation, span_of(call->operation->name)))
        return CODE_DUPLICATE_REQUEST;
    REQUIRE((enum wire_code)reply->code);
    *result = reply->result;
    return result->size > 0 ? CODE_OK : CODE_DUPLICATE_REQUEST;
}

static enum wire_code spend_request_id(struct dispatcher *dispatcher, const struct call *call)
{
    const struct rule_limits *limits = &dispatcher->executor.limits;
    if (SOME_ROWS(call->tables, reply, of_title, .title = call->title).count >=
        limits->title_requests)
        return CODE_LIMIT_EXCEEDED;
    if (call->caller == 0) return CODE_OK;
    struct number_pair key = {call->caller, call->title};
    return spend(memos_open(&dispatcher->request_ids, pair_key(&key), call->now, call->now + A_DAY),
                 limits->account_requests);
}

/* A name that is nobody's is checked against somebody else's verifier, so it takes just as long. */
static enum wire_code queue_password(struct dispatcher *dispatcher, struct password_check *check)
{
    struct executor *executor = &dispatcher->executor;
    if (dispatcher->waiting_passwords >= executor->limits.waiting_passwords)
        return CODE_RATE_LIMITED;
    *check = (struct password_check){PASSWORD_WAITS,
                                     .password = executor->intake.private_texts[ARG_password]};
    const struct account_event *account = NULL;
    if (find_account(&executor->call, NUMBER_OF(&executor->call, username), &account) == CODE_OK)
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

static void take_hints(const struct call_space *space, struct server_request *errand)
{
    for (uint32_t i = 0; i < space->hints.count && array_reserve(&errand->hints, 1); i++)
        array_push(&errand->hints, space->hints.items[i]);
}

static enum wire_code decide(struct dispatcher *dispatcher, struct job *job, struct span *result)
{
    struct executor *executor = &dispatcher->executor;
    struct request_event request = {0};
    REQUIRE(admit(dispatcher, job, &request));
    const struct call *call = executor_begin_call(executor, job->operation, request);
    intake_read(&executor->intake, call, &(struct offered){.object = job->envelope.arguments});
    bool has_password = IS_GIVEN(call, password);
    if (has_password && (FAULT_OF(call, username) || FAULT_OF(call, password)))
        return CODE_INVALID_ARGUMENT;

    const struct reply_event *earlier = earlier_reply(call);
    if (earlier) return repeat(call, earlier, result);
    if (dispatcher->refuses_writes && job->operation->flags & (RECORDED | WRITES))
        return CODE_INTERNAL_ERROR;
    if (request.id.size > 0) REQUIRE(spend_request_id(dispatcher, call));
    if (has_password && job->check.stage == PASSWORD_NOT_REACHED)
        return queue_password(dispatcher, &job->check);
    if (job->check.matches) executor->proven_verifier = job->check.note;

    REQUIRE(executor_run_call(executor));
    *result = buffer_span(&executor->space.result);
    take_hints(&executor->space, job->errand);
    return CODE_OK;
}

static enum wire_code answer(struct dispatcher *dispatcher, struct job *job)
{
    struct buffer *out = &job->errand->answer;
    struct span result = {0};
    REQUIRE(decide(dispatcher, job, &result));
    if (job->check.stage == PASSWORD_WAITS) return CODE_OK;
    envelope_begin(out, job->envelope.id, CODE_OK);
    size_t start = out->size;
    executor_put_result(&dispatcher->executor, result, out);
    if (out->size - start > RESULT_SIZE_MAX) return CODE_LIMIT_EXCEEDED;
    envelope_end(out);
    return out->failed ? CODE_INTERNAL_ERROR : CODE_OK;
}

void serve_control(struct dispatcher *dispatcher, struct job *job)
{
    struct server_request *errand = job->errand;
    buffer_rewind(&errand->answer, 0);
    errand->hints.count = 0;
    errand->code = answer(dispatcher, job);
    if (errand->code != CODE_OK) server_request_refuse(errand, job->envelope.id, errand->code);
}
