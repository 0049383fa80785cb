/*
 * Reads a file of Steam's into one kind of tree, whether it is binary KeyValues or JSON. Steam
 * stores any number as text at times, so here every value is a text or a map.
 */
#ifndef IO_STEAM_TREE_H
#define IO_STEAM_TREE_H

#include "io/json/reader.h"

/* The nodes below a map follow it in memory. A JSON array is a map whose names are empty. */
struct steam_node {
    struct span name;
    struct span text;
    char number[26]; /* It has the text of a binary number. */
    bool is_map;
    uint32_t size; /* This counts the node and all below it. */
};

struct steam_tree {
    ARRAY(struct steam_node) nodes; /* The first is the root. */
    struct json_document document;
};

/*
 * Parses `file`, which must outlast the tree. Free the tree in any case.
 * Errors: PLAYLOG_MALFORMED_MESSAGE, PLAYLOG_LIMIT_EXCEEDED, PLAYLOG_NO_MEMORY.
 */
playlog_result steam_tree_parse(struct span file, const char *path, struct steam_tree *tree,
                                playlog_error *error);
void steam_tree_free(struct steam_tree *tree);

/* All of these take NULL for an absent node. */

#define FOR_EACH_CHILD(child, parent)                                        \
    for (const struct steam_node *child = steam_next((parent), NULL); child; \
         (child) = steam_next((parent), (child)))

/* Returns the child after `child`, the first if that is NULL, or NULL after the last. */
const struct steam_node *steam_next(const struct steam_node *map, const struct steam_node *child);

/* Returns the first child with this name in any case of letters, or NULL. */
const struct steam_node *steam_child(const struct steam_node *map, const char *name);

/* Returns a value, which is empty for a map. A NUL follows it. */
struct span steam_text(const struct steam_node *node);

/* Returns whether a text is one of these space-separated words, in any case of letters. */
bool steam_is_any_of(struct span text, const char *words);

#endif
