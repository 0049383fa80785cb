#include "events/event_buffer.h"

bool event_buffer_add(struct event_buffer *buffer, const struct event_buffer_entry *entry)
{
    put_varint(&buffer->entries.bytes, entry->number - buffer->last_number);
    put_span(&buffer->entries.bytes, entry->gamertag);
    buffer->last_number = entry->number;
    return !buffer->entries.bytes.failed && encoder_put(&buffer->entries, &entry->event);
}

void event_buffer_free(struct event_buffer *buffer)
{
    buffer_free(&buffer->entries.bytes);
    *buffer = (struct event_buffer){0};
}

struct event_buffer_reader event_buffer_reader_of(const struct event_buffer *buffer)
{
    return (struct event_buffer_reader){.decoder = decoder_of(event_buffer_bytes(buffer))};
}

const struct event_buffer_entry *event_buffer_seek(struct event_buffer_reader *reader,
                                                   uint64_t number)
{
    struct event_buffer_entry *entry = &reader->entry;
    while (!reader->has_entry || entry->number < number) {
        entry->number += get_varint(&reader->decoder.reader);
        entry->gamertag = get_span(&reader->decoder.reader);
        if (!is_storable_key(entry->gamertag)) reader_fail(&reader->decoder.reader);
        reader->has_entry = decoder_next(&reader->decoder, &entry->event);
        if (!reader->has_entry) return NULL;
    }
    return entry;
}
