#include "engine/client/operations.h"

#include <stdlib.h>

#define NEXT_USE (UINT64_C(1) << 32)

void operations_free(struct operations *operations)
{
    for (uint32_t i = 0; i < operations->slots.count; i++)
        free(operations->slots.items[i].completion.object);
    free(operations->slots.items);
    free(operations->waiters.items);
}

bool operations_reserve(struct operations *operations)
{
    queue_compact(&operations->waiters, &operations->first_waiter);
    return array_reserve(&operations->slots, 1) && array_reserve(&operations->waiters, 1);
}

struct operation *operation_start(struct operations *operations)
{
    operations->in_use++;
    if (operations->first_free == 0) {
        struct operation added = {.completion.operation = operations->slots.count + 1};
        array_push(&operations->slots, added);
        return &operations->slots.items[operations->slots.count - 1];
    }
    struct operation *operation = &operations->slots.items[operations->first_free - 1];
    operations->first_free = operation->next_free;
    return operation;
}

struct operation *operation_find(const struct operations *operations, playlog_operation id)
{
    uint32_t slot = (uint32_t)id;
    if (slot == 0 || slot > operations->slots.count) return NULL;
    struct operation *operation = &operations->slots.items[slot - 1];
    return operation->completion.operation == id ? operation : NULL;
}

void operation_release(struct operations *operations, struct operation *operation)
{
    if (!operation->is_complete || operation->is_kept || operation->is_running) return;
    playlog_operation id = operation->completion.operation;
    free(operation->completion.object);
    *operation = (struct operation){.completion.operation = id + NEXT_USE,
                                    .next_free = operations->first_free};
    operations->first_free = (uint32_t)id;
    operations->in_use--;
}

void operations_abandon(struct operations *operations)
{
    for (uint32_t i = 0; i < operations->slots.count; i++) {
        struct operation *operation = &operations->slots.items[i];
        if (operation->is_awaited) operation->is_kept = false;
        operation->is_running = false;
        operation_release(operations, operation);
    }
}

void operation_await(struct operations *operations, playlog_operation id, uint64_t sequence)
{
    /* Only a repeat goes anywhere but last: after the call that it repeats. */
    struct waiter *waiters = operations->waiters.items;
    uint32_t place = operations->waiters.count++;
    for (; place > operations->first_waiter && waiters[place - 1].sequence > sequence; place--)
        waiters[place] = waiters[place - 1];
    waiters[place] = (struct waiter){sequence, id};
}

struct operation *operation_take_waiter(struct operations *operations, uint64_t sequence)
{
    struct waiter *waiters = operations->waiters.items;
    while (operations_waiting(operations) > 0 && waiters[operations->first_waiter].id == 0)
        operations->first_waiter++;

    /* It is the first, unless a failed write has overtaken earlier ones that succeeded. */
    uint32_t place = operations->first_waiter;
    for (; place < operations->waiters.count && waiters[place].sequence <= sequence; place++) {
        playlog_operation id = waiters[place].id;
        if (waiters[place].sequence != sequence || id == 0) continue;
        waiters[place].id = 0;
        return operation_find(operations, id);
    }
    return NULL;
}
