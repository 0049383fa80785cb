/* A table of names numbers texts from 1, in the order they were added. 0 means "none". */
#ifndef EVENTS_UTIL_NAMES_H
#define EVENTS_UTIL_NAMES_H

#include "events/util/index.h"

enum {
    NAMES_PER_BLOCK = 4096
};

/* Names are kept in blocks, so that adding one never copies more than a block. */
struct name_block {
    ARRAY(char) text;       /* Each name is followed by a NUL. */
    ARRAY(uint32_t) starts; /* It has one more item, for the name that will come next. */
};

/* A table may be kept elsewhere. `find` prefers the exact name, and else takes any case. A name
 * that `get` gives must outlast any change. */
struct name_source {
    struct span (*get)(struct name_source *source, uint32_t number);
    uint32_t (*find)(struct name_source *source, struct span name);
    bool (*set)(struct name_source *source, uint32_t number, struct span name);
};

struct names {
    ARRAY(struct name_block) blocks;
    struct index index;
    uint32_t count;             /* The blocks and the index may hold more, which are staged. */
    size_t size;                /* This counts the bytes of all names and their NULs. */
    struct name_source *source; /* If it is set, it has the names, and only `count` is used. */
};

void names_free(struct names *names);

static inline uint32_t names_count(const struct names *names)
{
    return names->count;
}

static inline struct span names_item(const struct names *names, uint32_t item)
{
    const struct name_block *block = &names->blocks.items[item / NAMES_PER_BLOCK];
    const uint32_t *starts = block->starts.items + item % NAMES_PER_BLOCK;
    return (struct span){block->text.items + starts[0], starts[1] - starts[0] - 1};
}

/* Returns a name, or "" for an unused number. It ends in a NUL, and lasts until an addition. */
static inline struct span names_get(const struct names *names, uint32_t number)
{
    if (number == 0 || number > names_count(names)) return (struct span){"", 0};
    if (names->source) return names->source->get(names->source, number);
    return names_item(names, number - 1);
}

/* Returns the number of exactly this name, or 0. */
uint32_t names_find(const struct names *names, struct span name);

/* Hints that the name will soon be looked up or added. Only a large table needs that. */
static inline void names_prefetch(const struct names *names, struct span name)
{
    if (names->index.table.size > NAMES_PER_BLOCK)
        index_table_prefetch(&names->index.table, hash_text(name));
}

/* Finds the exact name if it is there, and otherwise the first that differs only in case. */
uint32_t names_find_any_case(const struct names *names, struct span name);

/* Finds the first after number `after` that has the name in any case. */
uint32_t names_next_any_case(const struct names *names, struct span name, uint32_t after);

/* Spares the index from growing step by step while `count` more names are added. */
bool names_expect(struct names *names, uint32_t count);

/* Adds the name even if it is there. Returns its number, or 0 if memory ran out. */
uint32_t names_add(struct names *names, struct span name);

/*
 * Stages one of many names that must appear at once. A staged name is neither found nor counted
 * until names_reveal or names_add is called. Returns false if memory ran out.
 */
bool names_stage(struct names *names, struct span name);

static inline uint32_t names_count_with_staged(const struct names *names)
{
    return names->source ? names->count : names->index.table.count;
}

static inline void names_reveal(struct names *names)
{
    names->count = names_count_with_staged(names);
}

/* Finds or adds the name. Returns its number, or 0 if memory ran out. */
uint32_t names_intern(struct names *names, struct span name);

/* Makes a name empty. It can then no longer be found, even as "". */
void names_blank(struct names *names, uint32_t number);

/* Lets two numbers trade their names. If memory runs out it returns false, changing nothing. */
bool names_swap(struct names *names, uint32_t a, uint32_t b);

/* Adds the names of `from` that are numbered past the end of `names`. False means no memory. */
bool names_extend(struct names *names, const struct names *from);

#endif
