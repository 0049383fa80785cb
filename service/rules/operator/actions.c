/* Keeps the operators' log: who gave each command that changed something, and why. */
#include "io/json/number.h"
#include "service/rules/operator/moderation.h"

enum {
    DETAIL_SIZE_MAX = 64 /* A longer text, such as a description, is left to the request's event. */
};

uint64_t keep_reason(struct request_context *context)
{
    return NUMBER_OF(context, reason) ? keep_note(context, ARG_reason, 0) : 0;
}

static void put_two_digits(struct buffer *out, char separator, int64_t number)
{
    put_byte(out, (uint8_t)separator);
    put_byte(out, (uint8_t)('0' + number / 10));
    put_byte(out, (uint8_t)('0' + number % 10));
}

static void put_minute(struct buffer *out, int64_t unix_time)
{
    struct date date =
        date_of_day(day_of(PLAYLOG_TICKS_UNIX_EPOCH) + (uint32_t)(unix_time / A_DAY));
    put_uint_token(out, (uint64_t)date.year);
    put_two_digits(out, '-', date.month);
    put_two_digits(out, '-', date.day);
    put_two_digits(out, 'T', unix_time % A_DAY / AN_HOUR);
    put_two_digits(out, ':', unix_time % AN_HOUR / 60);
    put_byte(out, 'Z');
}

static void begin_detail(struct buffer *out, const char *name)
{
    if (out->size > 0) put_byte(out, ' ');
    put_text(out, name);
    put_byte(out, '=');
}

static void put_text_detail(struct buffer *out, const char *name, struct span text)
{
    if (text.size == 0 || text.size > DETAIL_SIZE_MAX) return;
    begin_detail(out, name);
    put_bytes(out, text.data, text.size);
}

static void put_number_detail(struct buffer *out, const char *name, int64_t number)
{
    if (number == INT64_MIN || number == INT64_MAX) return; /* These stand for no bound. */
    begin_detail(out, name);
    if (number < 0) put_byte(out, '-');
    put_uint_token(out, (uint64_t)(number < 0 ? -number : number));
}

/* Describes an argument that is a revocation or a row, and returns whose that is. */
static gamer_id put_part_details(struct buffer *out, const struct event *part)
{
    bool undoes = false;
    if (part->type == EVENT_award_revocation) {
        put_text_detail(out, "key", part->award_revocation.key);
        undoes = part->award_revocation.undoes;
    } else if (part->type == EVENT_rating_revocation) {
        put_text_detail(out, "board", part->rating_revocation.board);
        undoes = part->rating_revocation.undoes;
    } else if (part->type == EVENT_entry && part->entry.gamer != 0) {
        put_text_detail(out, "board", part->entry.board);
        put_number_detail(out, "rating", part->entry.rating);
    }
    if (undoes) put_text_detail(out, "undo", span_of("true"));
    return event_gamer(part);
}

static void put_details(struct request_context *context, const struct operation_parameter *it,
                        struct buffer *out)
{
    const struct argument_event *argument = arguments_find(&context->arguments, it->name);
    const char *name = argument_words.words[it->name];
    if (!argument) return;
    switch (it->kind) {
    case KIND_BOOL:
        if (argument->number) put_text_detail(out, name, span_of("true"));
        break;
    case KIND_INT:
        if (it->name != ARG_until) {
            put_number_detail(out, name, argument->number);
            break;
        }
        begin_detail(out, name);
        put_minute(out, argument->number);
        break;
    case KIND_WORD:
        put_text_detail(out, name, span_of(it->words->words[argument->number]));
        break;
    case KIND_IDENTIFIER:
    case KIND_TEXT:
    case KIND_VERSION:
        put_text_detail(out, name, argument->text);
        break;
    case KIND_GAMERTAG:
    case KIND_USERNAME:
        if (argument->number > 0 && !it->is_new_name) context->subject = (gamer_id)argument->number;
        break;
    case KIND_PARTS:
    case KIND_SEED:
        if (argument->number == 1)
            context->subject = put_part_details(
                out, &context->arguments.parts.items[context->arguments.places[it->name]]);
        break;
    default:
        break;
    }
}

enum wire_code record_action(struct request_context *context)
{
    struct buffer details = {0};
    for (const struct operation_parameter *it = context->operation->parameters;
         it->kind != KIND_NONE; it++)
        put_details(context, it, &details);
    uint64_t reason = keep_reason(context);
    PUT(context, operator_action, .number = next_position(context),
        .operator_name = TEXT_OF(context, operatorName),
        .operation = span_of(context->operation->name), .title = context->title,
        .gamer = context->subject, .details = buffer_span(&details), .reason_note = reason,
        .created = context->now);
    bool had_memory = !details.failed;
    buffer_free(&details);
    return had_memory ? CODE_OK : CODE_INTERNAL_ERROR;
}

void forget_reasons(struct request_context *context, gamer_id gamer)
{
    const struct operator_action_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, operator_action, of_gamer, .gamer = gamer))
        drop_note(context, it->reason_note);
}
