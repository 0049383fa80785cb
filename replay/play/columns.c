#include "replay/play/columns.h"

#include "engine/text/text.h"

static playlog_result add_column(const struct json *member, struct column_list *list,
                                 playlog_error *error)
{
    const char *fault = column_from_json(json_name(member), member, &list->items[list->count],
                                         &list->streams[list->count]);
    if (!fault && json_count(member) > 2) fault = "has a member besides \"type\" and \"value\"";
    if (fault)
        return fail_usage(error, "the column %s %s", json_quote(json_name(member)).text, fault);
    list->count++;
    return PLAYLOG_OK;
}

playlog_result columns_from_json(const struct json *object, struct column_list *list,
                                 playlog_error *error)
{
    list->count = 0;
    if (!json_is(object, JSON_OBJECT))
        return fail_usage(error, "\"columns\" must be an object, such as "
                                 "{\"laps\":{\"type\":\"int32\",\"value\":3}}");
    if (json_count(object) > PLAYLOG_COLUMNS_MAX)
        return fail(error, PLAYLOG_LIMIT_EXCEEDED, "a row holds at most %d columns",
                    PLAYLOG_COLUMNS_MAX);
    for (const struct json *member = json_first(object); member; member = json_next(member))
        TRY(add_column(member, list, error));
    return PLAYLOG_OK;
}

static playlog_result put_member(struct json_writer *json, const char *text, playlog_error *error)
{
    const char *equals = strchr(text, '=');
    if (!equals || !span_is_utf8(span_of(text)))
        return fail_usage(error, "--column must be NAME=TEXT or NAME:TYPE=VALUE in UTF-8, not %s",
                          json_quote(span_of(text)).text);
    struct span name = {text, strcspn(text, ":=")};
    struct span type = span_of(column_type_words.words[PLAYLOG_COLUMN_STRING]);
    const char *colon = text + name.size;
    if (colon < equals) type = (struct span){colon + 1, (size_t)(equals - colon - 1)};

    json_begin_object(json_key_span(json, name));
    json_put_string(json_key(json, "type"), type);
    int type_number = vocabulary_find(&column_type_words, type);
    bool is_text = type_number == PLAYLOG_COLUMN_STRING || type_number == PLAYLOG_COLUMN_STREAM;
    json_key(json, "value");
    /* A number that does not parse is written as a string, which column_from_json then refuses. */
    if (is_text || !put_parsed(json, span_of(equals + 1))) json_put_text(json, equals + 1);
    json_end_object(json);
    return PLAYLOG_OK;
}

static playlog_result parse_texts(const struct repeated_text *texts, struct buffer *source,
                                  struct json_document *document, playlog_error *error)
{
    struct json_writer json = json_writer_of(source, JSON_COMPACT);
    json_begin_object(&json);
    for (uint32_t i = 0; i < texts->count; i++)
        TRY(put_member(&json, texts->items[i], error));
    json_end_object(&json);
    if (source->failed) return fail_no_memory(error);

    playlog_result result =
        json_parse(buffer_span(source), "--column", (struct json_options){0}, document, error);
    /* The writer makes valid JSON, so a repeated name is the only possible fault. */
    if (result == PLAYLOG_MALFORMED_MESSAGE) return fail_usage(error, "two columns have one name");
    return result;
}

playlog_result columns_from_texts(const struct repeated_text *texts, struct json_document *document,
                                  struct column_list *list, playlog_error *error)
{
    *document = (struct json_document){0};
    struct buffer source = {0};
    playlog_result result = parse_texts(texts, &source, document, error);
    buffer_free(&source);
    TRY(result);
    return columns_from_json(document->root, list, error);
}
