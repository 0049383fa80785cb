/* The writer records what a tool has decided in its turn. */
#include "service/executor/turn.h"

/* The first event is a request with the time of the turn, so no other batch begins with it. */
static bool is_in_log(struct executor *executor, uint64_t position, struct reader parts)
{
    struct decoder events = decoder_of(get_span(&parts));
    struct event first;
    struct event logged;
    return position <= executor->state.position && decoder_next(&events, &first) &&
           executor_read_event(executor, position, &logged) && event_equal(&first, &logged);
}

static bool adopt_part(struct executor *executor, struct reader *parts)
{
    struct write_batch *batch = &executor->write_batch;
    struct decoder events = decoder_of(get_span(parts));
    struct span notes = get_span(parts);
    put_bytes(&batch->notes.list, notes.data, notes.size);
    for (uint64_t count = get_bounded(parts, parts->left); count > 0; count--) {
        if (executor_add_gamer(executor, get_span(parts)) == 0) return false;
    }
    static const struct commit unwritten = {0};
    struct outcome outcome;
    for (struct event event; decoder_next(&events, &event);) {
        struct origin origin = {&unwritten, executor->state.position + 1};
        if (state_fold(&executor->state, &event, origin, &outcome) != PLAYLOG_OK ||
            !executor_environment.record(executor, &event))
            return false;
    }
    if (events.reader.failed || parts->failed) return false;
    return parts->left == 0 || write_batch_cut_if_large(batch);
}

enum wire_code executor_adopt_events(struct executor *executor, struct span body)
{
    struct reader parts = reader_of(body);
    uint64_t position = get_varint(&parts);
    if (position != executor->state.position)
        return is_in_log(executor, position + 1, parts) ? CODE_OK : CODE_CONFLICT;
    while (parts.left > 0 && !executor->has_failed)
        executor->has_failed = !adopt_part(executor, &parts);
    return executor->has_failed ? CODE_INTERNAL_ERROR : CODE_OK;
}
