#include "replay/inspect/event_fields.h"

#include "engine/text/text.h"
#include "events/codec.h"
#include "events/columns.h"
#include "io/json/event_json.h"
#include "io/json/number.h"

static uint64_t count_parts(struct span parts)
{
    uint64_t count = 0;
    struct decoder decoder = decoder_of(parts);
    for (struct event part; decoder_next(&decoder, &part);)
        count += part.type != EVENT_achievement_translation && part.type != EVENT_former_key;
    return count;
}

static void put_columns(struct buffer *out, struct span encoded)
{
    struct reader reader = reader_of(encoded);
    put_byte(out, '(');
    for (playlog_column column; columns_next(&reader, &column);) {
        put_column(out, &column);
        if (reader.left > 0) put_byte(out, ' ');
    }
    put_byte(out, ')');
}

static void put_with_weight(struct buffer *out, struct weighted value)
{
    put_text(out, decimal_text(value.number).text);
    if (decimal_is_zero(value.weight)) return;
    put_text(out, " weight=");
    put_text(out, decimal_text(value.weight).text);
}

static void put_word(struct buffer *out, const struct vocabulary *words, uint32_t value)
{
    if (value < words->count)
        put_text(out, words->words[value]);
    else
        put_uint_token(out, value);
}

static void put_value(struct buffer *out, enum field_type type, const void *value)
{
    struct json_writer json = json_writer_of(out, JSON_COMPACT);
    switch (type) {
    case FIELD_flag:
        json_put_bool(&json, *(const field_flag *)value);
        break;
    case FIELD_u32:
    case FIELD_gamer:
        put_uint_token(out, *(const field_u32 *)value);
        break;
    case FIELD_u64:
        put_uint_token(out, *(const field_u64 *)value);
        break;
    case FIELD_i32:
        put_int_token(out, *(const field_i32 *)value);
        break;
    case FIELD_i64:
        put_int_token(out, *(const field_i64 *)value);
        break;
    case FIELD_ticks:
        /* It is shown with no zone, as it may be an imported local time. */
        json_put_text(&json, clock_text(*(const field_ticks *)value).text);
        break;
    case FIELD_decimal:
        json_put_decimal(&json, *(const field_decimal *)value);
        break;
    case FIELD_weighted:
        put_with_weight(out, *(const field_weighted *)value);
        break;
    case FIELD_result:
        put_text(out, playlog_result_name(*(const field_result *)value));
        break;
    case FIELD_text:
    case FIELD_key:
        json_put_string(&json, *(const field_text *)value);
        break;
    case FIELD_bytes:
        json_put_hex(&json, *(const field_bytes *)value);
        break;
    case FIELD_columns:
        put_columns(out, *(const field_columns *)value);
        break;
    case FIELD_parts:
        put_uint_token(out, count_parts(*(const field_parts *)value));
        break;
    default:
        put_word(out, field_words(type), *(const uint32_t *)value);
    }
}

/* The gamer is shown by name, so the id and the seat are left out. So are empty texts. */
static bool is_worth_showing(const struct field_info *field, const void *value)
{
    if (field->type == FIELD_gamer || strcmp(field->name, "seat") == 0) return false;
    return !field_is_span(field->type) || ((const struct span *)value)->size > 0;
}

void put_event_fields(struct buffer *out, const struct event *event)
{
    for (const struct field_info *field = event_infos[event->type].fields(); field->name; field++) {
        const void *value = event_field_const(event, field);
        if (!is_worth_showing(field, value)) continue;
        if (out->size > 0) put_byte(out, ' ');
        put_text(out, camel_case(field->name).text);
        put_byte(out, '=');
        put_value(out, field->type, value);
    }
}
