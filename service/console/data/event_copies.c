#include "service/console/data/event_copies.h"

#include <stdlib.h>

void event_copier_free(struct event_copier *copier)
{
    free(copier->sessions.items);
    buffer_free(&copier->encoder.bytes);
    buffer_free(&copier->record);
}

static bool continues(const struct commit *earlier, const struct commit *commit)
{
    return session_id_equal(&earlier->session, &commit->session) &&
           commit_format(earlier) == commit_format(commit) &&
           origin_sequence((struct origin){earlier, commit->position}) == commit->sequence;
}

bool event_copier_enter(struct event_copier *copier, const struct commit *commit)
{
    uint32_t count = copier->sessions.count;
    if (count > 0 && continues(&copier->sessions.items[count - 1], commit)) return true;
    if (!array_reserve(&copier->sessions, 1)) return false;
    struct commit header = {.position = commit->position,
                            .session = commit->session,
                            .sequence = commit->sequence,
                            .format = commit->format};
    array_push(&copier->sessions, header);
    return true;
}

/* Returns the field that has a synced fact's session, or NULL. */
static struct span *game_session_in(struct event *event)
{
    if (event->type == EVENT_synced_award) return &event->synced_award.session;
    if (event->type == EVENT_synced_rating) return &event->synced_rating.session;
    return event->type == EVENT_synced_stat ? &event->synced_stat.session : NULL;
}

/* There are as many arrays as players, so doubling them would waste a third of the memory. */
static bool append(struct event_copies *copies, struct span record)
{
    uint64_t needed = (uint64_t)copies->bytes.count + record.size;
    uint64_t roomy = needed + needed / 8 + 64;
    if (needed > copies->bytes.capacity &&
        (roomy > UINT32_MAX ||
         !array_resize(&copies->bytes.items, &copies->bytes.capacity, (uint32_t)roomy, 1)))
        return false;
    memcpy(copies->bytes.items + copies->bytes.count, record.data, record.size);
    copies->bytes.count = (uint32_t)needed;
    copies->count++;
    return true;
}

bool event_copies_add(struct event_copier *copier, struct event_copies *copies, uint32_t title,
                      const struct logged_event *logged)
{
    struct event event = logged->event;
    struct copy_base next = {logged->position, event.time, copies->last.session};
    struct span *session = game_session_in(&event);
    bool has_session = session && session->size == SESSION_ID_SIZE;
    if (has_session) next.session = session_id_of(*session);
    bool repeats_session = has_session && session_id_equal(&next.session, &copies->last.session);
    if (repeats_session) *session = (struct span){0};
    event.time = 0;
    encoder_reset(&copier->encoder);
    if (!encoder_put(&copier->encoder, &event)) return false;

    struct buffer *record = &copier->record;
    buffer_rewind(record, 0);
    put_varint(record, next.position - copies->last.position);
    put_signed(record, next.time - copies->last.time);
    put_varint(record, 2 * (uint64_t)title + repeats_session);
    put_span(record, buffer_span(&copier->encoder.bytes));
    if (record->failed || !append(copies, buffer_span(record))) return false;
    copies->last = next;
    return true;
}

void event_copies_clear(struct event_copies *copies)
{
    free(copies->bytes.items);
    *copies = (struct event_copies){0};
}

static const struct commit *find_commit(struct copy_reader *reader, uint64_t position)
{
    const struct commit *commits = reader->copier->sessions.items;
    for (uint32_t end = reader->copier->sessions.count; end - reader->commit > 1;) {
        uint32_t middle = reader->commit + (end - reader->commit) / 2;
        if (commits[middle].position <= position)
            reader->commit = middle;
        else
            end = middle;
    }
    return &commits[reader->commit];
}

/* Reads the next copy, and returns its title. */
static uint32_t read_copy(struct copy_reader *reader, struct logged_event *logged)
{
    static const struct session_id no_session;
    size_t size = reader->copies->bytes.count;
    struct reader in = reader_of(
        (struct span){reader->copies->bytes.items + reader->offset, size - reader->offset});
    reader->last.position += get_varint(&in);
    reader->last.time += get_signed(&in);
    uint64_t title_and_repeat = get_varint(&in);
    struct decoder decoder;
    decoder_start(&decoder, get_span(&in));
    decoder_next(&decoder, &logged->event);
    reader->offset = size - in.left;

    struct span *session = game_session_in(&logged->event);
    if (session && title_and_repeat % 2 == 1)
        *session = reader->session.size > 0 ? reader->session : session_id_span(&no_session);
    if (session && session->size == SESSION_ID_SIZE) reader->session = *session;
    logged->event.time = reader->last.time;
    logged->position = reader->last.position;
    logged->commit = find_commit(reader, logged->position);
    logged->sequence = origin_sequence(origin_of(logged));
    return (uint32_t)(title_and_repeat / 2);
}

bool copy_reader_next(struct copy_reader *reader, uint32_t title, struct logged_event *logged)
{
    while (reader->offset < reader->copies->bytes.count) {
        uint32_t own = read_copy(reader, logged);
        if (own == 0 || own == title) return true;
    }
    return false;
}
