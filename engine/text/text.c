#include "engine/text/text.h"

#include "events/util/calendar.h"
#include "io/json/number.h"
#include "io/json/utf8.h"
#include "io/system/program/terminal.h"
#include "projections/boards/rules.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SHORT_ID_DIGITS = 8,
    SHORT_TEXT_SIZE = 256
};

bool changes_direction(uint32_t point)
{
    return (point >= 0x202a && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);
}

/* Returns the columns that a character takes, or a negative number if it must be escaped. */
static int width_of(struct span character)
{
    if (character.size == 0) return -1;
    size_t at = 0;
    uint32_t point = code_point_next(character, &at);
    return changes_direction(point) ? -1 : terminal_columns(point);
}

size_t put_escape(struct buffer *out, char byte)
{
    char escape[sizeof "\\xff"];
    (void)snprintf(escape, sizeof escape, "\\x%02x", (unsigned)(uint8_t)byte);
    put_text(out, escape);
    return strlen(escape);
}

size_t put_escaped(struct buffer *out, struct span text)
{
    size_t width = 0;
    for (size_t at = 0; at < text.size;) {
        size_t start = at;
        while (at < text.size && text.data[at] >= ' ' && text.data[at] <= '~')
            at++;
        put_bytes(out, text.data + start, at - start);
        width += at - start;
        if (at == text.size) break;

        struct span character = utf8_character_at(text, at);
        int columns = width_of(character);
        if (columns < 0) {
            width += put_escape(out, text.data[at++]);
            continue;
        }
        put_bytes(out, character.data, character.size);
        width += (size_t)columns;
        at += character.size;
    }
    return width;
}

size_t put_escaped_format(struct buffer *out, const char *format, va_list arguments)
{
    char short_text[SHORT_TEXT_SIZE];
    va_list again;
    va_copy(again, arguments);
    int size = vsnprintf(short_text, sizeof short_text, format, arguments);
    char *long_text = size >= SHORT_TEXT_SIZE ? malloc((size_t)size + 1) : NULL;
    if (long_text) (void)vsnprintf(long_text, (size_t)size + 1, format, again);
    va_end(again);
    if (size < 0 || (size >= SHORT_TEXT_SIZE && !long_text)) {
        out->failed = true;
        return 0;
    }
    size_t width =
        put_escaped(out, (struct span){long_text ? long_text : short_text, (size_t)size});
    free(long_text);
    return width;
}

static void put_time_span(struct buffer *out, playlog_ticks ticks)
{
    static const struct board_definition_event in_ticks = {.format = FORMAT_TIME, .decimals = 7};
    char text[RATING_TEXT_SIZE];
    rating_format(&in_ticks, ticks, text);
    put_text(out, text);
}

void put_column(struct buffer *out, const playlog_column *column)
{
    static const char *const outcomes[] = {"none", "win", "loss", "tie"};
    struct json_writer json = json_writer_of(out, JSON_COMPACT);
    struct span data = {column->data, column->size};
    put_text(out, column->name);
    put_byte(out, '=');
    switch (column->type) {
    case PLAYLOG_COLUMN_INT32:
    case PLAYLOG_COLUMN_INT64:
        put_int_token(out, column->integer);
        break;
    case PLAYLOG_COLUMN_SINGLE:
    case PLAYLOG_COLUMN_DOUBLE:
        put_double_token(out, column->real);
        break;
    case PLAYLOG_COLUMN_STRING:
        json_put_string(&json, data);
        break;
    case PLAYLOG_COLUMN_DATE_TIME:
        json_put_text(&json, clock_text(column->integer).text);
        break;
    case PLAYLOG_COLUMN_TIME_SPAN:
        put_time_span(out, column->integer);
        break;
    case PLAYLOG_COLUMN_OUTCOME:
        put_text(out, outcomes[column->integer]);
        break;
    case PLAYLOG_COLUMN_STREAM:
        json_put_hex(&json, data);
        break;
    }
}

bool put_parsed(struct json_writer *json, struct span text)
{
    struct json_document document;
    playlog_error ignored;
    bool is_json =
        json_parse(text, "", (struct json_options){0}, &document, &ignored) == PLAYLOG_OK;
    if (is_json) json_put_value(json, document.root);
    json_document_free(&document);
    return is_json;
}

static struct time_text zoned_text(playlog_ticks time, const char *zone)
{
    struct date date = date_of_day(day_of(time));
    int32_t second = (int32_t)(time % TICKS_PER_DAY / PLAYLOG_TICKS_PER_SECOND);
    struct time_text written;
    (void)snprintf(
        written.text, sizeof written.text,
        "%04" PRId32 "-%02" PRId32 "-%02" PRId32 " %02" PRId32 ":%02" PRId32 ":%02" PRId32 "%s",
        date.year, date.month, date.day, second / 3600, second / 60 % 60, second % 60, zone);
    return written;
}

struct time_text date_text(playlog_ticks time)
{
    struct time_text written = time_text(time);
    written.text[strcspn(written.text, " ")] = '\0';
    return written;
}

struct time_text time_text(playlog_ticks time)
{
    return zoned_text(time, "Z");
}

struct time_text clock_text(playlog_ticks time)
{
    return zoned_text(time, "");
}

struct time_text earned_text(playlog_ticks time, bool is_local)
{
    return is_local ? zoned_text(time, " local") : time_text(time);
}

struct hex short_session_id(const struct session_id *id)
{
    struct hex hex = session_id_hex(id);
    hex.text[SHORT_ID_DIGITS] = '\0';
    return hex;
}

struct counted_text counted(uint64_t count, const char *noun)
{
    struct counted_text written;
    (void)snprintf(written.text, sizeof written.text, "%" PRIu64 " %s%s", count, noun,
                   count == 1 ? "" : "s");
    return written;
}
