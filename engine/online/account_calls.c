/* The calls by which a player looks after an account. Their texts and results are not recorded. */
#include "engine/online/state.h"

enum {
    ARGUMENTS_MAX = 3,
    CODE_SIZE_MAX = 64,
    EXPORT_SIZE_MAX = 256 << 20,
    EXPORT_INDENT = 2,
};

/* Answers the request's call, whose result is made of its unrecorded text. */
static void answer_with_text(struct online *online, const struct online_request *request,
                             const struct response *response, playlog_result outcome)
{
    const struct buffer *text = &request->rows.texts.pairs;
    if (outcome == PLAYLOG_OK && text->failed) outcome = PLAYLOG_NO_MEMORY;
    online->file = buffer_span(text);
    answer_request(online, request, response, outcome);
    online->file = (struct span){0};
}

static playlog_result fail_malformed(struct online *online, const struct online_request *request)
{
    return fail(&online->requests.last_failure, PLAYLOG_NETWORK,
                "the server's answer to %s is malformed",
                protocol_operations[request_operation(request)].name);
}

static bool take_codes(const struct json *codes, struct buffer *out)
{
    if (!json_is(codes, JSON_ARRAY) || json_count(codes) == 0) return false;
    /* A growing buffer would leave copies of the codes behind. */
    buffer_reserve(out, (size_t)json_count(codes) * (1 + CODE_SIZE_MAX));
    for (const struct json *it = json_first(codes); it; it = json_next(it)) {
        struct span code;
        if (!json_get_identifier(it, &code)) return false;
        put_span(out, code);
    }
    return true;
}

static void handle_codes(struct online *online, struct online_request *request,
                         const struct response *response)
{
    playlog_result outcome = answer_decode(online, request, response);
    if (outcome == PLAYLOG_OK &&
        !take_codes(json_member(response->result, "codes"), &request->rows.texts.pairs))
        outcome = fail_malformed(online, request);
    answer_with_text(online, request, response, outcome);
}

static bool request_export_page(struct online *online, struct online_request request)
{
    json_put_uint(json_key(request_arguments(online), "start"), request.page_start);
    return request_send(online, request, OP_playlog_export);
}

/* Adds a page's items to the document, and ends that after the last page. */
static bool take_export_page(const struct json *result, struct online_request *request)
{
    struct buffer *out = &request->rows.texts.pairs;
    const struct json *items = json_member(result, "items");
    uint32_t next = 0;
    decode_count(result, "next", &next);
    if (!json_is(items, JSON_ARRAY) || (next != 0 && next <= request->page_start) ||
        out->size > EXPORT_SIZE_MAX)
        return false;

    struct json_writer json = json_writer_of(out, EXPORT_INDENT);
    if (out->size == 0) {
        json_begin_object(&json);
        json_begin_array(json_key(&json, "items"));
    } else {
        json.depth = 2;
        json.has_items = request->rows.items > 0;
    }
    for (const struct json *it = json_first(items); it; it = json_next(it), request->rows.items++)
        json_put_value(&json, it);
    request->page_start = next;
    if (next > 0) return true;
    json_end_array(&json);
    json_end_object(&json);
    put_byte(out, '\n');
    return true;
}

static void handle_export_page(struct online *online, struct online_request *request,
                               const struct response *response)
{
    playlog_result outcome = answer_decode(online, request, response);
    if (outcome == PLAYLOG_OK && !take_export_page(response->result, request))
        outcome = fail_malformed(online, request);
    if (outcome != PLAYLOG_OK || request->page_start == 0)
        answer_with_text(online, request, response, outcome);
    else if (request_export_page(online, *request))
        request->rows = (struct decoded){0}; /* The next request owns them. */
    else
        answer_request(online, request, response, PLAYLOG_NO_MEMORY);
}

/* The gamer has signed out by now. If the first answer was lost, only that shows the outcome. */
static void handle_deletion(struct online *online, struct online_request *request,
                            const struct response *response)
{
    const struct seat *seat = session_seat(online->session, request->seat);
    bool is_erased = seat->sign_out_reason == PLAYLOG_REASON_ERASED;
    answer_request(online, request, response, is_erased ? PLAYLOG_OK : outcome_of(response));
}

static void handle_new_gamertag(struct online *online, struct online_request *request,
                                const struct response *response)
{
    const struct account_state *account = online_account(online, request->seat);
    struct span gamertag;
    if (account && decode_gamertag(response->result, "gamertag", &gamertag))
        account_follow_gamertag(online, account, gamertag, true);
    handle_call(online, request, response);
}

static response_handler *handler_of(enum service_call kind)
{
    switch (kind) {
    case CALL_MAKE_LINK_CODE:
    case CALL_MAKE_RECOVERY_CODES:
        return handle_codes;
    case CALL_DELETE_ACCOUNT:
        return handle_deletion;
    case CALL_SET_GAMERTAG:
        return handle_new_gamertag;
    case CALL_EXPORT_ACCOUNT:
        return handle_export_page;
    default:
        return handle_call;
    }
}

void online_manage_account(struct online *online, uint32_t seat, enum service_call kind,
                           const char *const *pairs)
{
    if (!online) return;
    struct online_request request = {handler_of(kind), seat, kind,
                                     .call = online->session->sequence};
    if (kind == CALL_EXPORT_ACCOUNT) {
        request_export_page(online, request);
        return;
    }
    /* A server refuses this during its own matches, but knows nothing of one on a LAN. */
    if (kind == CALL_SET_GAMERTAG && session_networked_match(online->session).size > 0 &&
        match_member_of(online->session, seat)) {
        request_withhold(online, request_add(online, request), PLAYLOG_INVALID_OPERATION);
        return;
    }
    struct text_argument arguments[ARGUMENTS_MAX + 1] = {0};
    for (size_t count = 0; pairs[0]; pairs += 2) {
        assert(count < ARGUMENTS_MAX);
        if (pairs[1]) arguments[count++] = (struct text_argument){pairs[0], span_of(pairs[1])};
    }
    request_send_secrets(online, request, arguments);
}
