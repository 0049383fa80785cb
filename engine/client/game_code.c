/*
 * Running the game's code, which may never return: it can throw a C++ exception, or call longjmp.
 * Nothing tells the library of that. A later call finds it out from its own place on the stack.
 */
#include "engine/client/client.h"
#include "engine/client/matches/matches.h"
#include "io/stack.h"

enum {
    /* A later call may come from so much deeper in the game than the call that was abandoned. */
    STACK_MARGIN = 4096
};

/* AddressSanitizer would move the margin off the stack. */
__attribute__((noinline, no_sanitize_address)) static void
run_outermost(playlog_client *client, game_code *run, void *context)
{
    char margin[STACK_MARGIN];
    client->stack_mark = (uintptr_t)margin;
    run(client, context);
    client->stack_mark = 0;
}

static void resume_at(playlog_client *client, struct nesting nesting)
{
    client->nesting = nesting;
    client->has_abandoned_work = true;
}

void client_run_game_code(playlog_client *client, game_code *run, void *context)
{
    struct nesting before = client->nesting;
    if (client->stack_mark == 0)
        run_outermost(client, run, context);
    else
        run(client, context);
    /* This code has caught what a callback inside it threw. */
    if (client->nesting.depth != before.depth) resume_at(client, before);
}

void client_check_stack(playlog_client *client)
{
    /* A call from another thread's stack, or a coroutine's, proves nothing. */
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    if (here <= client->stack_mark || !stack_contains(client->stack_mark, here)) return;
    client->stack_mark = 0;
    resume_at(client, (struct nesting){0});
}

void client_finish_abandoned_work(playlog_client *client)
{
    if (client->nesting.depth > 1) return;
    operations_abandon(&client->operations);
    client_finish_broadcast(client);
    client_end_game(client);
    client->has_abandoned_work = false;
}
