/* Reads a leaderboard's rows and columns as they come over the wire. */
#include "service/wire/argument_reader.h"

#include "io/json/column_json.h"
#include "service/rules/progress/progress.h"

#include <float.h>

/* CNA's operations take less than a game's own store does. */
enum strictness {
    AS_CNA,
    AS_STORE,
};

enum {
    STRING_SIZE_MAX = 256,
    USER_ID_SIZE_MAX = 64,
};

static bool is_key(struct span text, enum strictness strictness)
{
    return strictness == AS_CNA ? is_identifier(text) : is_valid_key(text);
}

static int type_named(const struct json *word)
{
    return json_is(word, JSON_STRING) ? vocabulary_find(&wire_column_words, json_text(word)) : -1;
}

/* Makes the checks in which the wire is stricter than a file. */
static bool is_wire_value(const struct json *value, playlog_column_type type)
{
    struct span text;
    int64_t integer = 0;
    double real = 0;
    switch (type) {
    case PLAYLOG_COLUMN_SINGLE:
        return json_get_double(value, &real) && real >= -FLT_MAX && real <= FLT_MAX;
    case PLAYLOG_COLUMN_DOUBLE:
        return true;
    case PLAYLOG_COLUMN_STRING:
        return json_get_text(value, STRING_SIZE_MAX, &text);
    case PLAYLOG_COLUMN_STREAM:
        return is_lower_hex(json_text(value));
    default:
        return json_get_plain_int(value, &integer);
    }
}

static bool read_column(const struct board_event *board, const struct json *member,
                        enum strictness strictness, playlog_column *column,
                        struct stream_bytes *stream)
{
    const struct json *value = json_member(member, "value");
    int type = type_named(json_member(member, "type"));
    if (!value || type < 0 || json_count(member) != 2 || !is_key(json_name(member), strictness))
        return false;
    int declared = declared_type(board, json_name(member));
    if (declared < 0 ? !board->any_columns : declared != type) return false;

    *column = (playlog_column){.name = json_name(member).data, .type = (playlog_column_type)type};
    if (strictness == AS_CNA && !is_wire_value(value, column->type)) return false;
    if (declared == PLAYLOG_COLUMN_SINGLE) column->type = PLAYLOG_COLUMN_DOUBLE;
    return column_value_from_json(value, column, stream) == NULL;
}

static struct span keep_columns(struct argument_reader *reader, const playlog_column *columns,
                                uint32_t count)
{
    buffer_rewind(&reader->scratch, 0);
    reader->kept.failed |= columns_encode(columns, count, &reader->scratch) != PLAYLOG_OK;
    return keep_text(reader, buffer_span(&reader->scratch));
}

static enum wire_code read_columns(struct argument_reader *reader, const struct json *row,
                                   enum strictness strictness, struct entry_event *entry)
{
    static const struct board_event not_provisioned = {.any_columns = true};
    const struct json *object = json_member(row, "columns");
    if (!object && strictness == AS_STORE) return CODE_OK;
    const struct board_event *board = board_or_template(reader->context, entry->board, entry->mode);
    if (!board && strictness == AS_CNA) return CODE_NOT_FOUND;
    if (!board) board = &not_provisioned;
    if (!object) return CODE_INVALID_ARGUMENT;
    if (json_kind(object) != JSON_OBJECT || json_count(object) > PROTOCOL_COLUMNS_MAX ||
        canonical_json(reader, object).size > PROTOCOL_COLUMNS_SIZE_MAX)
        return CODE_LIMIT_EXCEEDED;

    playlog_column columns[PROTOCOL_COLUMNS_MAX];
    struct stream_bytes streams[PROTOCOL_COLUMNS_MAX];
    uint32_t count = 0;
    for (const struct json *member = json_first(object); member;
         member = json_next(member), count++) {
        if (!read_column(board, member, strictness, &columns[count], &streams[count]))
            return CODE_INVALID_ARGUMENT;
    }
    entry->columns = keep_columns(reader, columns, count);
    return CODE_OK;
}

enum wire_code read_synced_columns(struct argument_reader *reader, const struct json *row,
                                   struct entry_event *entry)
{
    return read_columns(reader, row, AS_STORE, entry);
}

/* Reads a row's board, mode and rating. Returns false if it lacks one. */
static bool read_fields(const struct json *row, enum strictness strictness,
                        struct entry_event *entry)
{
    int64_t mode = 0;
    if (!json_get_int_within(json_member(row, "mode"), INT32_MIN, INT32_MAX, &mode)) return false;
    entry->mode = (int32_t)mode;
    return json_get_string(json_member(row, "key"), &entry->board) &&
           is_key(entry->board, strictness) &&
           json_get_plain_int(json_member(row, "rating"), &entry->rating);
}

static bool is_repeat(const struct request_context *context, const struct json *rows,
                      const struct json *row, struct span user, const struct entry_event *entry)
{
    for (const struct json *earlier = json_first(rows); earlier != row;
         earlier = json_next(earlier)) {
        struct span other_user;
        struct entry_event other = {0};
        if (json_get_string(json_member(earlier, "userId"), &other_user) &&
            span_equal(user, other_user) && read_fields(earlier, AS_STORE, &other) &&
            other.mode == entry->mode && is_same_board(context, other.board, entry->board))
            return true;
    }
    return false;
}

static struct event faulty_entry(void)
{
    return (struct event){.type = EVENT_entry, .entry.fault = CODE_INVALID_ARGUMENT};
}

static struct event entry_of_row(struct argument_reader *reader, const struct json *rows,
                                 const struct json *row, enum strictness strictness)
{
    struct event event = {.type = EVENT_entry};
    struct span user;
    if (!json_get_text(json_member(row, "userId"), USER_ID_SIZE_MAX, &user) ||
        !read_fields(row, strictness, &event.entry) ||
        is_repeat(reader->context, rows, row, user, &event.entry))
        return faulty_entry();
    const struct account_event *account =
        first_row(SOME_ROWS(reader->context->tables, account, by_id, .id = user));
    event.entry.gamer = account ? account->gamer : 0;
    event.entry.fault = read_columns(reader, row, strictness, &event.entry);
    return event;
}

struct event entry_of_commit(struct argument_reader *reader, const struct json *rows,
                             const struct json *row)
{
    return entry_of_row(reader, rows, row, AS_CNA);
}

struct event entry_of_report(struct argument_reader *reader, const struct json *rows,
                             const struct json *row)
{
    return entry_of_row(reader, rows, row, AS_STORE);
}

struct event entry_of_seed(struct argument_reader *reader, const struct json *row)
{
    struct event event = {.type = EVENT_entry};
    struct span tag;
    if (!json_get_text(json_member(row, "gamertag"), PROTOCOL_GAMERTAG_SIZE_MAX, &tag) ||
        !read_fields(row, AS_CNA, &event.entry))
        return faulty_entry();
    event.entry.gamer =
        tag.size > 0 ? names_find_any_case(&reader->context->state->gamers, tag) : 0;
    event.entry.fault = read_columns(reader, row, AS_CNA, &event.entry);
    return event;
}

struct event entry_of_column_types(struct argument_reader *reader, const struct json *types)
{
    if (!json_is(types, JSON_OBJECT) || json_count(types) > PROTOCOL_COLUMNS_MAX)
        return faulty_entry();
    playlog_column columns[PROTOCOL_COLUMNS_MAX];
    uint32_t count = 0;
    for (const struct json *member = json_first(types); member; member = json_next(member)) {
        int type = type_named(member);
        if (type < 0 || !is_identifier(json_name(member))) return faulty_entry();
        columns[count++] = (playlog_column){
            .name = json_name(member).data, .type = (playlog_column_type)type, .data = ""};
    }
    return (struct event){.type = EVENT_entry,
                          .entry.columns = keep_columns(reader, columns, count)};
}
