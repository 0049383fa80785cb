/* The one queue through which completions and notices reach the game. */
#include "engine/client/client.h"

#include <stdlib.h>

bool client_reserve_callbacks(playlog_client *client, uint32_t extra)
{
    queue_compact(&client->due, &client->first_due);
    return array_reserve(&client->due, client->session.notices.count +
                                           operations_waiting(&client->operations) + extra);
}

/* The object is made now, since the next answer of its kind replaces the rows. */
static void make_object(playlog_client *client, struct operation *operation)
{
    playlog_completion *completion = &operation->completion;
    void *query = completion->object;
    completion->object = NULL;
    if (completion->result == PLAYLOG_OK)
        completion->result = client_make_result(client, completion->gamer, operation->kind, query,
                                                &completion->object);
    free(query);
}

static void queue_completions(playlog_client *client, const struct completion_notice *it)
{
    struct operation *operation = NULL;
    while ((operation = operation_take_waiter(&client->operations, it->sequence))) {
        playlog_completion *completion = &operation->completion;
        completion->result = it->result;
        /* Only the call that made the event can have changed anything; its repeats have not. */
        completion->changed = it->changed && !operation->is_repeat;
        completion->queued = it->is_queued;
        completion->rating = it->rating;
        completion->gamer = it->seat;
        operation->code = it->code;
        if (operation->awaits_answer) make_object(client, operation);
        array_push(&client->due, (struct due_callback){.operation = completion->operation});
    }
}

static void queue_problem(playlog_client *client, const playlog_error *problem)
{
    playlog_error *explanation = malloc(sizeof *problem);
    if (explanation) *explanation = *problem;
    struct notice notice = {NOTICE_PROBLEM, .problem.result = problem->result};
    array_push(&client->due, (struct due_callback){.notice = notice, .explanation = explanation});
}

void client_queue_notice(void *context, const struct notice *notice)
{
    playlog_client *client = context;
    if (notice->kind == NOTICE_COMPLETION) {
        queue_completions(client, &notice->completion);
    } else if (notice->kind == NOTICE_PROBLEM) {
        playlog_error problem = client->problem;
        if (notice->problem.cause != EVENT_problem)
            explain_completion(client, notice->problem.result, &problem);
        queue_problem(client, &problem);
    } else if (notice->kind == NOTICE_DIALOG_CLOSED) {
        /* A damaged recording can close a dialog that the game has not opened. */
        if (client->dialog)
            array_push(&client->due, (struct due_callback){.operation = client->dialog});
        client->dialog = 0;
    } else {
        array_push(&client->due, (struct due_callback){.notice = *notice});
    }
}

void client_announce_problem(playlog_client *client, const playlog_error *problem)
{
    /* It may come in the middle of a call or a delivery, whose room in the queue must stay. */
    if (!client_reserve_callbacks(client, 2)) return;
    queue_problem(client, problem);
    client->due.items[client->due.count - 1].is_unrecorded = true;
}

static void run_completion(playlog_client *client, void *context)
{
    const struct operation *operation = context;
    playlog_completion completion = operation->completion;
    operation->done(client, &completion, operation->user);
}

static void complete(playlog_client *client, playlog_operation id)
{
    struct operation *operation = operation_find(&client->operations, id);
    operation->is_complete = true;
    if (operation->done) {
        if (operation->completion.result != PLAYLOG_OK) explain_operation(client, operation);
        operation->is_running = true;
        client_run_game_code(client, run_completion, operation);
        operation = operation_find(&client->operations, id); /* The callback may have moved it. */
        operation->is_running = false;
    }
    operation_release(&client->operations, operation);
}

/* The message goes onto the stack first, so that a listener that never returns leaks nothing. */
static void announce_with_message(playlog_client *client, struct due_callback due)
{
    playlog_error explanation = *due.explanation;
    free(due.explanation);
    due.explanation = &explanation;
    client_announce(client, &due);
}

void client_run_callbacks(playlog_client *client)
{
    /* If a listener waits, those after it must hear its notice before any later one. */
    client_finish_broadcast(client);
    uint64_t end = client->due_taken + (client->due.count - client->first_due);
    while (client->due_taken < end) {
        /* A callback leaves the queue before it runs, so a wait inside it goes on with the next. */
        struct due_callback due = client->due.items[client->first_due++];
        client->due_taken++;
        if (due.operation != 0)
            complete(client, due.operation);
        else if (due.explanation)
            announce_with_message(client, due);
        else
            client_announce(client, &due);
    }
}
