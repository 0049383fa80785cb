/* A control request, from its envelope to its operation, in the protocol's order of checks. */
#include "service/desk/counter.h"

enum {
    SIGN_IN_WINDOW_SECONDS = 60
};

const struct family_event *family_of_token(const struct clerk *clerk,
                                           const struct title_event *title, struct span token)
{
    if (!title || token.size != HASH_DIGITS) return NULL;
    struct id hash = hash_of_secret(token);
    return family_of_access(clerk_tables(clerk), id_span(&hash), title->number, clerk->now);
}

static bool is_recent_enough(const struct title_event *title, struct span offered)
{
    struct title_version minimum;
    struct title_version version;
    if (!title_version_parse(title->minimum_version, &minimum)) return true;
    return title_version_parse(offered, &version) && title_version_compare(&version, &minimum) >= 0;
}

static enum wire_code authenticate(struct clerk *clerk, const struct title_event *title,
                                   const struct json *token, struct request_event *request)
{
    if (!token) return CODE_INVALID_ARGUMENT;
    const struct family_event *family = family_of_token(clerk, title, token->text);
    if (!family) return CODE_UNAUTHENTICATED;
    heartbeat_note(&clerk->liveness, family, clerk->now);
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

static enum wire_code throttle(struct counter *counter, struct job *job)
{
    const struct clerk *clerk = &counter->clerk;
    struct span address = {(const char *)job->errand->address, ADDRESS_SIZE};
    if (job->has_passed_throttle) return CODE_OK;
    if (counter->sign_ins.buckets.count >= clerk->limits.sign_in_addresses &&
        !memos_find(&counter->sign_ins, address))
        return CODE_RATE_LIMITED;
    REQUIRE(spend(
        memos_open(&counter->sign_ins, address, clerk->now, clerk->now + SIGN_IN_WINDOW_SECONDS),
        clerk->limits.sign_ins));
    job->has_passed_throttle = true;
    return CODE_OK;
}

static enum wire_code admit(struct counter *counter, struct job *job, struct request_event *request)
{
    const struct envelope *envelope = &job->envelope;
    REQUIRE(job->envelope_fault);
    if (!job->operation) return CODE_UNKNOWN_OPERATION;
    if (job->operation->access == FOR_ANYONE) return CODE_OK;

    const struct title_event *title = clerk_find_title(&counter->clerk, envelope->game);
    if (!title) return CODE_UNKNOWN_TITLE;
    if (!is_recent_enough(title, envelope->title_version)) return CODE_UPDATE_REQUIRED;
    request->title = title->number;
    if (job->operation->flags & RECORDED) request->id = envelope->id;
    if (job->operation->access == FOR_SIGNING_IN) return throttle(counter, job);
    return authenticate(&counter->clerk, title, envelope->token, request);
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

static enum wire_code spend_request_id(struct counter *counter, const struct call *call)
{
    const struct rule_limits *limits = &counter->clerk.limits;
    if (SOME_ROWS(call->tables, reply, of_title, .title = call->title).count >=
        limits->title_requests)
        return CODE_LIMIT_EXCEEDED;
    if (call->caller == 0) return CODE_OK;
    struct number_pair key = {call->caller, call->title};
    return spend(memos_open(&counter->request_ids, pair_key(&key), call->now, call->now + A_DAY),
                 limits->account_requests);
}

/* A name that is nobody's is checked against somebody else's verifier, so it takes just as long. */
static enum wire_code queue_password(struct counter *counter, struct password_check *check)
{
    struct clerk *clerk = &counter->clerk;
    if (counter->waiting_passwords >= clerk->limits.waiting_passwords) return CODE_RATE_LIMITED;
    *check = (struct password_check){PASSWORD_WAITS,
                                     .password = clerk->intake.private_texts[ARG_password]};
    const struct account_event *account = NULL;
    if (find_account(&clerk->call, NUMBER_OF(&clerk->call, username), &account) == CODE_OK)
        check->note = account->verifier_note;
    else
        account = first_row(ALL_ROWS(clerk_tables(clerk), account));
    struct span verifier = account ? clerk_read_note(clerk, account->verifier_note) : span_of("");
    if (verifier.size > 0 && verifier.size < VERIFIER_SIZE)
        memcpy(check->verifier.text, verifier.data, verifier.size);
    counter->waiting_passwords++;
    return CODE_OK;
}

static void take_hints(const struct call_space *space, struct errand *errand)
{
    for (uint32_t i = 0; i < space->hints.count && array_reserve(&errand->hints, 1); i++)
        array_push(&errand->hints, space->hints.items[i]);
}

static enum wire_code decide(struct counter *counter, struct job *job, struct span *result)
{
    struct clerk *clerk = &counter->clerk;
    struct request_event request = {0};
    REQUIRE(admit(counter, job, &request));
    const struct call *call = clerk_begin_call(clerk, job->operation, request);
    intake_read(&clerk->intake, call, &(struct offered){.object = job->envelope.arguments});
    bool has_password = IS_GIVEN(call, password);
    if (has_password && (FAULT_OF(call, username) || FAULT_OF(call, password)))
        return CODE_INVALID_ARGUMENT;

    const struct reply_event *earlier = earlier_reply(call);
    if (earlier) return repeat(call, earlier, result);
    if (counter->refuses_writes && job->operation->flags & (RECORDED | WRITES))
        return CODE_INTERNAL_ERROR;
    if (request.id.size > 0) REQUIRE(spend_request_id(counter, call));
    if (has_password && job->check.stage == PASSWORD_NOT_REACHED)
        return queue_password(counter, &job->check);
    if (job->check.matches) clerk->proven_verifier = job->check.note;

    REQUIRE(clerk_run_call(clerk));
    *result = buffer_span(&clerk->space.result);
    take_hints(&clerk->space, job->errand);
    return CODE_OK;
}

static enum wire_code answer(struct counter *counter, struct job *job)
{
    struct buffer *out = &job->errand->answer;
    struct span result = {0};
    REQUIRE(decide(counter, job, &result));
    if (job->check.stage == PASSWORD_WAITS) return CODE_OK;
    envelope_begin(out, job->envelope.id, CODE_OK);
    size_t start = out->size;
    clerk_put_result(&counter->clerk, result, out);
    if (out->size - start > RESULT_SIZE_MAX) return CODE_LIMIT_EXCEEDED;
    envelope_end(out);
    return out->failed ? CODE_INTERNAL_ERROR : CODE_OK;
}

void serve_control(struct counter *counter, struct job *job)
{
    struct errand *errand = job->errand;
    buffer_rewind(&errand->answer, 0);
    errand->hints.count = 0;
    errand->code = answer(counter, job);
    if (errand->code != CODE_OK) errand_refuse(errand, job->envelope.id, errand->code);
}
