#include "projections/boards/ranking.h"

#include <assert.h>
#include <stdlib.h>

#define NO_NODE UINT32_MAX

enum {
    WIDTH = 32,
    BUILT_WIDTH = 28, /* A new tree leaves room, or the first changes would split every node. */
    HEIGHT_MAX = 17,  /* Each level takes sixteen times as many insertions as the one below. */
    LEAF_STRIDE = 5,
};

/* A leaf's parent knows how many rows it has. */
struct leaf {
    uint32_t rows[WIDTH];
};

/* A link is a child as its parent knows it. `first` separates it from the child before. */
struct link {
    uint32_t node;
    uint32_t size;
    struct row first;
};

/* A branch keeps each member of its links in an array, as a search reads mostly the scores. */
struct branch {
    uint32_t count;
    int64_t scores[WIDTH];
    uint32_t nodes[WIDTH];
    uint32_t sizes[WIDTH];
    uint64_t reached[WIDTH];
    gamer_id gamers[WIDTH];
};

static struct leaf *leaf_at(const struct ranking *ranking, uint32_t node)
{
    return &chunked_at(&ranking->leaves, node);
}

static struct branch *branch_at(const struct ranking *ranking, uint32_t node)
{
    return &chunked_at(&ranking->branches, node);
}

static inline bool comes_before(struct row a, struct row b)
{
    if (a.score != b.score) return a.score < b.score;
    return a.reached != b.reached ? a.reached < b.reached : a.gamer < b.gamer;
}

void ranking_free(struct ranking *ranking)
{
    chunked_free(&ranking->leaves);
    chunked_free(&ranking->branches);
    *ranking = (struct ranking){0};
}

static uint32_t take_leaf(struct ranking *ranking)
{
    uint32_t node = ranking->spare_leaf;
    if (node == NO_NODE) return ranking->leaves.count++;
    ranking->spare_leaf = leaf_at(ranking, node)->rows[0];
    return node;
}

static uint32_t take_branch(struct ranking *ranking)
{
    uint32_t node = ranking->spare_branch;
    if (node == NO_NODE)
        node = ranking->branches.count++;
    else
        ranking->spare_branch = branch_at(ranking, node)->nodes[0];
    branch_at(ranking, node)->count = 0;
    return node;
}

static inline struct row first_at(const struct branch *branch, uint32_t slot)
{
    return (struct row){branch->scores[slot], branch->reached[slot], branch->gamers[slot]};
}

static struct link link_at(const struct branch *branch, uint32_t slot)
{
    return (struct link){branch->nodes[slot], branch->sizes[slot], first_at(branch, slot)};
}

static void set_link(struct branch *branch, uint32_t slot, struct link link)
{
    branch->nodes[slot] = link.node;
    branch->sizes[slot] = link.size;
    branch->scores[slot] = link.first.score;
    branch->reached[slot] = link.first.reached;
    branch->gamers[slot] = link.first.gamer;
}

static void add_child(struct branch *branch, uint32_t slot, struct link child)
{
    for (uint32_t i = branch->count++; i > slot; i--)
        set_link(branch, i, link_at(branch, i - 1));
    set_link(branch, slot, child);
}

struct sort_item {
    struct row row;
    uint32_t number;
};

static int compare_items(const void *left, const void *right)
{
    const struct sort_item *a = left;
    const struct sort_item *b = right;
    return comes_before(b->row, a->row) - comes_before(a->row, b->row);
}

static bool is_in_order(const row_array *rows)
{
    for (uint32_t row = 1; row < rows->count; row++) {
        if (comes_before(*row_at(rows, row), *row_at(rows, row - 1))) return false;
    }
    return true;
}

static struct sort_item *sort_rows(const row_array *rows)
{
    struct sort_item *items = calloc(rows->count, sizeof *items);
    if (!items) return NULL;
    for (uint32_t row = 0; row < rows->count; row++)
        items[row] = (struct sort_item){*row_at(rows, row), row};
    qsort(items, rows->count, sizeof *items, compare_items);
    return items;
}

static uint32_t nodes_to_build(uint32_t children)
{
    return children > 0 ? (children - 1) / BUILT_WIDTH + 1 : 1;
}

/* Puts a level of branches over `links`, which then lists those branches. Returns their count. */
static uint32_t build_level(struct ranking *ranking, struct link *links, uint32_t count)
{
    uint32_t built = 0;
    ranking->height++;
    for (uint32_t start = 0; start < count; start += BUILT_WIDTH) {
        struct link parent = {.node = take_branch(ranking), .first = links[start].first};
        for (uint32_t i = start; i < count && i < start + BUILT_WIDTH; i++) {
            add_child(branch_at(ranking, parent.node), i - start, links[i]);
            parent.size += links[i].size;
        }
        links[built++] = parent;
    }
    return built;
}

/* Builds the tree from the leaves up. `sorted` is NULL if the rows are in order. */
static bool build_tree(struct ranking *ranking, const row_array *rows,
                       const struct sort_item *sorted)
{
    uint32_t count = nodes_to_build(rows->count);
    struct link *links = calloc(count, sizeof *links);
    bool enough = links && chunked_reserve(&ranking->leaves, count);
    for (uint32_t i = 0; enough && i < count; i++)
        links[i].node = take_leaf(ranking);
    for (uint32_t place = 0; enough && place < rows->count; place++) {
        uint32_t row = sorted ? sorted[place].number : place;
        struct link *link = &links[place / BUILT_WIDTH];
        if (link->size == 0) link->first = *row_at(rows, row);
        leaf_at(ranking, link->node)->rows[link->size++] = row;
    }
    while (enough && (count > 1 || ranking->height == 0)) {
        enough = chunked_reserve(&ranking->branches, nodes_to_build(count));
        if (enough) count = build_level(ranking, links, count);
    }
    if (enough) ranking->root = links[0].node;
    free(links);
    return enough;
}

bool ranking_build(struct ranking *ranking, const row_array *rows)
{
    struct sort_item *sorted = NULL;
    if (!is_in_order(rows)) {
        sorted = sort_rows(rows);
        if (!sorted) return false;
    }
    *ranking =
        (struct ranking){.spare_leaf = NO_NODE, .spare_branch = NO_NODE, .count = rows->count};
    bool built = build_tree(ranking, rows, sorted);
    free(sorted);
    if (!built) ranking_free(ranking);
    return built;
}

bool ranking_reserve(struct ranking *ranking)
{
    return chunked_reserve(&ranking->leaves, 1) &&
           chunked_reserve(&ranking->branches, ranking->height + 1);
}

static struct link split_leaf(struct ranking *ranking, const row_array *rows, uint32_t node)
{
    struct link upper = {.node = take_leaf(ranking), .size = WIDTH / 2};
    const uint32_t *moved = &leaf_at(ranking, node)->rows[WIDTH / 2];
    upper.first = *row_at(rows, moved[0]);
    memcpy(leaf_at(ranking, upper.node)->rows, moved, upper.size * sizeof *moved);
    return upper;
}

static struct link split_branch(struct ranking *ranking, uint32_t node)
{
    struct link upper = {.node = take_branch(ranking)};
    struct branch *branch = branch_at(ranking, node);
    branch->count = WIDTH / 2;
    upper.first = first_at(branch, branch->count);
    for (uint32_t i = branch->count; i < WIDTH; i++) {
        add_child(branch_at(ranking, upper.node), i - branch->count, link_at(branch, i));
        upper.size += branch->sizes[i];
    }
    return upper;
}

/*
 * Splits a child if it is full. Its parent is not, because splits are made on the way down.
 * `level` is the parent's: the children of a branch at level 1 are leaves.
 */
static bool make_room(struct ranking *ranking, const row_array *rows, struct branch *parent,
                      uint32_t level, uint32_t slot)
{
    uint32_t child = parent->nodes[slot];
    if ((level == 1 ? parent->sizes[slot] : branch_at(ranking, child)->count) < WIDTH) return false;
    struct link upper =
        level == 1 ? split_leaf(ranking, rows, child) : split_branch(ranking, child);
    parent->sizes[slot] -= upper.size;
    add_child(parent, slot + 1, upper);
    return true;
}

/* Finds a row's child by counting, so no load waits for another and no branch is mispredicted. */
static inline uint32_t slot_for(const struct branch *branch, struct row row)
{
    __builtin_prefetch(&branch->nodes[WIDTH / 2]);
    __builtin_prefetch(&branch->sizes[0]);
    __builtin_prefetch(&branch->sizes[WIDTH / 2]);
    uint32_t slot = 0;
    for (uint32_t i = 1; i < branch->count; i++)
        slot += branch->scores[i] < row.score;
    while (slot + 1 < branch->count && !comes_before(row, first_at(branch, slot + 1)))
        slot++;
    return slot;
}

/* Counts how many of every `stride`th of these rows come before `row`. */
static inline uint32_t count_before(const row_array *rows, const uint32_t *numbers, uint32_t count,
                                    uint32_t stride, struct row row)
{
    uint32_t before = 0;
    for (uint32_t i = stride - 1; i < count; i += stride)
        before += comes_before(*row_at(rows, numbers[i]), row);
    return before;
}

/* Most rows miss the cache, so this finds the place in two passes that each load several. */
static void insert_in_leaf(struct leaf *leaf, uint32_t count, const row_array *rows, uint32_t row)
{
    struct row added = *row_at(rows, row);
    uint32_t slot = LEAF_STRIDE * count_before(rows, leaf->rows, count, LEAF_STRIDE, added);
    uint32_t unsure = count - slot < LEAF_STRIDE ? count - slot : LEAF_STRIDE - 1;
    slot += count_before(rows, &leaf->rows[slot], unsure, 1, added);
    memmove(&leaf->rows[slot + 1], &leaf->rows[slot], (count - slot) * sizeof(uint32_t));
    leaf->rows[slot] = row;
}

void ranking_insert(struct ranking *ranking, const row_array *rows, uint32_t row)
{
    if (branch_at(ranking, ranking->root)->count == WIDTH) {
        struct link old_root = {.node = ranking->root, .size = ranking->count};
        ranking->root = take_branch(ranking);
        ranking->height++;
        add_child(branch_at(ranking, ranking->root), 0, old_root);
    }
    struct row added = *row_at(rows, row);
    uint32_t node = ranking->root;
    uint32_t size = ranking->count++;
    for (uint32_t level = ranking->height; level > 0; level--) {
        struct branch *branch = branch_at(ranking, node);
        uint32_t slot = slot_for(branch, added);
        if (make_room(ranking, rows, branch, level, slot)) slot = slot_for(branch, added);
        size = branch->sizes[slot]++;
        node = branch->nodes[slot];
    }
    insert_in_leaf(leaf_at(ranking, node), size, rows, row);
}

/* A path leads from the root to a row. */
struct tree_path {
    struct tree_step {
        struct branch *branch;
        uint32_t slot;
    } steps[HEIGHT_MAX]; /* from the leaf's parent up */
    struct leaf *leaf;
};

static inline void find_leaf(const struct ranking *ranking, struct row row, struct tree_path *path)
{
    assert(ranking->height > 0 && ranking->height <= HEIGHT_MAX);
    uint32_t node = ranking->root;
    for (uint32_t level = ranking->height; level > 0; level--) {
        struct branch *branch = branch_at(ranking, node);
        uint32_t slot = slot_for(branch, row);
        path->steps[level - 1] = (struct tree_step){branch, slot};
        node = branch->nodes[slot];
    }
    path->leaf = leaf_at(ranking, node);
    __builtin_prefetch(&path->leaf->rows[0]);
    __builtin_prefetch(&path->leaf->rows[WIDTH / 2]);
}

static uint32_t slot_in_leaf(const struct leaf *leaf, uint32_t row)
{
    uint32_t slot = 0;
    while (leaf->rows[slot] != row)
        slot++;
    return slot;
}

static void drop_child(struct ranking *ranking, struct branch *parent, uint32_t level,
                       uint32_t slot)
{
    uint32_t node = parent->nodes[slot];
    if (level == 1) {
        leaf_at(ranking, node)->rows[0] = ranking->spare_leaf;
        ranking->spare_leaf = node;
    } else {
        branch_at(ranking, node)->nodes[0] = ranking->spare_branch;
        ranking->spare_branch = node;
    }
    parent->count--;
    for (uint32_t i = slot; i < parent->count; i++)
        set_link(parent, i, link_at(parent, i + 1));
}

/* Joins a thin leaf with a neighbour if both fit easily in one. A branch is freed only if empty. */
static void join_leaf(struct ranking *ranking, struct branch *parent, uint32_t slot)
{
    if (parent->count == 1) return;
    uint32_t lower = slot > 0 ? slot - 1 : 0;
    uint32_t upper = lower + 1;
    if (parent->sizes[lower] + parent->sizes[upper] > BUILT_WIDTH) return;

    memcpy(&leaf_at(ranking, parent->nodes[lower])->rows[parent->sizes[lower]],
           leaf_at(ranking, parent->nodes[upper])->rows, parent->sizes[upper] * sizeof(uint32_t));
    parent->sizes[lower] += parent->sizes[upper];
    drop_child(ranking, parent, 1, upper);
}

void ranking_remove(struct ranking *ranking, const row_array *rows, uint32_t row)
{
    struct tree_path path;
    find_leaf(ranking, *row_at(rows, row), &path);
    struct tree_step last = path.steps[0];
    uint32_t left = last.branch->sizes[last.slot] - 1;
    uint32_t slot = slot_in_leaf(path.leaf, row);
    memmove(&path.leaf->rows[slot], &path.leaf->rows[slot + 1], (left - slot) * sizeof(uint32_t));
    ranking->count--;

    for (uint32_t level = 1; level <= ranking->height; level++) {
        struct tree_step step = path.steps[level - 1];
        /* An empty tree keeps one leaf, for the next insertion to find. */
        if (--step.branch->sizes[step.slot] == 0 && ranking->count > 0)
            drop_child(ranking, step.branch, level, step.slot);
    }
    if (left > 0 && left < WIDTH / 3) join_leaf(ranking, last.branch, last.slot);
}

uint32_t ranking_place(const struct ranking *ranking, const row_array *rows, uint32_t row)
{
    struct tree_path path;
    find_leaf(ranking, *row_at(rows, row), &path);
    uint32_t place = 0;
    for (uint32_t level = 0; level < ranking->height; level++) {
        for (uint32_t slot = 0; slot < path.steps[level].slot; slot++)
            place += path.steps[level].branch->sizes[slot];
    }
    return place + slot_in_leaf(path.leaf, row);
}

void ranking_range(const struct ranking *ranking, uint32_t start, uint32_t count, uint32_t *out)
{
    assert(start <= ranking->count && count <= ranking->count - start);
    for (uint32_t done = 0; done < count;) {
        uint32_t node = ranking->root;
        uint32_t size = ranking->count;
        uint32_t skip = start + done;
        for (uint32_t level = ranking->height; level > 0; level--) {
            const struct branch *branch = branch_at(ranking, node);
            uint32_t slot = 0;
            for (; skip >= branch->sizes[slot]; slot++)
                skip -= branch->sizes[slot];
            node = branch->nodes[slot];
            size = branch->sizes[slot];
        }
        const struct leaf *leaf = leaf_at(ranking, node);
        while (skip < size && done < count)
            out[done++] = leaf->rows[skip++];
    }
}
