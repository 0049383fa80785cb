#include "io/json/event_json.h"

#include "events/codec.h"

struct camel_name camel_case(const char *name)
{
    struct camel_name camel = {0};
    size_t size = 0;
    for (const char *at = name; *at && size + 1 < sizeof camel.text; at++) {
        if (*at == '_') continue;
        bool capital = at > name && at[-1] == '_' && *at >= 'a' && *at <= 'z';
        camel.text[size++] = (char)(capital ? *at - 'a' + 'A' : *at);
    }
    return camel;
}

static void put_type(struct json_writer *json, const struct event *event)
{
    struct camel_name name = camel_case(event_infos[event->type].name);
    if (event->refusal == PLAYLOG_OK) {
        json_put_text(json_key(json, "type"), name.text);
        return;
    }
    json_put_text(json_key(json, "type"), "refused");
    json_put_text(json_key(json, "call"), name.text);
    json_put_text(json_key(json, "error"), playlog_result_name(event->refusal));
}

static void put_gamer(struct json_writer *json, gamer_id gamer, struct gamertag_lookup gamertags)
{
    json_put_uint(json, gamer);
    struct span gamertag = gamer ? gamertags.find(gamertags.context, gamer) : (struct span){0};
    json_key(json, "gamertag");
    if (gamertag.size > 0) {
        json_put_string(json, gamertag);
    } else {
        json_put_null(json);
    }
}

static void put_with_weight(struct json_writer *json, struct weighted value)
{
    json_put_decimal(json, value.number);
    if (!decimal_is_zero(value.weight)) json_put_decimal(json_key(json, "weight"), value.weight);
}

static void put_word(struct json_writer *json, const struct vocabulary *words, uint32_t value)
{
    if (value < words->count) {
        json_put_text(json, words->words[value]);
    } else {
        json_put_uint(json, value);
    }
}

static void put_fields(struct json_writer *json, const struct event *event,
                       struct gamertag_lookup gamertags, bool is_part);

static void put_parts(struct json_writer *json, struct span parts, struct gamertag_lookup gamertags)
{
    json_begin_array(json);
    struct decoder decoder = decoder_of(parts);
    for (struct event part; decoder_next(&decoder, &part);) {
        json_begin_object(json);
        put_type(json, &part);
        put_fields(json, &part, gamertags, true);
        json_end_object(json);
    }
    json_end_array(json);
}

static void put_field(struct json_writer *json, enum field_type type, const void *field,
                      struct gamertag_lookup gamertags)
{
    switch (type) {
    case FIELD_flag:
        json_put_bool(json, *(const field_flag *)field);
        break;
    case FIELD_u32:
        json_put_uint(json, *(const field_u32 *)field);
        break;
    case FIELD_u64:
        json_put_uint(json, *(const field_u64 *)field);
        break;
    case FIELD_i32:
        json_put_int(json, *(const field_i32 *)field);
        break;
    case FIELD_i64:
    case FIELD_ticks:
        json_put_int(json, *(const field_i64 *)field);
        break;
    case FIELD_decimal:
        json_put_decimal(json, *(const field_decimal *)field);
        break;
    case FIELD_weighted:
        put_with_weight(json, *(const field_weighted *)field);
        break;
    case FIELD_result:
        json_put_text(json, playlog_result_name(*(const field_result *)field));
        break;
    case FIELD_gamer:
        put_gamer(json, *(const field_gamer *)field, gamertags);
        break;
    case FIELD_text:
    case FIELD_key:
        json_put_string(json, *(const field_text *)field);
        break;
    case FIELD_bytes:
        json_put_hex(json, *(const field_bytes *)field);
        break;
    case FIELD_columns:
        json_put_columns(json, *(const field_columns *)field);
        break;
    case FIELD_parts:
        put_parts(json, *(const field_parts *)field, gamertags);
        break;
    default:
        put_word(json, field_words(type), *(const uint32_t *)field);
    }
}

/* A line of the log has a `session` and a `sequence` of its own, and a refusal has a `call`. */
static struct camel_name member_name(const struct event *event, const struct field_info *field,
                                     bool is_part)
{
    if (event->refusal != PLAYLOG_OK && strcmp(field->name, "call") == 0)
        return camel_case("call_sequence");
    if (!is_part && strcmp(field->name, "session") == 0) return camel_case("fact_session");
    if (!is_part && strcmp(field->name, "sequence") == 0) return camel_case("fact_sequence");
    return camel_case(field->name);
}

static void put_fields(struct json_writer *json, const struct event *event,
                       struct gamertag_lookup gamertags, bool is_part)
{
    const struct field_info *field = event_infos[event->type].fields();
    for (; field->name; field++) {
        /* Only a damaged log has parts within parts, and it could nest them without end. */
        if (is_part && field->type == FIELD_parts) continue;
        json_key(json, member_name(event, field, is_part).text);
        put_field(json, field->type, event_field_const(event, field), gamertags);
    }
}

void json_put_event_members(struct json_writer *json, const struct event *event,
                            struct gamertag_lookup gamertags)
{
    put_type(json, event);
    json_put_int(json_key(json, "ticks"), event->time);
    json_put_uint(json_key(json, "update"), event->update);
    put_fields(json, event, gamertags, false);
}
