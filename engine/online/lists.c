/* Keeping an account's lists current, and its presence published. */
#include "engine/online/state.h"

#include <stdio.h>

#define NEVER INT64_MAX
#define RETRY_NS (15 * SECOND_NS)
#define PRESENCE_PAUSE_NS SECOND_NS

static response_handler handle_list;

static bool request_page(struct online *online, struct online_request request)
{
    const struct service_call_info *info = &service_calls[request.kind];
    struct json_writer *json = request_arguments(online);
    if (request.kind == CALL_GET_PROFILE)
        json_put_text(json_key(json, "gamertag"),
                      session_seat(online->session, request.seat)->gamertag);
    enum operation_id operation = request_operation(&request);
    if (info->is_paged || operation != info->operation)
        json_put_uint(json_key(json, "start"), request.rows.next_start);
    if (info->is_paged) json_put_uint(json_key(json, "limit"), PROTOCOL_PAGE_ROWS_MAX);
    if (operation == OP_playlog_achievements) {
        json_put_bool(json_key(json, "brief"), online->session->catalog.present);
        json_put_text(json_key(json, "language"), online->setup.language);
    }
    return request_send(online, request, operation);
}

static void read_list(struct online *online, uint32_t seat, enum service_call list,
                      enum service_call called, uint64_t call)
{
    struct online_request request = {handle_list, seat, list, .call = call};
    request.list.called = called;
    request.list.first_tag = online->requests.last_tag + 1;
    request.list.award_changes = online->session->stored.outbox.award_changes;
    struct account_state *account = online_account(online, seat);
    if (request_page(online, request) && account) account->calls[list].is_reading = true;
}

void list_read_for_call(struct online *online, uint32_t seat, enum service_call list, uint64_t call)
{
    read_list(online, seat, list, list, call);
}

void online_read_list(struct online *online, uint32_t seat, enum service_call list)
{
    if (!online || (list == CALL_GET_ACHIEVEMENTS && outbox_defer_read(online, seat))) return;
    list_read_for_call(online, seat, list, online->session->sequence);
}

void list_reread(struct online *online, const struct online_request *change, enum service_call list)
{
    read_list(online, change->seat, list, change->kind, change->call);
}

/* Returns when to try again after a request with this outcome. */
static int64_t next_try_ns(const struct online *online, playlog_result outcome, int64_t pause_ns)
{
    if (outcome == PLAYLOG_NOT_AVAILABLE) return NEVER;
    return online->now_ns + (outcome == PLAYLOG_OK ? pause_ns : RETRY_NS);
}

/* Hints tell of most changes, but not of a friend's presence, so polls go on with them too. */
static void reschedule(struct online *online, struct account_state *account, enum service_call list,
                       playlog_result outcome)
{
    const struct service_call_info *info = &service_calls[list];
    struct call_state *state = &account->calls[list];
    bool has_hints = connection_has_event_channel(online->connection, account->handle);
    int64_t seconds = has_hints ? info->poll_seconds_with_hints : info->poll_seconds;
    state->polls_ns = next_try_ns(online, outcome, seconds * SECOND_NS);
    if (state->is_stale && state->polls_ns != NEVER) state->polls_ns = 0;
    state->is_stale = false;
    state->is_reading = false;
}

/* Returns the bytes of the next row that is no `rarity_row`. They are empty at the end. */
static struct span next_lasting_row(const struct buffer *rows, size_t *offset)
{
    while (*offset < rows->size) {
        size_t start = *offset;
        if (input_next(rows, offset).event.type != EVENT_rarity_row)
            return (struct span){rows->data + start, *offset - start};
    }
    return span_of("");
}

/* Any player of the title can change a rarity, so a poll that finds no more is not recorded. */
static bool changes_only_rarity(const struct call_state *known, const struct buffer *rows)
{
    size_t known_offset = 0;
    size_t offset = 0;
    if (!known->has_rows) return false;
    for (;;) {
        struct span row = next_lasting_row(rows, &offset);
        if (!span_equal(row, next_lasting_row(&known->rows, &known_offset))) return false;
        if (row.size == 0) return true;
    }
}

static void handle_list(struct online *online, struct online_request *request,
                        const struct response *response)
{
    enum service_call list = request->kind;
    struct account_state *account = online_account(online, request->seat);
    if (request_falls_back(request, response) && request_page(online, *request)) return;
    playlog_result outcome = answer_decode(online, request, response);
    if (outcome == PLAYLOG_OK && request->rows.next_start > 0 && request_page(online, *request)) {
        request->rows = (struct decoded){0}; /* The next request owns them. */
        return;
    }
    /* A read that has been overtaken by a later one must not undo it. */
    bool is_newest =
        outcome == PLAYLOG_OK && request->list.first_tag > account->calls[list].answered_tag;
    if (is_newest) account->calls[list].answered_tag = request->list.first_tag;
    if (is_newest && list == CALL_GET_MESSAGES) {
        struct message_texts earlier = account->texts;
        account->texts = request->rows.texts;
        request->rows.texts = earlier;
    }
    if (is_newest && list == CALL_GET_ACCOUNT)
        (void)snprintf(account->username, sizeof account->username, "%.*s",
                       SPAN_PRINT(json_text(json_member(response->result, "username"))));
    if (account) reschedule(online, account, list, outcome);

    /* Without the server, what the store has of an account's achievements is still an answer. */
    if (list == CALL_GET_ACHIEVEMENTS && outcome == PLAYLOG_NETWORK) outcome = PLAYLOG_OK;
    bool is_called = request->list.called == list;
    struct answer_event answer = {request->seat, list, is_called ? request->call : 0, outcome,
                                  .code = response->code};
    bool has_achievements = is_newest && list == CALL_GET_ACHIEVEMENTS;
    bool is_idle = has_achievements && request->call == 0 &&
                   changes_only_rarity(&account->calls[list], &request->rows.rows);
    answer_submit(online, answer, is_newest && !is_idle ? &request->rows : NULL);
    if (has_achievements && request->uses_cna) mirror_awards(online, request);
    answer = (struct answer_event){request->seat, request->list.called, .call = request->call};
    if (!is_called) answer_submit(online, answer, NULL);
}

const struct message_texts *online_message_texts(struct online *online, uint32_t seat)
{
    const struct account_state *account = online_account(online, seat);
    return account ? &account->texts : NULL;
}

const char *online_username(struct online *online, uint32_t seat)
{
    const struct account_state *account = online_account(online, seat);
    return account ? account->username : NULL;
}

void list_expedite(struct online *online, uint32_t seat, enum service_call list)
{
    struct account_state *account = online_account(online, seat);
    if (!account) return;
    account->calls[list].is_stale |= account->calls[list].is_reading;
    account->calls[list].polls_ns = 0;
    online_poll_at(online, 0);
}

void lists_expedite_topics(struct online *online, uint32_t seat, uint32_t topics)
{
    for (enum service_call list = 0; list < CALL_COUNT; list++) {
        if (protocol_operations[service_calls[list].operation].topic & topics)
            list_expedite(online, seat, list);
    }
}

void lists_resume(struct online *online, struct account_state *account)
{
    for (enum service_call list = 0; list < CALL_COUNT; list++)
        list_expedite(online, account->seat, list);
    outbox_sender_resume(&account->sender);
    account->presence.resumes_ns = 0;
    account->avatar.reads_ns = 0;
    account->avatar.sends_ns = 0;
}

static void handle_presence(struct online *online, struct online_request *request,
                            const struct response *response)
{
    struct account_state *account = online_account(online, request->seat);
    if (!account) return;
    playlog_result outcome = outcome_of(response);
    account->presence.is_known = outcome == PLAYLOG_OK;
    account->presence.is_sending = false;
    account->presence.resumes_ns = next_try_ns(online, outcome, PRESENCE_PAUSE_NS);
}

/* The server may still have the last run's presence, so the first is sent even if it is none. */
static void publish_presence(struct online *online, struct account_state *account)
{
    const struct seat *seat = session_seat(online->session, account->seat);
    bool is_valid = seat->presence_mode >= 0 && seat->presence_mode < PLAYLOG_PRESENCE_MODE_COUNT;
    int32_t mode = is_valid ? seat->presence_mode : 0;
    int32_t value = presence_wordings[mode].ends_in_value ? seat->presence_value : 0;
    bool is_same = account->presence.is_known && mode == account->presence.mode &&
                   value == account->presence.value;
    if (is_same || account->presence.is_sending ||
        !online_is_due(online, account->presence.resumes_ns))
        return;

    char text[PLAYLOG_PRESENCE_SIZE];
    presence_format(seat, text);
    struct json_writer *json = request_arguments(online);
    json_put_int(json_key(json, "mode"), mode);
    json_put_text(json_key(json, "text"), text);
    if (!request_send(online, (struct online_request){handle_presence, .seat = account->seat},
                      OP_presence_set))
        return;
    account->presence.mode = mode;
    account->presence.value = value;
    account->presence.is_sending = true;
}

void lists_poll(struct online *online, struct account_state *account)
{
    if (!connection_is_reachable(online->connection)) return;
    publish_presence(online, account);
    for (enum service_call list = 0; list < CALL_COUNT; list++) {
        const struct call_state *state = &account->calls[list];
        if (service_calls[list].poll_seconds > 0 && !state->is_reading &&
            online_is_due(online, state->polls_ns))
            read_list(online, account->seat, list, list, 0);
    }
}
