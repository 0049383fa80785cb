#include "tests/support/random_event.h"

#include "tests/support/sandbox.h"

/* Of every length, with the limits among them. */
static uint64_t random_bits(uint64_t *seed)
{
    static const uint64_t edges[] = {0, UINT64_MAX, INT64_MAX, (uint64_t)INT64_MIN, INT32_MAX};
    if (random_below(seed, 4) == 0) return edges[random_below(seed, COUNT_OF(edges))];
    uint64_t bits = next_random(seed);
    return bits >> random_below(seed, 64);
}

/* More different ones than the codec remembers. */
static struct span random_text(uint64_t *seed)
{
    static const char source[] = "lap-record.BestScoreLifeTime";
    if (random_below(seed, 8) == 0) return span_of("Caf\xc3\xa9 \xf0\x9f\x8f\x81");
    return (struct span){source, random_below(seed, sizeof source)};
}

static struct decimal random_decimal(uint64_t *seed, uint64_t whole)
{
    bool is_whole = random_below(seed, 2) == 0;
    return (struct decimal){(int64_t)whole, is_whole ? 0 : (int64_t)(random_bits(seed) % BILLION)};
}

static struct weighted random_weighted(uint64_t *seed, uint64_t whole)
{
    struct weighted value = {.number = random_decimal(seed, whole)};
    if (random_below(seed, 2) == 0) value.weight = random_decimal(seed, random_bits(seed) >> 1);
    return value;
}

static void fill_field(uint64_t *seed, enum field_type type, void *field)
{
    static const char one_column[] = {1, 'n', 0, PLAYLOG_COLUMN_INT32, 14};
    uint64_t bits = random_bits(seed);
    const struct vocabulary *words = field_words(type);
    if (type == FIELD_flag)
        *(bool *)field = bits & 1;
    else if (type == FIELD_u64 || type == FIELD_i64)
        *(uint64_t *)field = bits;
    else if (type == FIELD_decimal)
        *(struct decimal *)field = random_decimal(seed, bits);
    else if (type == FIELD_weighted)
        *(struct weighted *)field = random_weighted(seed, bits);
    else if (type == FIELD_ticks)
        *(playlog_ticks *)field = (playlog_ticks)(bits % PLAYLOG_TICKS_MAX);
    else if (type == FIELD_result)
        *(playlog_result *)field = (playlog_result)(bits % PLAYLOG_NO_MEMORY);
    else if (type == FIELD_columns)
        *(struct span *)field = (struct span){one_column, bits & 1 ? sizeof one_column : 0};
    else if (field_is_span(type))
        *(struct span *)field = random_text(seed);
    else
        *(uint32_t *)field = (uint32_t)(words ? bits % words->count : bits);
}

struct event random_event(uint64_t *seed, enum event_type type)
{
    struct event event = {.type = type};
    event.refusal = random_below(seed, 4) == 0 ? PLAYLOG_SIGNED_OUT : PLAYLOG_OK;
    fill_field(seed, FIELD_ticks, &event.time);
    fill_field(seed, FIELD_u64, &event.update);
    for (const struct field_info *field = event_infos[type].fields(); field->name; field++)
        fill_field(seed, field->type, event_field(&event, field));
    return event;
}

enum event_type random_event_type(uint64_t *seed)
{
    uint32_t tag = 0;
    while (!event_infos[tag].name)
        tag = random_below(seed, EVENT_TAG_LIMIT);
    return (enum event_type)tag;
}
