/* Turning a response into the session's events: the rows that have changed, and an `answer`. */
#include "engine/online/state.h"

enum {
    LOOKAHEAD_ROWS = 16 /* Past a longer change, the rest of the list is recorded anew. */
};

/* If the row is among the next known ones, moves past it and counts those that came before it. */
static bool find_ahead(const struct call_state *known, size_t *offset, struct span row,
                       uint32_t *dropped)
{
    size_t end = *offset;
    for (*dropped = 0; known->has_rows && end < known->rows.size && *dropped < LOOKAHEAD_ROWS;
         ++*dropped) {
        size_t start = end;
        input_next(&known->rows, &end);
        if (span_equal((struct span){known->rows.data + start, end - start}, row)) {
            *offset = end;
            return true;
        }
    }
    return false;
}

static playlog_result end_run(struct online *online, struct kept_rows_event *run)
{
    struct event event = {.type = EVENT_kept_rows, .kept_rows = *run};
    *run = (struct kept_rows_event){0};
    return event.kept_rows.count > 0 ? online_submit(online, event) : PLAYLOG_OK;
}

/* Each run of rows that the session already has becomes one `kept_rows` event. */
static playlog_result submit_rows(struct online *online, const struct call_state *known,
                                  const struct buffer *rows)
{
    struct kept_rows_event run = {0};
    size_t known_offset = 0;
    for (size_t end = 0; end < rows->size;) {
        size_t start = end;
        struct input row = input_next(rows, &end);
        uint32_t dropped = 0;
        bool is_kept = find_ahead(known, &known_offset,
                                  (struct span){rows->data + start, end - start}, &dropped);
        if (!is_kept || dropped > 0) TRY(end_run(online, &run));
        if (is_kept)
            run = (struct kept_rows_event){run.dropped + dropped, run.count + 1};
        else
            TRY(online_submit_input(online, &row));
    }
    return end_run(online, &run);
}

static void answer_late(struct online *online, struct online_request *request,
                        const struct response *response)
{
    answer_request(online, request, response, outcome_of(response));
}

void answer_submit(struct online *online, struct answer_event answer, const struct decoded *rows)
{
    struct account_state *account = online_account(online, answer.seat);
    enum service_call kind = (enum service_call)answer.request;
    struct call_state *known = account && rows ? &account->calls[kind] : NULL;
    answer.has_rows = known && !(known->has_rows &&
                                 span_equal(buffer_span(&known->rows), buffer_span(&rows->rows)));
    if (answer.has_rows && submit_rows(online, known, &rows->rows) != PLAYLOG_OK)
        answer =
            (struct answer_event){answer.seat, kind, answer.call, .outcome = PLAYLOG_NO_MEMORY};

    /* A poll that finds nothing new is not recorded. */
    const struct latest_answer *latest = remote_latest(online->session, answer.seat, kind);
    if (answer.call == 0 && !answer.has_rows &&
        (!account || latest->has_succeeded || latest->outcome == answer.outcome))
        return;
    playlog_result result =
        online_submit(online, (struct event){.type = EVENT_answer, .answer = answer});
    if (result == PLAYLOG_OK && answer.has_rows) {
        buffer_rewind(&known->rows, 0);
        put_bytes(&known->rows, rows->rows.data, rows->rows.size);
        known->has_rows = !known->rows.failed;
    }
    /* A call whose answer could not be recorded must still complete. */
    struct online_request late = {answer_late, answer.seat, kind, .call = answer.call};
    if (result != PLAYLOG_OK && answer.call != 0)
        request_withhold(online, request_add(online, late),
                         account || answer.seat == 0 ? PLAYLOG_NO_MEMORY : PLAYLOG_SIGNED_OUT);
    session_deliver(online->session);
}

void answer_request(struct online *online, const struct online_request *request,
                    const struct response *response, playlog_result outcome)
{
    struct answer_event answer = {request->seat, request->kind, request->call, outcome,
                                  .code = response->code};
    answer_submit(online, answer, outcome == PLAYLOG_OK ? &request->rows : NULL);
}

playlog_result answer_decode(struct online *online, struct online_request *request,
                             const struct response *response)
{
    struct decoded *rows = &request->rows;
    TRY(outcome_for(request->kind, response));
    if (!online_account(online, request->seat)) return PLAYLOG_SIGNED_OUT;
    rows->omits_texts = online->session->catalog.present;
    if (!decode_result(request->kind, response->result, rows))
        return fail(&online->requests.last_failure, PLAYLOG_NETWORK,
                    "the server's answer to %s is malformed",
                    protocol_operations[request_operation(request)].name);
    return rows->rows.failed || rows->texts.pairs.failed ? PLAYLOG_NO_MEMORY : PLAYLOG_OK;
}
