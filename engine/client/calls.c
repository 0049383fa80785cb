/* What the begin, wait and blocking forms of all calls share. */
#include "engine/client/client.h"
#include "engine/session/overlay.h"

#include <stdlib.h>

static playlog_result reserve_operation(playlog_client *client)
{
    if (client->operations.in_use >= OPERATIONS_MAX && !client->will_wait)
        return fail(&client->error, PLAYLOG_QUEUE_FULL,
                    "%d operations are open: call playlog_update, and end each operation whose id "
                    "you asked for with playlog_wait",
                    OPERATIONS_MAX);
    queue_compact(&client->due, &client->first_due);
    if (operations_reserve(&client->operations) && array_reserve(&client->due, 1))
        return PLAYLOG_OK;
    return fail_no_memory(&client->error);
}

static struct operation *start_open_ended(playlog_client *client, struct continuation then)
{
    struct operation *operation = operation_start(&client->operations);
    operation->done = then.done;
    operation->user = then.user;
    operation->is_kept = then.id != NULL;
    if (then.id) *then.id = operation->completion.operation;
    return operation;
}

static struct operation *start(playlog_client *client, uint64_t awaits, struct continuation then)
{
    struct operation *operation = start_open_ended(client, then);
    playlog_operation id = operation->completion.operation;
    if (awaits)
        operation_await(&client->operations, id, awaits);
    else
        array_push(&client->due, (struct due_callback){.operation = id});
    return operation;
}

playlog_result client_begin(playlog_client *client, struct input *call, struct continuation then)
{
    if (!then.done && !then.id) return client_submit(client, call).result;
    TRY(reserve_operation(client));
    uint64_t earlier = client->session.sequence;
    struct submit_result submitted = client_submit(client, call);
    TRY(submitted.result);
    struct operation *operation = start(client, submitted.awaits, then);
    operation->is_repeat = submitted.awaits <= earlier;
    operation->is_bundle = call->event.type == EVENT_bundle_call;
    return PLAYLOG_OK;
}

playlog_result client_begin_repeat(playlog_client *client, uint64_t awaits,
                                   struct continuation then)
{
    if (!then.done && !then.id) return PLAYLOG_OK;
    TRY(reserve_operation(client));
    start(client, awaits, then)->is_repeat = true;
    return PLAYLOG_OK;
}

playlog_result client_begin_read(playlog_client *client, void *object, struct continuation then,
                                 playlog_operation *started)
{
    playlog_result result = reserve_operation(client);
    if (result != PLAYLOG_OK) {
        free(object);
        return result;
    }
    struct operation *operation = start(client, 0, then);
    operation->completion.object = object;
    if (started) *started = operation->completion.operation;
    return PLAYLOG_OK;
}

playlog_result client_begin_dialog(playlog_client *client, struct input *call, void *object,
                                   struct continuation then)
{
    playlog_result result = reserve_operation(client);
    if (result == PLAYLOG_OK) result = client_submit(client, call).result;
    if (result != PLAYLOG_OK) {
        free(object);
        return result;
    }
    struct operation *operation = start_open_ended(client, then);
    operation->completion.object = object;
    client->dialog = operation->completion.operation;
    return PLAYLOG_OK;
}

playlog_result client_begin_remote(playlog_client *client, struct input *call,
                                   enum service_call kind, void *object, struct continuation then)
{
    playlog_result result = reserve_operation(client);
    if (result == PLAYLOG_OK && !online_reserve(client->online))
        result = fail_no_memory(&client->error);
    if (result == PLAYLOG_OK) result = client_submit(client, call).result;
    if (result != PLAYLOG_OK) {
        free(object);
        return result;
    }
    struct operation *operation = start(client, client->session.sequence, then);
    operation->completion.object = object;
    operation->awaits_answer = true;
    operation->is_on_lan =
        call->event.type == EVENT_match_request && is_lan_request(&call->event.match_request);
    operation->kind = kind;
    return PLAYLOG_OK;
}

static playlog_result wait_for(playlog_client *client, playlog_operation id,
                               playlog_completion *completion)
{
    struct operation *operation = NULL;
    playlog_result result = PLAYLOG_OK;
    /* It is looked up each time, as a callback may move it, or end it. */
    while ((operation = operation_find(&client->operations, id)) && operation->is_kept &&
           !operation->is_complete && result == PLAYLOG_OK) {
        operation->is_awaited = true;
        if (!client_has_due(client))
            result = id == client->dialog ? overlay_run_modal_frame(client) : client_pump(client);
        client_run_callbacks(client);
    }
    if (operation) operation->is_awaited = false;
    if (result != PLAYLOG_OK && id == client->dialog) return result; /* It is still on screen. */
    if (!operation || !operation->is_kept)
        return fail(&client->error, PLAYLOG_INVALID_OPERATION,
                    "the operation was never begun with an id, or playlog_wait has ended it");

    operation->is_kept = false;
    if (operation->is_complete) {
        result = operation->completion.result;
        if (result != PLAYLOG_OK) explain_operation(client, operation);
        if (completion) {
            *completion = operation->completion;
            operation->completion.object = NULL;
        }
    }
    operation_release(&client->operations, operation);
    return result;
}

playlog_result playlog_wait(playlog_client *client, playlog_operation operation,
                            playlog_completion *completion)
{
    if (completion) *completion = (playlog_completion){.operation = operation};
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    client_enter(client);
    playlog_result result = wait_for(client, operation, completion);
    if (completion) completion->result = result;
    return client_leave(client, result);
}

bool playlog_is_complete(const playlog_client *client, playlog_operation operation)
{
    const struct operation *found = client ? operation_find(&client->operations, operation) : NULL;
    return !found || found->is_complete || !found->is_kept;
}

playlog_result client_call_and_wait(playlog_client *client, struct input *call)
{
    client->will_wait = true;
    struct submit_result submitted = {.result = reserve_operation(client)};
    if (submitted.result == PLAYLOG_OK) submitted = client_submit(client, call);
    client->will_wait = false;
    if (submitted.result != PLAYLOG_OK || submitted.awaits == 0) return submitted.result;

    playlog_operation id = 0;
    start(client, submitted.awaits, (struct continuation){.id = &id});
    return playlog_wait(client, id, NULL);
}

playlog_result playlog_begin_flush(playlog_client *client, playlog_callback *done, void *user,
                                   playlog_operation *operation)
{
    if (operation) *operation = 0;
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    TRY(client_write_stats(client));
    return client_begin(client, &(struct input){.event.type = EVENT_flush},
                        (struct continuation){done, user, operation});
}

playlog_result playlog_flush(playlog_client *client)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    client_enter(client);
    playlog_result result = client_settle(client);
    playlog_error error = client->error;
    client_run_callbacks(client);
    if (result != PLAYLOG_OK) client->error = error;
    return client_leave(client, result);
}

playlog_result client_refuse(playlog_client *client, const char *function)
{
    struct input call = {.event.type = EVENT_bad_call};
    call.event.bad_call = (struct bad_call_event){span_of(function), client->error.result};
    client->driver->read_clock(client);
    return session_submit(&client->session, &call).result;
}

playlog_result client_take_key(playlog_client *client, const char *function, const char *what,
                               const char *text, struct span *key)
{
    *key = span_of(text);
    if (!text) return refuse(client, function, PLAYLOG_INVALID_ARGUMENT, "the %s is NULL", what);
    if (key->size > PLAYLOG_KEY_MAX)
        return refuse(client, function, PLAYLOG_LIMIT_EXCEEDED,
                      "the %s has %zu bytes; the limit is %d", what, key->size, PLAYLOG_KEY_MAX);
    if (!span_is_utf8(*key))
        return refuse(client, function, PLAYLOG_INVALID_ARGUMENT, "the %s is not UTF-8", what);
    return PLAYLOG_OK;
}

playlog_result client_find_gamer(playlog_client *client, playlog_gamer gamer, struct span *gamertag)
{
    const struct seat *seat = session_seat(&client->session, gamer);
    *gamertag = seat_name(&client->session, seat);
    if (seat && seat->is_signed_in) return PLAYLOG_OK;
    explain_seat(client, gamer);
    return seat ? PLAYLOG_SIGNED_OUT : PLAYLOG_INVALID_ARGUMENT;
}

struct viewer client_viewer(playlog_client *client)
{
    struct session *session = &client->session;
    return (struct viewer){
        .stored = &session->stored,
        .catalog = &session->catalog,
        .session = session,
        .language = span_of(client->locale.language),
        .region = span_of(client->locale.region),
        .today = session->today,
    };
}

bool copy_sized(void *ours, size_t our_size, const void *theirs)
{
    size_t size = theirs ? *(const size_t *)theirs : 0;
    if (size <= sizeof size) return false;
    memset(ours, 0, our_size);
    memcpy(ours, theirs, size < our_size ? size : our_size);
    memcpy(ours, &our_size, sizeof our_size);
    return true;
}

const playlog_error *playlog_last_error(const playlog_client *client)
{
    static const playlog_error no_client = {PLAYLOG_INVALID_ARGUMENT, "the client is NULL"};
    return client ? &client->error : &no_client;
}

void playlog_free(void *object)
{
    free(object);
}
