/* The calls that a game has begun and not yet seen end. */
#ifndef ENGINE_CLIENT_OPERATIONS_H
#define ENGINE_CLIENT_OPERATIONS_H

#include "events/event.h"

#include <playlog/client.h>

enum {
    OPERATIONS_MAX = 1 << 16
};

struct operation {
    playlog_completion completion;
    playlog_callback *done;
    void *user;
    uint32_t next_free;
    enum service_call kind; /* It is set if the call awaits an answer. */
    enum wire_code code;    /* The server has refused the call with this code. */
    bool awaits_answer;
    bool is_on_lan; /* That answer comes from the LAN. */
    bool is_bundle;
    bool is_repeat;   /* It waits for an event that an earlier call made. */
    bool is_kept;     /* The game has its id, and has yet to end it with playlog_wait. */
    bool is_complete; /* Its callback has at least started. */
    bool is_awaited;  /* A call of playlog_wait for it has not returned. */
    bool is_running;  /* Its callback has not returned. */
};

struct waiter {
    uint64_t sequence;
    playlog_operation id; /* It is 0 once the waiter has been taken. */
};

/* An id is a slot's number from 1, with the count of that slot's uses above it. */
struct operations {
    ARRAY(struct operation) slots;
    uint32_t first_free;
    uint32_t in_use;
    ARRAY(struct waiter) waiters; /* by sequence number */
    uint32_t first_waiter;
};

void operations_free(struct operations *operations);

/* Makes room for one operation_start and one operation_await. */
bool operations_reserve(struct operations *operations);

/* Starts an operation. Like each pointer below, the result lasts until operations_reserve. */
struct operation *operation_start(struct operations *operations);

/* Returns the operation with this id, or NULL if it has been released. */
struct operation *operation_find(const struct operations *operations, playlog_operation id);

/* Frees an operation and its object, if it is complete and nobody needs it any more. */
void operation_release(struct operations *operations, struct operation *operation);

/* Ends each operation whose callback or wait has not returned, as it never will. */
void operations_abandon(struct operations *operations);

/* Has an operation wait for the event with this sequence number. */
void operation_await(struct operations *operations, playlog_operation id, uint64_t sequence);

/* Takes the next operation that waits for this sequence number, or returns NULL. */
struct operation *operation_take_waiter(struct operations *operations, uint64_t sequence);

static inline uint32_t operations_waiting(const struct operations *operations)
{
    return operations->waiters.count - operations->first_waiter;
}

#endif
