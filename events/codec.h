/*
 * The binary form of a run of events. Each is written relative to those before it (time, update
 * number, recent keys), so a run is decoded from its start.
 */
#ifndef EVENTS_CODEC_H
#define EVENTS_CODEC_H

#include "events/event.h"

enum {
    RECENT_KEYS = 16
};

/* Zero is an empty run. Release it with buffer_free(&encoder.bytes). */
struct encoder {
    struct buffer bytes;
    uint32_t count;
    playlog_ticks time;
    uint64_t update;
    uint32_t keys_seen;
    struct {
        size_t offset; /* in `bytes`, which moves as it grows */
        size_t size;
    } keys[RECENT_KEYS];
};

/* Starts a new run in the same memory. */
void encoder_reset(struct encoder *encoder);

/* False if memory ran out; the run is then as it was. */
bool encoder_put(struct encoder *encoder, const struct event *event);

struct decoder {
    struct reader reader;
    playlog_ticks time;
    uint64_t update;
    uint32_t keys_seen;
    struct span keys[RECENT_KEYS];
};

/* It leaves the keys alone, as clearing them costs more than decoding a short run. */
static inline void decoder_start(struct decoder *decoder, struct span bytes)
{
    decoder->reader = reader_of(bytes);
    decoder->time = 0;
    decoder->update = 0;
    decoder->keys_seen = 0;
}

static inline struct decoder decoder_of(struct span bytes)
{
    return (struct decoder){.reader = reader_of(bytes)};
}

/* False at the end of the run, and on malformed bytes, which also set `reader.failed`. */
bool decoder_next(struct decoder *decoder, struct event *event);

#endif
