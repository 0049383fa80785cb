#include "events/reel.h"

bool reel_add(struct reel *reel, const struct reel_entry *entry)
{
    put_varint(&reel->entries.bytes, entry->number - reel->last_number);
    put_span(&reel->entries.bytes, entry->gamertag);
    reel->last_number = entry->number;
    return !reel->entries.bytes.failed && encoder_put(&reel->entries, &entry->event);
}

void reel_free(struct reel *reel)
{
    buffer_free(&reel->entries.bytes);
    *reel = (struct reel){0};
}

struct reel_reader reel_reader_of(const struct reel *reel)
{
    return (struct reel_reader){.decoder = decoder_of(reel_bytes(reel))};
}

const struct reel_entry *reel_seek(struct reel_reader *reader, uint64_t number)
{
    struct reel_entry *entry = &reader->entry;
    while (!reader->has_entry || entry->number < number) {
        entry->number += get_varint(&reader->decoder.reader);
        entry->gamertag = get_span(&reader->decoder.reader);
        if (!is_storable_key(entry->gamertag)) reader_fail(&reader->decoder.reader);
        reader->has_entry = decoder_next(&reader->decoder, &entry->event);
        if (!reader->has_entry) return NULL;
    }
    return entry;
}
