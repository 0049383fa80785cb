/* The transport's tables are the C library's balanced trees: no choice of keys slows them down. */
#ifndef SERVICE_TRANSPORT_NET_TREE_H
#define SERVICE_TRANSPORT_NET_TREE_H

#include <search.h>
#include <stddef.h>

/* The item, or NULL. */
static inline void *tree_find(const void *key, void *const *tree,
                              int (*compare)(const void *, const void *))
{
    void *const *node = tfind(key, tree, compare);
    return node ? *node : NULL;
}

#endif
