#include "service/rules/call.h"

#include "io/json/number.h"

#include <stdlib.h>

void call_space_free(struct call_space *space)
{
    arguments_free(&space->arguments);
    buffer_free(&space->encoded_arguments.bytes);
    buffer_free(&space->sensed);
    buffer_free(&space->result);
    free(space->hints.items);
}

const struct argument_event *argument_of(const struct call *call, enum argument_name name)
{
    static const struct argument_event absent = {0};
    const struct argument_event *argument = arguments_find(&call->space->arguments, name);
    return argument ? argument : &absent;
}

static void fold_and_record(struct call *call, struct event *event)
{
    struct outcome outcome;
    struct origin origin = {NULL, call->state->position + 1};
    event->time = call->time;
    call->has_failed = call->has_failed ||
                       state_fold(call->state, event, origin, &outcome) != PLAYLOG_OK ||
                       !call->outside->record(call->context, event);
}

static void begin(struct call *call)
{
    if (call->has_begun) return;
    call->has_begun = true;
    struct encoder *arguments = &call->space->encoded_arguments;
    call->has_failed |= !arguments_encode(&call->space->arguments, arguments);
    struct event event = {.type = EVENT_request, .request = call->request};
    event.request.operation = span_of(call->operation->name);
    event.request.arguments = buffer_span(&arguments->bytes);
    fold_and_record(call, &event);
}

void call_record(struct call *call, struct event *event)
{
    begin(call);
    fold_and_record(call, event);
}

void call_remove(struct call *call, enum table_id table, const void *row)
{
    if (!row) return;
    struct event event = row_as_gone(table, row);
    call_record(call, &event);
}

void call_remove_all(struct call *call, enum table_id table, struct walker rows)
{
    for (const void *row; (row = walker_next(&rows));)
        call_remove(call, table, row);
}

uint64_t call_next_number(struct call *call)
{
    begin(call);
    return call->state->position + 1;
}

static bool is_replay(const struct call *call)
{
    return call->outside->ask == NULL;
}

/* Records an id that the outside has given, or in a replay puts the recorded one in its place. */
static void sense_id(struct call *call, struct id *id)
{
    if (is_replay(call)) get_copy(&call->recorded_senses, id, sizeof *id);
    put_bytes(&call->space->sensed, id, sizeof *id);
}

uint64_t call_keep_note(struct call *call, enum argument_name text, uint32_t piece)
{
    uint64_t number = call_next_number(call);
    struct id hash = {{0}};
    if (!is_replay(call)) hash = call->outside->keep_note(call->context, number, text, piece);
    sense_id(call, &hash);
    PUT(call, note, .number = number, .hash = id_span(&hash));
    return number;
}

void call_drop_note(struct call *call, uint64_t note)
{
    REMOVE(call, note, FIND_ROW(call->tables, note, .number = note));
}

int64_t call_ask(struct call *call, enum question question, uint64_t number, struct span id)
{
    int64_t answer = is_replay(call) ? get_signed(&call->recorded_senses)
                                     : call->outside->ask(call->context, question, number, id);
    put_signed(&call->space->sensed, answer);
    return answer;
}

void call_tell(struct call *call, enum tiding tiding, uint64_t number, struct span id)
{
    if (!is_replay(call)) call->outside->tell(call->context, tiding, number, id);
}

struct secret call_draw_secret(struct call *call)
{
    struct secret secret = {{0}, {{0}}};
    if (!is_replay(call)) call->outside->draw(call->context, &secret);
    sense_id(call, &secret.hash);
    return secret;
}

/* The hash of a secret that nobody is told is as good as any. */
struct id call_draw_id(struct call *call)
{
    return call_draw_secret(call).hash;
}

void call_hint(struct call *call, gamer_id gamer, enum topic topic)
{
    /* One that is lost for want of memory is made up for by the client's polling. */
    if (gamer != call->caller && array_reserve(&call->space->hints, 1))
        array_push(&call->space->hints, (struct hint){gamer, topic});
}

static void put_mark(struct call *call, uint8_t mark, uint64_t number)
{
    json_put_raw(&call->json, span_of("\""));
    put_byte(call->json.out, mark);
    put_uint_token(call->json.out, number);
    put_byte(call->json.out, '"');
}

void result_gamertag(struct call *call, gamer_id gamer)
{
    if (call->operation->flags & RECORDED)
        put_mark(call, MARK_GAMERTAG, gamer);
    else
        json_put_string(&call->json, names_get(&call->state->gamers, gamer));
}

void result_note(struct call *call, uint64_t note)
{
    if (note)
        put_mark(call, MARK_NOTE, note);
    else
        json_put_text(&call->json, "");
}

static enum wire_code decide(struct call *call)
{
    const struct operation *operation = call->operation;
    if ((operation->flags & EXACT) && IS_GIVEN(call, unlisted)) return CODE_INVALID_ARGUMENT;
    if (operation->admit) REQUIRE(operation->admit(call));
    for (const struct parameter *it = operation->parameters; it->kind != KIND_NONE; it++) {
        if (!(it->flags & CHECKED_LATER))
            REQUIRE((enum wire_code)argument_of(call, it->name)->fault);
    }
    return operation->handle(call);
}

/* No result that is kept comes near the 16,384 bytes past which the protocol would drop it. */
static void record_reply(struct call *call, enum wire_code code)
{
    const struct request_event *request = &call->request;
    struct reply_event reply = {
        .operation = span_of(call->operation->name),
        .title = request->title,
        .gamer = request->gamer,
        .id = request->id,
        .code = code,
        .sensed = buffer_span(&call->space->sensed),
    };
    if (code == CODE_OK && request->id.size > 0 && !(call->operation->flags & GIVES_SECRET))
        reply.result = buffer_span(&call->space->result);
    PUT_BODY(call, reply, reply);
}

void call_prepare(struct call *call)
{
    struct call_space *space = call->space;
    call->tables = call->state->service->tables;
    call->caller = call->request.gamer;
    call->title = call->request.title;
    call->now = unix_seconds(call->time);
    buffer_rewind(&space->sensed, 0);
    buffer_rewind(&space->result, 0);
    space->hints.count = 0;
    arguments_clear(&space->arguments);
}

enum wire_code call_run(struct call *call)
{
    struct call_space *space = call->space;
    if (space->arguments.failed) return CODE_INTERNAL_ERROR;

    call->json = json_writer_of(&space->result, JSON_COMPACT);
    json_begin_object(&call->json);
    enum wire_code code = decide(call);
    json_end_object(&call->json);
    if (space->result.failed || space->sensed.failed) code = CODE_INTERNAL_ERROR;
    if (code == CODE_INTERNAL_ERROR)
        call->has_failed |= call->has_begun;
    else if (call->has_begun || call->request.id.size > 0)
        record_reply(call, code);
    return call->has_failed ? CODE_INTERNAL_ERROR : code;
}
