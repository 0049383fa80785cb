/*
 * The codec writes and reads runs of events. Each event is relative to those before it (time,
 * update number, recent keys), so a run is decoded from its start.
 */
#ifndef EVENTS_CODEC_H
#define EVENTS_CODEC_H

#include "events/event.h"

enum {
    RECENT_KEYS = 16
};

/* A zeroed encoder holds an empty run. Release it with buffer_free(&encoder.bytes). */
struct encoder {
    struct buffer bytes;
    uint32_t count;
    playlog_ticks time;
    uint64_t update;
    uint32_t keys_seen;
    struct {
        size_t offset; /* A pointer would not do, as `bytes` moves when it grows. */
        size_t size;
    } keys[RECENT_KEYS];
};

/* Starts a new run in the same memory. */
void encoder_reset(struct encoder *encoder);

/* Appends an event. Returns false, and leaves the run as it was, if memory ran out. */
bool encoder_put(struct encoder *encoder, const struct event *event);

struct decoder {
    struct reader reader;
    playlog_ticks time;
    uint64_t update;
    uint32_t keys_seen;
    struct span keys[RECENT_KEYS];
};

/* Starts on a run without clearing the keys, which would cost more than decoding a short one. */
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

/* Decodes an event. Returns false at the end, or on malformed bytes, setting `reader.failed`. */
bool decoder_next(struct decoder *decoder, struct event *event);

#endif
