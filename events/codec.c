#include "events/codec.h"

#include "events/columns.h"

/* An event's first byte holds TAG_REFUSED, and either its tag or TAG_FOLLOWS. */
enum {
    TAG_REFUSED = 0x80,
    TAG_FOLLOWS = 0, /* The tag does not fit in seven bits, and comes next as a varint. */
    SHORT_TAG_MAX = 0x7f,
    RESULT_MAX = 255
};

void encoder_reset(struct encoder *encoder)
{
    buffer_rewind(&encoder->bytes, 0);
    *encoder = (struct encoder){.bytes = encoder->bytes};
}

static void encode_key(struct encoder *encoder, struct span key)
{
    struct buffer *bytes = &encoder->bytes;
    uint32_t known = encoder->keys_seen < RECENT_KEYS ? encoder->keys_seen : RECENT_KEYS;
    for (uint32_t slot = 0; slot < known; slot++) {
        struct span recent = {bytes->data + encoder->keys[slot].offset, encoder->keys[slot].size};
        if (span_equal(recent, key)) {
            put_varint(bytes, slot);
            return;
        }
    }
    put_varint(bytes, RECENT_KEYS + key.size);
    uint32_t slot = encoder->keys_seen++ % RECENT_KEYS;
    encoder->keys[slot].offset = bytes->size;
    encoder->keys[slot].size = key.size;
    put_bytes(bytes, key.data, key.size);
}

static inline struct span decode_key(struct decoder *decoder, struct reader *reader)
{
    uint64_t code = get_varint(reader);
    if (code < RECENT_KEYS) {
        if (code < decoder->keys_seen) return decoder->keys[code];
        reader_fail(reader);
        return (struct span){0};
    }
    struct span key = get_bytes(reader, code - RECENT_KEYS);
    if (!is_storable_key(key)) reader_fail(reader);
    decoder->keys[decoder->keys_seen++ % RECENT_KEYS] = key;
    return key;
}

/* The inlined events pass a constant type, so only one case is compiled in for each field. */
static inline void encode_field(struct encoder *encoder, enum field_type type, const void *field)
{
    struct buffer *bytes = &encoder->bytes;
    switch (type) {
    case FIELD_flag:
        put_varint(bytes, *(const bool *)field);
        break;
    case FIELD_u64:
        put_varint(bytes, *(const uint64_t *)field);
        break;
    case FIELD_i32:
        put_signed(bytes, *(const int32_t *)field);
        break;
    case FIELD_i64:
    case FIELD_ticks:
        put_signed(bytes, *(const int64_t *)field);
        break;
    case FIELD_decimal:
        put_decimal(bytes, *(const struct decimal *)field);
        break;
    case FIELD_weighted:
        put_weighted(bytes, *(const struct weighted *)field);
        break;
    case FIELD_result:
        put_varint(bytes, (uint64_t)(*(const playlog_result *)field));
        break;
    case FIELD_key:
        encode_key(encoder, *(const struct span *)field);
        break;
    case FIELD_text:
    case FIELD_bytes:
    case FIELD_columns:
    case FIELD_parts:
        put_span(bytes, *(const struct span *)field);
        break;
    default:
        put_varint(bytes, *(const uint32_t *)field);
    }
}

/*
 * Each core event gets inlined code of its own, because a rebuild is mostly decoding them. The
 * other families go through event_infos, which keeps the library small and quick to build.
 */
#define IS_INLINED(family) (FAMILY_##family == FAMILY_CORE)

__attribute__((noinline)) static void encode_described(struct encoder *encoder,
                                                       const struct event *event)
{
    for (const struct field_info *field = event_infos[event->type].fields(); field->name; field++)
        encode_field(encoder, field->type, event_field_const(event, field));
}

static void encode(struct encoder *encoder, const struct event *event)
{
    struct buffer *bytes = &encoder->bytes;
    bool refused = event->refusal != PLAYLOG_OK;
    unsigned tag = event->type;
    bool is_long = tag > SHORT_TAG_MAX;
    put_byte(bytes, (uint8_t)((is_long ? TAG_FOLLOWS : tag) | (refused ? TAG_REFUSED : 0)));
    if (is_long) put_varint(bytes, tag);
    if (refused) put_varint(bytes, (uint64_t)event->refusal);
    put_signed(bytes, event->time - encoder->time);
    put_varint(bytes, event->update - encoder->update);

#define ENCODE_FIELD(type, name) encode_field(encoder, FIELD_##type, &body->name);
#define ENCODE_BODY(tag, name, family, origin, scope, fields) \
    case EVENT_##name: {                                      \
        const struct name##_event *body = &event->name;       \
        if (!IS_INLINED(family)) break;                       \
        fields return;                                        \
    }
    switch (event->type) {
        EVENTS(ENCODE_BODY, ENCODE_FIELD)
    }
    encode_described(encoder, event);
}

static inline size_t bytes_in(enum field_type type, const void *field)
{
    if (type == FIELD_decimal || type == FIELD_weighted) return WEIGHTED_SIZE_MAX;
    return field_is_span(type) ? ((const struct span *)field)->size : 0;
}

/* Returns an upper bound of the event's encoded size. */
static size_t size_bound(const struct event *event)
{
    enum {
        HEADER_FIELDS = 5
    };
    size_t bound = (size_t)HEADER_FIELDS * VARINT_SIZE_MAX;

#define BOUND_FIELD(type, name) bound += VARINT_SIZE_MAX + bytes_in(FIELD_##type, &body->name);
#define BOUND_BODY(tag, name, family, origin, scope, fields) \
    case EVENT_##name: {                                     \
        const struct name##_event *body = &event->name;      \
        fields break;                                        \
    }
    switch (event->type) {
        EVENTS(BOUND_BODY, BOUND_FIELD)
    }
    return bound;
}

__attribute__((flatten)) bool encoder_put(struct encoder *encoder, const struct event *event)
{
    /* Room is made first, so that a failure cannot leave half an event, or a key of it, behind. */
    if (!buffer_reserve(&encoder->bytes, size_bound(event))) {
        encoder->bytes.failed = false;
        return false;
    }
    encode(encoder, event);
    encoder->time = event->time;
    encoder->update = event->update;
    encoder->count++;
    return true;
}

static inline int64_t get_between(struct reader *reader, int64_t min, int64_t max)
{
    int64_t value = get_signed(reader);
    if (value >= min && value <= max) return value;
    reader_fail(reader);
    return 0;
}

static inline struct span get_checked(struct reader *reader, bool (*is_valid)(struct span))
{
    struct span bytes = get_span(reader);
    if (bytes.size > 0 && !is_valid(bytes)) reader_fail(reader);
    return bytes;
}

/* The slow paths get a copy of the reader, so that the caller's can stay in registers. */
static inline struct decimal decode_decimal(struct reader *reader)
{
    struct reader copy = *reader;
    struct decimal number = get_decimal(&copy);
    *reader = copy;
    return number;
}

static inline struct weighted decode_weighted(struct reader *reader)
{
    if (!has_decimal_prefix(reader))
        return (struct weighted){.number = decimal_of(get_signed(reader))};
    struct reader copy = *reader;
    struct weighted value = get_weighted(&copy);
    *reader = copy;
    return value;
}

/* Each field type has an expression that reads and checks it, so it is safe to fold and print. */
#define DECODE_flag (get_bounded(&reader, 1) != 0)
#define DECODE_u32 ((uint32_t)get_bounded(&reader, UINT32_MAX))
#define DECODE_u64 get_varint(&reader)
#define DECODE_i32 ((int32_t)get_between(&reader, INT32_MIN, INT32_MAX))
#define DECODE_i64 get_signed(&reader)
#define DECODE_ticks get_between(&reader, 0, PLAYLOG_TICKS_MAX)
#define DECODE_decimal decode_decimal(&reader)
#define DECODE_weighted decode_weighted(&reader)
#define DECODE_result ((playlog_result)get_bounded(&reader, RESULT_MAX))
#define DECODE_gamer DECODE_u32
#define DECODE_text get_checked(&reader, span_is_utf8)
#define DECODE_bytes get_span(&reader)
#define DECODE_key decode_key(decoder, &reader)
#define DECODE_columns get_checked(&reader, columns_are_valid)
#define DECODE_parts get_span(&reader)
#define DECODE_WORD(name) ((uint32_t)get_bounded(&reader, name##_words.count - 1))
#define DECODE_direction DECODE_WORD(direction)
#define DECODE_keep DECODE_WORD(keep)
#define DECODE_season DECODE_WORD(season)
#define DECODE_format DECODE_WORD(format)
#define DECODE_stat_kind DECODE_WORD(stat_kind)
#define DECODE_service_call DECODE_WORD(service_call)
#define DECODE_setting DECODE_WORD(setting)
#define DECODE_page DECODE_WORD(page)
#define DECODE_action DECODE_WORD(action)
#define DECODE_verdict DECODE_WORD(verdict)
#define DECODE_match_step DECODE_WORD(match_step)
#define DECODE_sign_out_reason DECODE_WORD(sign_out_reason)
#define DECODE_report_state DECODE_WORD(report_state)
#define DECODE_upload_kind DECODE_WORD(upload_kind)
#define DECODE_wire_code DECODE_WORD(wire_code)

__attribute__((noinline)) static bool decode_described(struct decoder *decoder, struct event *event)
{
#define DECODE_CASE(name, type)                                     \
    case FIELD_##name:                                              \
        *(field_##name *)event_field(event, field) = DECODE_##name; \
        break;

    if (!event_tag_is_known(event->type)) {
        reader_fail(&decoder->reader);
        return false;
    }
    struct reader reader = decoder->reader;
    for (const struct field_info *field = event_infos[event->type].fields(); field->name; field++) {
        switch (field->type) {
            FIELD_TYPES(DECODE_CASE, DECODE_CASE)
        }
    }
    decoder->reader = reader;
    return !reader.failed;
}

__attribute__((flatten)) bool decoder_next(struct decoder *decoder, struct event *event)
{
    /* A local copy can stay in registers, which matters to a rebuild. */
    struct reader reader = decoder->reader;
    if (reader.left == 0) return false;
    unsigned first_byte = *reader.at++;
    reader.left--;

    uint64_t tag = first_byte & SHORT_TAG_MAX;
    if (tag == TAG_FOLLOWS) {
        tag = get_bounded(&reader, EVENT_TAG_MAX);
        if (tag <= SHORT_TAG_MAX) reader_fail(&reader); /* An event has only one encoding. */
    }
    event->type = (enum event_type)tag;
    event->refusal = first_byte & TAG_REFUSED ? DECODE_result : PLAYLOG_OK;
    decoder->time += get_between(&reader, -decoder->time, PLAYLOG_TICKS_MAX - decoder->time);
    decoder->update += get_varint(&reader);
    event->time = decoder->time;
    event->update = decoder->update;

#define DECODE_FIELD(type, name) body->name = DECODE_##type;
#define DECODE_BODY(tag, name, family, origin, scope, fields) \
    case EVENT_##name: {                                      \
        struct name##_event *body = &event->name;             \
        if (!IS_INLINED(family)) break;                       \
        fields decoder->reader = reader;                      \
        return !reader.failed;                                \
    }
    switch (event->type) {
        EVENTS(DECODE_BODY, DECODE_FIELD)
    }
    decoder->reader = reader;
    return decode_described(decoder, event);
}
