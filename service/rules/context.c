#include "service/rules/context.h"

#include "io/json/number.h"
#include "service/rules/operator/moderation.h"

#include <assert.h>
#include <stdlib.h>

void context_free(struct request_context *context)
{
    arguments_free(&context->arguments);
    buffer_free(&context->encoded_arguments.bytes);
    buffer_free(&context->inputs);
    buffer_free(&context->result);
    buffer_free(&context->sealed_result);
    free(context->hints.items);
}

const struct argument_event *argument_of(const struct request_context *context,
                                         enum argument_name name)
{
    static const struct argument_event absent = {0};
    const struct argument_event *argument = arguments_find(&context->arguments, name);
    return argument ? argument : &absent;
}

static void fold_and_record(struct request_context *context, struct event *event)
{
    /* A new event has no identity yet. It gets one that no revocation can name. */
    static const struct commit unwritten = {0};
    struct origin origin = {context->commit ? context->commit : &unwritten,
                            context->state->position + 1};
    event->time = context->time;
    context->has_failed =
        context->has_failed ||
        state_fold(context->state, event, origin, &context->outcome) != PLAYLOG_OK ||
        !context->environment->record(context->owner, event);
}

static void record_request_once(struct request_context *context)
{
    assert(context->progress != RECORDED_REPLY);
    if (context->progress == RECORDED_REQUEST) return;
    context->progress = RECORDED_REQUEST;
    context->has_failed |= !arguments_encode(&context->arguments, &context->encoded_arguments);
    struct event event = {.type = EVENT_request, .request = context->event};
    event.request.operation = span_of(context->operation->name);
    event.request.arguments = buffer_span(&context->encoded_arguments.bytes);
    fold_and_record(context, &event);
}

void record_fact(struct request_context *context, struct event *event)
{
    assert(operation_may_write(context->operation));
    assert(event->type != EVENT_request && event->type != EVENT_reply);
    if (event->type == EVENT_account) context->subject = event->account.gamer;
    record_request_once(context);
    fold_and_record(context, event);
}

void remove_row(struct request_context *context, enum table_id table, const void *row)
{
    if (!row) return;
    struct event event = row_as_gone(table, row);
    record_fact(context, &event);
}

void remove_rows(struct request_context *context, enum table_id table, struct walker rows)
{
    for (const void *row; (row = walker_next(&rows));)
        remove_row(context, table, row);
}

enum wire_code refuse_late(struct request_context *context, enum wire_code code)
{
    context->has_refused_late = true;
    return code;
}

uint64_t next_position(struct request_context *context)
{
    record_request_once(context);
    return context->state->position + 1;
}

static bool is_replay(const struct request_context *context)
{
    return context->environment->query == NULL;
}

/* Records an id that the environment gave. In a replay, the recorded id takes its place. */
static void record_input_id(struct request_context *context, struct id *id)
{
    if (is_replay(context)) get_copy(&context->replayed_inputs, id, sizeof *id);
    put_bytes(&context->inputs, id, sizeof *id);
}

uint64_t keep_note(struct request_context *context, enum argument_name text, uint32_t piece)
{
    uint64_t number = next_position(context);
    struct id hash = {{0}};
    if (!is_replay(context))
        hash = context->environment->keep_note(context->owner, number, text, piece);
    record_input_id(context, &hash);
    PUT(context, note, .number = number, .hash = id_span(&hash));
    return number;
}

void drop_note(struct request_context *context, uint64_t note)
{
    struct span hash = note_hash(context->tables, note);
    if (hash.size == 0) return;
    struct id kept = id_of(hash); /* The event outlasts the note. */
    PUT(context, note, .gone = true, .number = note, .hash = id_span(&kept));
}

int64_t query_input(struct request_context *context, enum environment_query query, uint64_t number,
                    struct span id)
{
    int64_t input = is_replay(context)
                        ? get_signed(&context->replayed_inputs)
                        : context->environment->query(context->owner, query, number, id);
    put_signed(&context->inputs, input);
    return input;
}

int64_t board_input(struct request_context *context, int64_t value)
{
    if (is_of_release_one((struct origin){.commit = context->commit})) return value;
    if (is_replay(context)) value = get_signed(&context->replayed_inputs);
    put_signed(&context->inputs, value);
    return value;
}

struct secret draw_secret(struct request_context *context)
{
    struct secret secret = {{0}, {{0}}};
    if (!is_replay(context)) context->environment->draw_secret(context->owner, &secret);
    record_input_id(context, &secret.hash);
    return secret;
}

/* The hash of a secret that nobody is told serves as a random id. */
struct id draw_id(struct request_context *context)
{
    return draw_secret(context).hash;
}

struct secret draw_code(struct request_context *context, uint32_t size)
{
    struct secret code = {{0}, {{0}}};
    if (!is_replay(context)) context->environment->draw_code(context->owner, size, &code);
    record_input_id(context, &code.hash);
    return code;
}

void renew_lease(struct request_context *context, struct span id)
{
    if (!is_replay(context)) context->environment->renew_lease(context->owner, id);
}

void set_voice(struct request_context *context, bool has_voice)
{
    if (!is_replay(context)) context->environment->set_voice(context->owner, has_voice);
}

void send_hint(struct request_context *context, gamer_id gamer, enum topic topic)
{
    /* If memory runs out the hint is lost, and the client's polling makes up for it. */
    if (gamer != context->caller && array_reserve(&context->hints, 1))
        array_push(&context->hints, (struct account_hint){gamer, topic});
}

static void put_mark(struct json_writer *json, uint8_t mark, uint64_t number)
{
    json_put_raw(json, span_of("\""));
    put_byte(json->out, mark);
    put_uint_token(json->out, number);
    put_byte(json->out, '"');
}

void result_gamertag(struct request_context *context, const char *key, gamer_id gamer)
{
    if (key) result_key(context, key);
    if (context->operation->flags & RECORDED)
        put_mark(&context->json, MARK_GAMERTAG, gamer);
    else
        json_put_string(&context->json, names_get(&context->state->gamers, gamer));
}

void result_note(struct request_context *context, const char *key, uint64_t note)
{
    if (note)
        put_mark(result_key(context, key), MARK_NOTE, note);
    else
        json_put_text(result_key(context, key), "");
}

static enum wire_code check_and_handle(struct request_context *context)
{
    const struct server_operation *operation = context->operation;
    if ((operation->flags & EXACT) && IS_GIVEN(context, unlisted)) return CODE_INVALID_ARGUMENT;
    for (const struct operation_parameter *it = operation->parameters; it->kind != KIND_NONE;
         it++) {
        if (!it->is_checked_by_handler)
            REQUIRE((enum wire_code)argument_of(context, it->name)->fault);
        if (it->guard) REQUIRE(it->guard(context));
    }
    REQUIRE(FAULT_OF(context, operatorName));
    REQUIRE(FAULT_OF(context, reason));
    REQUIRE(operation->handle(context));
    bool is_action = IS_GIVEN(context, operatorName) && operation_may_write(operation);
    return is_action ? record_action(context) : CODE_OK;
}

static struct span result_to_keep(struct request_context *context)
{
    struct span result = buffer_span(&context->result);
    if (!(context->operation->flags & GIVES_SECRET)) return result;
    if (!is_replay(context))
        context->environment->seal(context->owner, result, &context->sealed_result);
    context->has_failed |= context->sealed_result.failed;
    return buffer_span(&context->sealed_result);
}

/* The protocol keeps no result of more than 16,384 bytes, and none that is kept here comes near. */
static void record_reply(struct request_context *context, enum wire_code code)
{
    struct reply_event reply = {
        .operation = span_of(context->operation->name),
        .title = context->title,
        .gamer = context->caller,
        .id = context->event.id,
        .code = code,
        .sensed = buffer_span(&context->inputs),
    };
    if (code == CODE_OK && reply.id.size > 0) reply.result = result_to_keep(context);
    record_request_once(context);
    fold_and_record(context, &(struct event){.type = EVENT_reply, .reply = reply});
    context->progress = RECORDED_REPLY;
}

void context_prepare(struct request_context *context, const struct server_operation *operation,
                     struct request_event event, playlog_ticks time)
{
    assert(context->progress != RECORDED_REQUEST ||
           context->has_failed); /* The last one has its reply. */
    context->operation = operation;
    context->event = event;
    context->time = time;
    context->now = unix_seconds(time);
    context->tables = context->state->service->tables;
    context->caller = event.gamer;
    context->subject = 0;
    context->title = event.title;
    context->progress = RECORDED_NOTHING;
    context->has_refused_late = false;
    context->has_failed = false;
    arguments_clear(&context->arguments);
    buffer_rewind(&context->inputs, 0);
    buffer_rewind(&context->result, 0);
    buffer_rewind(&context->sealed_result, 0);
    context->hints.count = 0;
}

enum wire_code context_run(struct request_context *context)
{
    assert(context->progress == RECORDED_NOTHING || (context->operation->flags & COPIED));
    if (context->arguments.failed) return CODE_INTERNAL_ERROR;

    context->json = json_writer_of(&context->result, JSON_COMPACT);
    json_begin_object(&context->json);
    enum wire_code code = check_and_handle(context);
    json_end_object(&context->json);
    bool has_recorded = context->progress != RECORDED_NOTHING;
    if (code == CODE_INTERNAL_ERROR || context->result.failed || context->inputs.failed) {
        context->has_failed |= has_recorded;
        return CODE_INTERNAL_ERROR;
    }
    /* A request that is refused has changed nothing. */
    assert(code == CODE_OK || !has_recorded || context->has_refused_late || context->has_failed);
    if (has_recorded || context->event.id.size > 0) record_reply(context, code);
    return context->has_failed ? CODE_INTERNAL_ERROR : code;
}
