/* The errands that are no control request: files, the two WebSockets and the census. */
#include "io/log/frame.h"
#include "service/queue/dispatcher.h"
#include "service/rules/progress/progress.h"

static enum wire_code check_token(struct executor *executor, struct server_request *errand,
                                  struct request_event *request)
{
    struct span game = span_of(errand->game);
    struct span token = span_of(errand->secret);
    if (!is_identifier(game) || token.size != HASH_DIGITS) return CODE_INVALID_ARGUMENT;
    const struct family_event *family =
        family_of_token(executor, executor_find_title(executor, game), token);
    if (!family) return CODE_UNAUTHENTICATED;
    errand->account = family->gamer;
    *request = (struct request_event){.title = family->title, .gamer = family->gamer};
    return CODE_OK;
}

static enum wire_code spend_download(struct dispatcher *dispatcher, const struct call *call,
                                     uint32_t size)
{
    struct number_pair key = {call->caller, call->title};
    struct memo *hour =
        memos_open(&dispatcher->downloads, pair_key(&key), call->now, call->now + AN_HOUR);
    if (!hour) return CODE_INTERNAL_ERROR;
    if (hour->number + size > (int64_t)dispatcher->executor.limits.download_mib << 20)
        return CODE_RATE_LIMITED;
    hour->number += size;
    return CODE_OK;
}

static enum wire_code fetch_file(struct dispatcher *dispatcher, struct server_request *errand)
{
    struct span hash = span_of(errand->hash);
    struct request_event request;
    if (hash.size != HASH_DIGITS || !is_lower_hex(hash)) return CODE_INVALID_ARGUMENT;
    REQUIRE(check_token(&dispatcher->executor, errand, &request));

    const struct call *call = executor_begin_call(&dispatcher->executor, NULL, request);
    const struct asset_event *asset = NULL;
    REQUIRE(find_readable_asset(call, hash, &asset));
    REQUIRE(spend_download(dispatcher, call, asset->size));
    errand->mime = mime_words.words[asset->is_model];
    return read_asset(call, asset, 0, asset->size, &errand->answer) ? CODE_OK : CODE_INTERNAL_ERROR;
}

static void decode_id(const struct id *id, uint8_t bytes[WIRE_ID_SIZE])
{
    struct session_id decoded = {{0}};
    _Static_assert(sizeof decoded == WIRE_ID_SIZE, "both are 32 hex digits");
    session_id_parse(id_span(id), &decoded);
    memcpy(bytes, &decoded, WIRE_ID_SIZE);
}

static enum wire_code redeem(struct dispatcher *dispatcher, struct server_request *errand)
{
    struct executor *executor = &dispatcher->executor;
    struct id hash = hash_of_secret(span_of(errand->secret));
    const struct title_event *title = executor_find_title(executor, span_of(errand->game));
    const struct relay_ticket_event *ticket =
        FIND_ROW(executor_tables(executor), relay_ticket, .hash = id_span(&hash));
    if (!title || !ticket) return CODE_NOT_AUTHORIZED;
    uint64_t number = dispatcher->refuses_writes ? 0 : grant_add(&executor->liveness, ticket);
    if (number == 0) return CODE_INTERNAL_ERROR;

    executor_begin_call(executor, operation_named(span_of("server.redeem")),
                        (struct request_event){.title = title->number});
    arguments_add(&executor->space.arguments, ARG_ticket,
                  (struct argument_event){.text = id_span(&hash)});
    enum wire_code code = executor_run_call(executor);
    if (code != CODE_OK) {
        grant_withdraw(&executor->liveness, number);
        return code;
    }
    const struct grant *grant = &executor->liveness.grants.items[number - 1];
    errand->grant = number;
    decode_id(&grant->match, errand->match);
    decode_id(&grant->machine, errand->machine);
    return CODE_OK;
}

static struct server_statistics take_census(const struct dispatcher *dispatcher)
{
    const struct executor *executor = &dispatcher->executor;
    const struct tables *tables = executor_tables(executor);
    struct server_statistics statistics = {
        .is_ready = !dispatcher->refuses_writes,
        .format = FORMAT_VERSION,
        .store_bytes = log_size(executor->log),
        .titles = ALL_ROWS(tables, title).count,
        .accounts = ALL_ROWS(tables, account).count,
        .access_tokens = ALL_ROWS(tables, family).count,
        .matches = ALL_ROWS(tables, match).count,
    };
    const struct invitation_event *it = NULL;
    FOR_EACH_ROW (it, ALL_ROWS(tables, invitation))
        statistics.pending_invitations +=
            it->status == INVITATION_PENDING && executor->now - it->created < INVITATION_SECONDS;
    return statistics;
}

static enum wire_code run(struct dispatcher *dispatcher, struct server_request *errand)
{
    struct executor *executor = &dispatcher->executor;
    struct request_event request;
    switch (errand->kind) {
    case REQUEST_FILE:
        return fetch_file(dispatcher, errand);
    case REQUEST_CHECK_TOKEN:
        return check_token(executor, errand, &request);
    case REQUEST_REDEEM:
        return redeem(dispatcher, errand);
    case REQUEST_CHECK_GRANT:
        return grant_is_valid(&executor->liveness, executor_tables(executor), errand->grant,
                              executor->now)
                   ? CODE_OK
                   : CODE_NOT_AUTHORIZED;
    case REQUEST_END_GRANT:
        if (errand->grant != 0)
            grant_end(&executor->liveness, executor_tables(executor), errand->grant, executor->now);
        errand->grant = 0;
        return CODE_OK;
    default:
        errand->statistics = take_census(dispatcher);
        return CODE_OK;
    }
}

void serve_channel(struct dispatcher *dispatcher, struct server_request *errand)
{
    buffer_rewind(&errand->answer, 0);
    errand->code = run(dispatcher, errand);
    if (errand->code != CODE_OK) server_request_refuse(errand, span_of(""), errand->code);
}
