#include "service/cluster/node.h"

#include "io/system.h"

#include <assert.h>

void node_init(struct node *node)
{
    *node = (struct node){0};
    mutex_init(&node->mutex);
    condition_init(&node->has_request);
}

void node_destroy(struct node *node)
{
    condition_destroy(&node->has_request);
    mutex_destroy(&node->mutex);
    memory_wipe(node->secret, sizeof node->secret);
}

struct node_status node_status(struct node *node)
{
    mutex_lock(&node->mutex);
    struct node_status status = node->status;
    status.is_writer = status.is_writer && clock_steady_ns() < node->lease_end_ns;
    mutex_unlock(&node->mutex);
    return status;
}

static void replace_watcher(struct node *node, const void *context, struct node_watcher watcher)
{
    mutex_lock(&node->mutex);
    size_t slot = 0;
    while (slot < NODE_WATCHERS_MAX && node->watchers[slot].context != context)
        slot++;
    assert(slot < NODE_WATCHERS_MAX);
    node->watchers[slot] = watcher;
    mutex_unlock(&node->mutex);
}

void node_watch(struct node *node, struct node_watcher watcher)
{
    replace_watcher(node, NULL, watcher);
}

void node_unwatch(struct node *node, const void *context)
{
    replace_watcher(node, context, (struct node_watcher){0});
}

void node_confirm(struct node *node, uint64_t position)
{
    mutex_lock(&node->mutex);
    if (position > node->status.confirmed) node->status.confirmed = position;
    mutex_unlock(&node->mutex);
}

void node_refresh(struct node *node)
{
    mutex_lock(&node->mutex);
    node->is_refresh_due = true;
    mutex_unlock(&node->mutex);
    condition_signal(&node->has_request);
}

void node_set_loaded(struct node *node)
{
    node_begin_change(node)->is_loaded = true;
    node_end_change(node);
    node_refresh(node);
}

void node_leave(struct node *node)
{
    node_begin_change(node)->is_leaving = true;
    node_end_change(node);
    node_refresh(node);
}

struct node_status *node_begin_change(struct node *node)
{
    mutex_lock(&node->mutex);
    return &node->status;
}

void node_end_change(struct node *node)
{
    for (size_t i = 0; i < NODE_WATCHERS_MAX; i++) {
        if (node->watchers[i].notify) node->watchers[i].notify(node->watchers[i].context);
    }
    mutex_unlock(&node->mutex);
}

void node_wait(struct node *node, int64_t timeout_ns)
{
    mutex_lock(&node->mutex);
    if (!node->is_refresh_due) condition_wait(&node->has_request, &node->mutex, timeout_ns);
    node->is_refresh_due = false;
    mutex_unlock(&node->mutex);
}
