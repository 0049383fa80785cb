/* Finds the reply that is on record for a request ID. It is in the log, or about to be. */
#include "projections/service/request_ids.h"
#include "service/executor/executor.h"

static const struct commit *commit_in_batch(const struct batch *batch, uint64_t position)
{
    for (uint32_t i = 0; i < batch->commits.count; i++) {
        const struct commit *commit = &batch->commits.items[i];
        if (position - commit->position < commit->count) return commit;
    }
    return NULL;
}

/* The batch is kept, because a game that repeats one request often repeats the next too. */
static const struct commit *read_commit(struct executor *executor, uint64_t position)
{
    struct batch *batch = &executor->earlier_commits;
    const struct commit *commit = commit_in_batch(batch, position);
    if (commit) return commit;
    struct log_cursor cursor = {.position = position - 1};
    if (head_transaction_read(executor->transaction, &cursor, batch) != PLAYLOG_OK) return NULL;
    return commit_in_batch(batch, position);
}

bool executor_read_event(struct executor *executor, uint64_t position, struct event *event)
{
    const struct encoder *written = &executor->write_batch.events;
    struct commit unsaved = {.position = executor->state.position + 1 - written->count,
                             .events = buffer_span(&written->bytes)};
    const struct commit *commit =
        position >= unsaved.position ? &unsaved : read_commit(executor, position);
    if (!commit) return false;
    struct decoder decoder = decoder_of(commit->events);
    for (uint64_t at = commit->position; decoder_next(&decoder, event); at++) {
        if (at == position) return true;
    }
    return false;
}

enum wire_code executor_find_reply(struct executor *executor, struct reply_event *reply)
{
    const struct request_event *request = &executor->context.event;
    const struct expiring_list *ids = &executor->state.service->request_ids;
    uint64_t position = LOG_END;
    int64_t now = running_seconds(executor->state.service, executor->time);
    while ((position = request_ids_find(ids, request, position, now))) {
        struct event event;
        if (!executor_read_event(executor, position, &event) || event.type != EVENT_reply)
            return CODE_INTERNAL_ERROR;
        *reply = event.reply;
        if (reply->title == request->title && span_equal(reply->id, request->id)) return CODE_OK;
    }

    /* A reply that was written in format 1 is a row. */
    const struct reply_event *row =
        FIND_ROW(executor_tables(executor), reply, .title = request->title, .id = request->id);
    if (!row || now - unix_seconds(row_written(row)) >= A_DAY) return CODE_NOT_FOUND;
    *reply = *row;
    return CODE_OK;
}
