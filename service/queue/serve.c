/* Serves a request by its kind. Those for files, WebSockets and statistics are decided here. */
#include "io/log/frame.h"
#include "service/queue/dispatcher.h"
#include "service/rules/avatars/catalogs.h"
#include "service/rules/progress/progress.h"

static enum wire_code check_token(struct executor *executor, struct server_request *request,
                                  struct request_event *event)
{
    struct span game = span_of(request->game);
    struct span token = span_of(request->secret);
    if (!is_identifier(game) || token.size != PROTOCOL_SECRET_DIGITS) return CODE_INVALID_ARGUMENT;
    const struct family_event *family =
        family_of_token(executor, executor_find_title(executor, game), token);
    if (!family) return CODE_UNAUTHENTICATED;
    request->account = family->gamer;
    *event = (struct request_event){.title = family->title, .gamer = family->gamer};
    return CODE_OK;
}

enum wire_code spend_download(struct dispatcher *dispatcher, const struct request_context *context,
                              uint32_t size)
{
    struct number_pair key = {context->caller, context->title};
    struct ttl_entry *hour = ttl_cache_open(&dispatcher->downloads, pair_key(&key), context->now,
                                            context->now + AN_HOUR);
    return spend_budget(hour, size, (int64_t)dispatcher->executor.limits.download_mib << 20);
}

static enum wire_code fetch_file(struct dispatcher *dispatcher, struct server_request *request)
{
    struct span hash = span_of(request->hash);
    struct request_event event;
    if (hash.size != PROTOCOL_HASH_DIGITS || !is_lower_hex(hash)) return CODE_INVALID_ARGUMENT;
    REQUIRE(check_token(&dispatcher->executor, request, &event));

    const struct request_context *context =
        executor_begin_request(&dispatcher->executor, NULL, event);
    const struct asset_event *manifest = find_manifest(context, hash);
    const struct asset_event *asset = manifest;
    if (!manifest) REQUIRE(find_readable_asset(context, hash, &asset));
    REQUIRE(spend_download(dispatcher, context, asset->size));
    request->mime = manifest ? MANIFEST_MIME : mime_words.words[asset->is_model];
    return read_asset(context, asset, 0, asset->size, &request->response) ? CODE_OK
                                                                          : CODE_INTERNAL_ERROR;
}

static void decode_id(const struct id *id, uint8_t bytes[PROTOCOL_ID_SIZE])
{
    struct session_id decoded = {{0}};
    _Static_assert(sizeof decoded == PROTOCOL_ID_SIZE, "both are 32 hex digits");
    session_id_parse(id_span(id), &decoded);
    memcpy(bytes, &decoded, PROTOCOL_ID_SIZE);
}

static enum wire_code redeem(struct dispatcher *dispatcher, struct server_request *request)
{
    struct executor *executor = &dispatcher->executor;
    struct id hash = hash_of_secret(span_of(request->secret));
    const struct title_event *title = executor_find_title(executor, span_of(request->game));
    const struct relay_ticket_event *ticket =
        FIND_ROW(executor_tables(executor), relay_ticket, .hash = id_span(&hash));
    if (!title || !ticket) return CODE_NOT_AUTHORIZED;
    uint64_t number = dispatcher->refuses_writes ? 0 : grant_add(&executor->ephemeral, ticket);
    if (number == 0) return CODE_INTERNAL_ERROR;

    arguments_add(executor_begin_command(executor, "server.redeem", title->number), ARG_ticket,
                  (struct argument_event){.text = id_span(&hash)});
    enum wire_code code = executor_run_request(executor);
    if (code != CODE_OK) {
        grant_withdraw(&executor->ephemeral, number);
        return code;
    }
    struct relay_grant *grant = &executor->ephemeral.grants.items[number - 1];
    if (request->route.is_routed) {
        grant_expect_report(grant, executor->now);
        put_grant(&request->response, grant);
    }
    request->grant = number;
    decode_id(&grant->match, request->match);
    decode_id(&grant->machine, request->machine);
    return CODE_OK;
}

/* In a cluster, the grant may be from an earlier writer, or may have lapsed. */
static enum wire_code find_grant(struct executor *executor, struct server_request *request)
{
    if (!request->route.is_routed) return CODE_OK;
    request->grant = grant_report(&executor->ephemeral, request->grant, buffer_span(&request->body),
                                  executor->now);
    return request->grant != 0 ? CODE_OK : CODE_INTERNAL_ERROR;
}

static void take_heartbeats(struct executor *executor, struct span heartbeats)
{
    for (struct reader in = reader_of(heartbeats); in.left > 0;) {
        uint64_t number = get_varint(&in);
        uint64_t rotations = get_varint(&in);
        const struct family_event *family =
            FIND_ROW(executor_tables(executor), family, .number = number);
        if (family && family->rotations == rotations)
            record_heartbeat(&executor->ephemeral, family, executor->now);
    }
}

static struct server_statistics gather_statistics(const struct dispatcher *dispatcher)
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
    if (dispatcher->node) {
        statistics.is_in_cluster = true;
        statistics.node = node_status(dispatcher->node);
        statistics.folded = executor->state.position;
    }
    const struct invitation_event *it = NULL;
    FOR_EACH_ROW (it, ALL_ROWS(tables, invitation))
        statistics.pending_invitations +=
            it->status == INVITATION_PENDING && executor->now - it->created < INVITATION_SECONDS;
    return statistics;
}

static enum wire_code run(struct dispatcher *dispatcher, struct server_request *request)
{
    struct executor *executor = &dispatcher->executor;
    struct request_event event;
    switch (request->kind) {
    case REQUEST_FILE:
        return fetch_file(dispatcher, request);
    case REQUEST_CHECK_TOKEN:
        return check_token(executor, request, &event);
    case REQUEST_REDEEM:
        return redeem(dispatcher, request);
    case REQUEST_CHECK_GRANT:
        REQUIRE(find_grant(executor, request));
        return grant_is_valid(&executor->ephemeral, executor_tables(executor), request->grant,
                              executor->now)
                   ? CODE_OK
                   : CODE_NOT_AUTHORIZED;
    case REQUEST_END_GRANT:
        REQUIRE(find_grant(executor, request));
        if (request->grant != 0)
            grant_end(&executor->ephemeral, executor_tables(executor), request->grant,
                      executor->now);
        request->grant = 0;
        return CODE_OK;
    case REQUEST_STATISTICS:
        request->statistics = gather_statistics(dispatcher);
        return CODE_OK;
    case REQUEST_HEARTBEATS:
        take_heartbeats(executor, buffer_span(&request->body));
        return CODE_OK;
    case REQUEST_TAKE_TURN:
        return grant_turn(dispatcher, request);
    case REQUEST_END_TURN:
        return end_turn(dispatcher, request);
    case REQUEST_CONTROL:
        break;
    }
    return serve_control(dispatcher, request);
}

void serve_request(struct dispatcher *dispatcher, struct server_request *request)
{
    buffer_rewind(&request->response, 0);
    request->hints.count = 0;
    request->needs_reload = request->is_misdirected = false;
    dispatcher->executor.ephemeral.was_used = false;
    request->code = run(dispatcher, request);
    /* Only the writer knows who is online, and keeps the leases. */
    if (request->position != 0 && dispatcher->executor.ephemeral.was_used) {
        request->is_misdirected = true;
        request->code = CODE_INTERNAL_ERROR;
    }
    if (request->code != CODE_OK) server_request_refuse(request, request->code);
}
