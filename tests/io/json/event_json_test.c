#include "events/codec.h"
#include "io/json/event_json.h"
#include "tests/io/json/support.h"

#include <stdio.h>

static struct span find_gamertag(const void *context, gamer_id gamer)
{
    return span_of(gamer == 1 ? context : NULL);
}

static struct buffer rendered(const struct event *event)
{
    struct buffer out = {0};
    struct json_writer json = json_writer_of(&out, JSON_COMPACT);
    json_begin_object(&json);
    json_put_event_members(&json, event, (struct gamertag_lookup){find_gamertag, "Wren"});
    json_end_object(&json);
    return out;
}

static void expect_rendered(const struct event *event, const char *expected)
{
    struct buffer out = rendered(event);
    expect_written(&out, expected);
}

Test(event_json, names_are_camel_case_and_values_are_words)
{
    struct event event = {
        .type = EVENT_stat_report,
        .time = PLAYLOG_TICKS_MAX,
        .update = 9,
        .stat_report = {.seat = 2,
                        .gamer = 1,
                        .name = span_of("laps"),
                        .kind = PLAYLOG_STAT_MAX,
                        .value.number.whole = INT64_MIN},
    };
    expect_rendered(&event, "{\"type\":\"statReport\",\"ticks\":3155378975999999999,\"update\":9,"
                            "\"seat\":2,\"gamer\":1,\"gamertag\":\"Wren\",\"name\":\"laps\","
                            "\"kind\":\"max\",\"value\":-9223372036854775808}");
}

Test(event_json, a_refused_call_does_not_pass_for_a_fact)
{
    struct event event = {
        .type = EVENT_award,
        .refusal = PLAYLOG_SIGNED_OUT,
        .award = {.gamer = 7, .key = span_of("dawn")},
    };
    expect_rendered(&event, "{\"type\":\"refused\",\"call\":\"award\",\"error\":\"SIGNED_OUT\","
                            "\"ticks\":0,\"update\":0,\"seat\":0,\"gamer\":7,\"gamertag\":null,"
                            "\"key\":\"dawn\"}");
}

Test(event_json, parts_nest_one_level_deep)
{
    struct event text = {
        .type = EVENT_achievement_translation,
        .achievement_translation = {.language = span_of("cs"), .how_to_earn = span_of("Jeď")},
    };
    struct encoder inner = {0};
    cr_assert(encoder_put(&inner, &text));
    struct event nested = {.type = EVENT_board_rules, .board_rules = {buffer_span(&inner.bytes)}};
    struct encoder parts = {0};
    cr_assert(encoder_put(&parts, &text) && encoder_put(&parts, &nested));

    struct event event = {.type = EVENT_catalog, .catalog = {true, buffer_span(&parts.bytes)}};
    expect_rendered(&event, "{\"type\":\"catalog\",\"ticks\":0,\"update\":0,\"present\":true,"
                            "\"definitions\":[{\"type\":\"achievementTranslation\","
                            "\"language\":\"cs\",\"name\":\"\",\"description\":\"\","
                            "\"howToEarn\":\"Jeď\"},{\"type\":\"boardRules\"}]}");
    buffer_free(&inner.bytes);
    buffer_free(&parts.bytes);
}

/* The reader refuses a repeated key, so this catches a field that is named like a fixed member. */
Test(event_json, every_event_renders_every_field_under_a_name_of_its_own)
{
    for (unsigned tag = 0; tag < EVENT_TAG_LIMIT; tag++) {
        const struct event_info *info = &event_infos[tag];
        if (!info->name) continue;
        struct event event;
        memset(&event, 0, sizeof event);
        event.type = (enum event_type)tag;
        event.refusal = info->origin == ORIGIN_CALL ? PLAYLOG_SIGNED_OUT : PLAYLOG_OK;

        struct buffer out = rendered(&event);
        struct json_document document = parsed_with(buffer_span(&out), (struct json_options){0});
        for (const struct field_info *field = info->fields(); field->name; field++) {
            cr_expect_lt(strlen(field->name), sizeof(struct camel_name));
            const char *name = field->name;
            if (strcmp(name, "session") == 0) name = "fact_session";
            if (strcmp(name, "sequence") == 0) name = "fact_sequence";
            cr_expect_not_null(json_member(document.root, camel_case(name).text));
        }
        json_document_free(&document);
        buffer_free(&out);
    }
}

Test(column_json, every_type_survives_a_round_trip)
{
    const char *text = "{\"a\":{\"type\":\"int32\",\"value\":-2147483648},"
                       "\"b\":{\"type\":\"int64\",\"value\":9007199254740993},"
                       "\"c\":{\"type\":\"single\",\"value\":0.10000000149011612},"
                       "\"d\":{\"type\":\"double\",\"value\":2.0},"
                       "\"e\":{\"type\":\"string\",\"value\":\"\\u0000ž\"},"
                       "\"f\":{\"type\":\"dateTime\",\"value\":3155378975999999999},"
                       "\"g\":{\"type\":\"timeSpan\",\"value\":-5},"
                       "\"h\":{\"type\":\"outcome\",\"value\":3},"
                       "\"i\":{\"type\":\"stream\",\"value\":\"00c0ff\"},"
                       "\"j\":{\"type\":\"stream\",\"value\":\"\"},"
                       "\"k\":{\"type\":\"string\",\"value\":\"\"}}";
    struct json_document document = parsed(text);
    playlog_column columns[11];
    struct stream_bytes streams[COUNT_OF(columns)];
    size_t count = 0;
    for (const struct json *member = json_first(document.root); member;
         member = json_next(member), count++)
        cr_assert_null(
            column_from_json(json_name(member), member, &columns[count], &streams[count]));

    struct buffer encoded = {0};
    assert_ok(columns_encode(columns, count, &encoded));
    struct buffer out = {0};
    struct json_writer json = json_writer_of(&out, JSON_COMPACT);
    json_put_columns(&json, buffer_span(&encoded));
    expect_written(&out, text);
    buffer_free(&encoded);
    json_document_free(&document);
}

static const char *fault_of(struct span name, const char *type, const char *value)
{
    char text[1024];
    (void)snprintf(text, sizeof text, "{\"type\": \"%s\", \"value\": %s}", type, value);
    struct json_document document = parsed(text);
    playlog_column column;
    struct stream_bytes stream;
    const char *fault = column_from_json(name, document.root, &column, &stream);
    json_document_free(&document);
    return fault ? fault : "none";
}

Test(column_json, a_value_that_does_not_suit_its_type_is_explained)
{
    static const char *const cases[][3] = {
        {"int32", "2147483648", "32 bits"}, {"int64", "\"5\"", "integer"},
        {"int64", "0.5", "integer"},        {"single", "1e39", "32-bit"},
        {"double", "null", "number"},       {"string", "5", "string"},
        {"dateTime", "-1", "years"},        {"datetime", "0", "unknown type"},
        {"outcome", "4", "outcome"},        {"stream", "\"abc\"", "hex"},
        {"stream", "\"zz\"", "hex"},        {"stream", "\"ab\\u0000\"", "hex"},
        {"stream", "\"C0fF\"", "none"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(fault_of(BYTES("car"), cases[i][0], cases[i][1]), cases[i][2]);
    assert_contains(fault_of(BYTES("car\0t"), "int32", "1"), "name");
}

Test(column_json, a_stream_holds_up_to_256_bytes)
{
    char hex[600];
    (void)snprintf(hex, sizeof hex, "\"%0512d\"", 0);
    assert_contains(fault_of(BYTES("ghost"), "stream", hex), "none");
    (void)snprintf(hex, sizeof hex, "\"%0514d\"", 0);
    assert_contains(fault_of(BYTES("ghost"), "stream", hex), "256");
}
