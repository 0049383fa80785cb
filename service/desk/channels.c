/* The errands that are no control request: files, the two WebSockets and the census. */
#include "io/log/frame.h"
#include "service/desk/counter.h"
#include "service/rules/progress/progress.h"

static enum wire_code check_token(struct clerk *clerk, struct errand *errand,
                                  struct request_event *request)
{
    struct span game = span_of(errand->game);
    struct span token = span_of(errand->secret);
    if (!is_identifier(game) || token.size != HASH_DIGITS) return CODE_INVALID_ARGUMENT;
    const struct family_event *family =
        family_of_token(clerk, clerk_find_title(clerk, game), token);
    if (!family) return CODE_UNAUTHENTICATED;
    errand->account = family->gamer;
    *request = (struct request_event){.title = family->title, .gamer = family->gamer};
    return CODE_OK;
}

static enum wire_code spend_download(struct counter *counter, const struct call *call,
                                     uint32_t size)
{
    struct number_pair key = {call->caller, call->title};
    struct memo *hour =
        memos_open(&counter->downloads, pair_key(&key), call->now, call->now + AN_HOUR);
    if (!hour) return CODE_INTERNAL_ERROR;
    if (hour->number + size > (int64_t)counter->clerk.limits.download_mib << 20)
        return CODE_RATE_LIMITED;
    hour->number += size;
    return CODE_OK;
}

static enum wire_code fetch_file(struct counter *counter, struct errand *errand)
{
    struct span hash = span_of(errand->hash);
    struct request_event request;
    if (hash.size != HASH_DIGITS || !is_lower_hex(hash)) return CODE_INVALID_ARGUMENT;
    REQUIRE(check_token(&counter->clerk, errand, &request));

    const struct call *call = clerk_begin_call(&counter->clerk, NULL, request);
    const struct asset_event *asset = NULL;
    REQUIRE(find_readable_asset(call, hash, &asset));
    REQUIRE(spend_download(counter, call, asset->size));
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

static enum wire_code redeem(struct counter *counter, struct errand *errand)
{
    struct clerk *clerk = &counter->clerk;
    struct id hash = hash_of_secret(span_of(errand->secret));
    const struct title_event *title = clerk_find_title(clerk, span_of(errand->game));
    const struct relay_ticket_event *ticket =
        FIND_ROW(clerk_tables(clerk), relay_ticket, .hash = id_span(&hash));
    if (!title || !ticket) return CODE_NOT_AUTHORIZED;
    uint64_t number = counter->refuses_writes ? 0 : grant_add(&clerk->liveness, ticket);
    if (number == 0) return CODE_INTERNAL_ERROR;

    clerk_begin_call(clerk, operation_named(span_of("server.redeem")),
                     (struct request_event){.title = title->number});
    arguments_add(&clerk->space.arguments, ARG_ticket,
                  (struct argument_event){.text = id_span(&hash)});
    enum wire_code code = clerk_run_call(clerk);
    if (code != CODE_OK) {
        grant_withdraw(&clerk->liveness, number);
        return code;
    }
    const struct grant *grant = &clerk->liveness.grants.items[number - 1];
    errand->grant = number;
    decode_id(&grant->match, errand->match);
    decode_id(&grant->machine, errand->machine);
    return CODE_OK;
}

static struct census take_census(const struct counter *counter)
{
    const struct clerk *clerk = &counter->clerk;
    const struct tables *tables = clerk_tables(clerk);
    struct census census = {
        .is_ready = !counter->refuses_writes,
        .format = FORMAT_VERSION,
        .store_bytes = log_size(clerk->log),
        .titles = ALL_ROWS(tables, title).count,
        .accounts = ALL_ROWS(tables, account).count,
        .access_tokens = ALL_ROWS(tables, family).count,
        .matches = ALL_ROWS(tables, match).count,
    };
    const struct invitation_event *it = NULL;
    FOR_EACH_ROW (it, ALL_ROWS(tables, invitation))
        census.pending_invitations +=
            it->status == INVITATION_PENDING && clerk->now - it->created < INVITATION_SECONDS;
    return census;
}

static enum wire_code run(struct counter *counter, struct errand *errand)
{
    struct clerk *clerk = &counter->clerk;
    struct request_event request;
    switch (errand->kind) {
    case ERRAND_FILE:
        return fetch_file(counter, errand);
    case ERRAND_CHECK_TOKEN:
        return check_token(clerk, errand, &request);
    case ERRAND_REDEEM:
        return redeem(counter, errand);
    case ERRAND_CHECK_GRANT:
        return grant_is_valid(&clerk->liveness, clerk_tables(clerk), errand->grant, clerk->now)
                   ? CODE_OK
                   : CODE_NOT_AUTHORIZED;
    case ERRAND_END_GRANT:
        if (errand->grant != 0)
            grant_end(&clerk->liveness, clerk_tables(clerk), errand->grant, clerk->now);
        errand->grant = 0;
        return CODE_OK;
    default:
        errand->census = take_census(counter);
        return CODE_OK;
    }
}

void serve_channel(struct counter *counter, struct errand *errand)
{
    buffer_rewind(&errand->answer, 0);
    errand->code = run(counter, errand);
    if (errand->code != CODE_OK) errand_refuse(errand, span_of(""), errand->code);
}
