#include "projections/boards/ranking.h"

#include <assert.h>
#include <stdlib.h>

#define NO_NODE UINT32_MAX

enum {
    LEAF_WIDTH = 30, /* With its header, a leaf is two cache lines. */
    BRANCH_WIDTH = 32,
    BUILT_WIDTH = 26, /* A new tree leaves room, or the first changes would split every node. */
};

struct leaf {
    uint32_t parent;
    uint32_t count;
    uint32_t rows[LEAF_WIDTH];
};

/* A child, as its parent knows it. No row beneath it comes before `first`. */
struct link {
    uint32_t node;
    uint32_t size;
    struct standing first;
};

struct branch {
    uint32_t parent;
    uint32_t count;
    uint32_t nodes[BRANCH_WIDTH];
    uint32_t sizes[BRANCH_WIDTH];
    struct standing firsts[BRANCH_WIDTH];
};

static bool comes_before(struct standing a, struct standing b)
{
    return a.score != b.score ? a.score < b.score : a.reached < b.reached;
}

static uint32_t slot_of(const uint32_t *items, uint32_t item)
{
    uint32_t slot = 0;
    while (items[slot] != item)
        slot++;
    return slot;
}

void ranking_free(struct ranking *ranking)
{
    free(ranking->leaves.items);
    free(ranking->branches.items);
    *ranking = (struct ranking){0};
}

static uint32_t take_leaf(struct ranking *ranking)
{
    uint32_t node = ranking->spare_leaf;
    if (node == NO_NODE)
        node = ranking->leaves.count++;
    else
        ranking->spare_leaf = ranking->leaves.items[node].parent;
    ranking->leaves.items[node].count = 0;
    return node;
}

static uint32_t take_branch(struct ranking *ranking)
{
    uint32_t node = ranking->spare_branch;
    if (node == NO_NODE)
        node = ranking->branches.count++;
    else
        ranking->spare_branch = ranking->branches.items[node].parent;
    ranking->branches.items[node].count = 0;
    ranking->branches.items[node].parent = NO_NODE;
    return node;
}

static void append_row(struct ranking *ranking, uint32_t node, struct row *rows, uint32_t row)
{
    struct leaf *leaf = &ranking->leaves.items[node];
    leaf->rows[leaf->count++] = row;
    rows[row].leaf = node;
}

static struct link link_at(const struct branch *branch, uint32_t slot)
{
    return (struct link){branch->nodes[slot], branch->sizes[slot], branch->firsts[slot]};
}

static void set_link(struct branch *branch, uint32_t slot, struct link link)
{
    branch->nodes[slot] = link.node;
    branch->sizes[slot] = link.size;
    branch->firsts[slot] = link.first;
}

/* `level` is the parent's: the children of a branch at level 1 are leaves. */
static void add_child(struct ranking *ranking, uint32_t parent, uint32_t level, uint32_t slot,
                      struct link child)
{
    struct branch *branch = &ranking->branches.items[parent];
    for (uint32_t i = branch->count++; i > slot; i--)
        set_link(branch, i, link_at(branch, i - 1));
    set_link(branch, slot, child);
    if (level == 1)
        ranking->leaves.items[child.node].parent = parent;
    else
        ranking->branches.items[child.node].parent = parent;
}

struct sort_item {
    struct standing standing;
    uint32_t row;
};

static int compare_items(const void *left, const void *right)
{
    const struct sort_item *a = left;
    const struct sort_item *b = right;
    return comes_before(b->standing, a->standing) - comes_before(a->standing, b->standing);
}

static bool is_in_order(const struct row *rows, uint32_t count)
{
    for (uint32_t row = 1; row < count; row++) {
        if (comes_before(rows[row].standing, rows[row - 1].standing)) return false;
    }
    return true;
}

static struct sort_item *sort_rows(const struct row *rows, uint32_t count)
{
    struct sort_item *items = calloc(count, sizeof *items);
    if (!items) return NULL;
    for (uint32_t row = 0; row < count; row++)
        items[row] = (struct sort_item){rows[row].standing, row};
    qsort(items, count, sizeof *items, compare_items);
    return items;
}

/* Puts a level of branches over `links`, which then lists those branches. Returns their count. */
static uint32_t build_level(struct ranking *ranking, struct link *links, uint32_t count)
{
    uint32_t built = 0;
    ranking->height++;
    for (uint32_t start = 0; start < count; start += BUILT_WIDTH) {
        struct link parent = {.node = take_branch(ranking), .first = links[start].first};
        for (uint32_t i = start; i < count && i < start + BUILT_WIDTH; i++) {
            add_child(ranking, parent.node, ranking->height, i - start, links[i]);
            parent.size += links[i].size;
        }
        links[built++] = parent;
    }
    return built;
}

/* `sorted` is NULL if the rows are in order. */
static bool build_tree(struct ranking *ranking, struct row *rows, const struct sort_item *sorted)
{
    uint32_t count = ranking->count ? (ranking->count - 1) / BUILT_WIDTH + 1 : 1;
    struct link *links = calloc(count, sizeof *links);
    bool enough = links && array_reserve(&ranking->leaves, count);
    for (uint32_t i = 0; enough && i < count; i++)
        links[i].node = take_leaf(ranking);
    for (uint32_t place = 0; enough && place < ranking->count; place++) {
        uint32_t row = sorted ? sorted[place].row : place;
        struct link *link = &links[place / BUILT_WIDTH];
        if (link->size++ == 0) link->first = rows[row].standing;
        append_row(ranking, link->node, rows, row);
    }
    while (enough && (count > 1 || ranking->height == 0)) {
        enough = array_reserve(&ranking->branches, count / BUILT_WIDTH + 1);
        if (enough) count = build_level(ranking, links, count);
    }
    if (enough) ranking->root = links[0].node;
    free(links);
    return enough;
}

bool ranking_build(struct ranking *ranking, struct row *rows, uint32_t count)
{
    struct sort_item *sorted = NULL;
    if (!is_in_order(rows, count)) {
        sorted = sort_rows(rows, count);
        if (!sorted) return false;
    }
    *ranking = (struct ranking){.spare_leaf = NO_NODE, .spare_branch = NO_NODE, .count = count};
    bool built = build_tree(ranking, rows, sorted);
    free(sorted);
    if (!built) ranking_free(ranking);
    return built;
}

bool ranking_reserve(struct ranking *ranking)
{
    return array_reserve(&ranking->leaves, 1) &&
           array_reserve(&ranking->branches, ranking->height + 1);
}

static struct link split_leaf(struct ranking *ranking, struct row *rows, uint32_t node)
{
    struct link upper = {.node = take_leaf(ranking), .size = LEAF_WIDTH / 2};
    struct leaf *leaf = &ranking->leaves.items[node];
    leaf->count -= upper.size;
    upper.first = rows[leaf->rows[leaf->count]].standing;
    for (uint32_t i = 0; i < upper.size; i++)
        append_row(ranking, upper.node, rows, leaf->rows[leaf->count + i]);
    return upper;
}

static struct link split_branch(struct ranking *ranking, uint32_t node, uint32_t level)
{
    struct link upper = {.node = take_branch(ranking)};
    struct branch *branch = &ranking->branches.items[node];
    branch->count = BRANCH_WIDTH / 2;
    upper.first = branch->firsts[branch->count];
    for (uint32_t i = branch->count; i < BRANCH_WIDTH; i++) {
        add_child(ranking, upper.node, level, i - branch->count, link_at(branch, i));
        upper.size += branch->sizes[i];
    }
    return upper;
}

/* Splits a child if it is full. Its parent is not, because splits are made on the way down. */
static bool make_room(struct ranking *ranking, struct row *rows, uint32_t parent, uint32_t level,
                      uint32_t slot)
{
    struct branch *branch = &ranking->branches.items[parent];
    uint32_t child = branch->nodes[slot];
    bool full = level == 1 ? branch->sizes[slot] == LEAF_WIDTH
                           : ranking->branches.items[child].count == BRANCH_WIDTH;
    if (!full) return false;
    struct link upper =
        level == 1 ? split_leaf(ranking, rows, child) : split_branch(ranking, child, level - 1);
    branch->sizes[slot] -= upper.size;
    add_child(ranking, parent, level, slot + 1, upper);
    return true;
}

static uint32_t slot_for(const struct branch *branch, struct standing standing)
{
    uint32_t slot = 0;
    for (uint32_t left = branch->count; left > 1; left -= left / 2) {
        uint32_t middle = slot + left / 2;
        slot = comes_before(standing, branch->firsts[middle]) ? slot : middle;
    }
    return slot;
}

static void insert_in_leaf(struct leaf *leaf, const struct row *rows, uint32_t row)
{
    /* A count, not a search: its loads do not wait for each other, and most miss the cache. */
    struct standing standing = rows[row].standing;
    uint32_t slot = 0;
    for (uint32_t i = 0; i < leaf->count; i++)
        slot += comes_before(rows[leaf->rows[i]].standing, standing);
    memmove(&leaf->rows[slot + 1], &leaf->rows[slot], (leaf->count - slot) * sizeof(uint32_t));
    leaf->rows[slot] = row;
    leaf->count++;
}

void ranking_insert(struct ranking *ranking, struct row *rows, uint32_t row)
{
    if (ranking->branches.items[ranking->root].count == BRANCH_WIDTH) {
        struct link old_root = {.node = ranking->root, .size = ranking->count};
        ranking->root = take_branch(ranking);
        add_child(ranking, ranking->root, ++ranking->height, 0, old_root);
    }
    uint32_t node = ranking->root;
    for (uint32_t level = ranking->height; level > 0; level--) {
        struct branch *branch = &ranking->branches.items[node];
        uint32_t slot = slot_for(branch, rows[row].standing);
        if (make_room(ranking, rows, node, level, slot))
            slot = slot_for(branch, rows[row].standing);
        branch->sizes[slot]++;
        node = branch->nodes[slot];
    }
    insert_in_leaf(&ranking->leaves.items[node], rows, row);
    rows[row].leaf = node;
    ranking->count++;
}

/* Unlinks an empty leaf, and each branch that this leaves without children. */
static void drop_leaf(struct ranking *ranking, uint32_t node)
{
    uint32_t parent = ranking->leaves.items[node].parent;
    ranking->leaves.items[node].parent = ranking->spare_leaf;
    ranking->spare_leaf = node;
    for (;;) {
        struct branch *branch = &ranking->branches.items[parent];
        branch->count--;
        for (uint32_t i = slot_of(branch->nodes, node); i < branch->count; i++)
            set_link(branch, i, link_at(branch, i + 1));
        if (branch->count > 0) return;
        assert(parent != ranking->root);
        node = parent;
        parent = branch->parent;
        branch->parent = ranking->spare_branch;
        ranking->spare_branch = node;
    }
}

/* Joins a thin leaf with a neighbour if both fit easily in one. Branches only go when empty. */
static void join_leaf(struct ranking *ranking, struct row *rows, uint32_t node)
{
    struct branch *branch = &ranking->branches.items[ranking->leaves.items[node].parent];
    if (branch->count == 1) return;
    uint32_t slot = slot_of(branch->nodes, node);
    uint32_t lower = slot > 0 ? slot - 1 : 0;
    if (branch->sizes[lower] + branch->sizes[lower + 1] > BUILT_WIDTH) return;

    const struct leaf *upper = &ranking->leaves.items[branch->nodes[lower + 1]];
    for (uint32_t i = 0; i < upper->count; i++)
        append_row(ranking, branch->nodes[lower], rows, upper->rows[i]);
    branch->sizes[lower] += upper->count;
    drop_leaf(ranking, branch->nodes[lower + 1]);
}

void ranking_remove(struct ranking *ranking, struct row *rows, uint32_t row)
{
    uint32_t node = rows[row].leaf;
    struct leaf *leaf = &ranking->leaves.items[node];
    uint32_t slot = slot_of(leaf->rows, row);
    leaf->count--;
    memmove(&leaf->rows[slot], &leaf->rows[slot + 1], (leaf->count - slot) * sizeof(uint32_t));
    ranking->count--;

    for (uint32_t child = node, parent = leaf->parent; parent != NO_NODE;) {
        struct branch *branch = &ranking->branches.items[parent];
        branch->sizes[slot_of(branch->nodes, child)]--;
        child = parent;
        parent = branch->parent;
    }
    if (leaf->count == 0 && ranking->count > 0)
        drop_leaf(ranking, node);
    else if (leaf->count < LEAF_WIDTH / 3)
        join_leaf(ranking, rows, node);
}

uint32_t ranking_place(const struct ranking *ranking, const struct row *rows, uint32_t row)
{
    uint32_t child = rows[row].leaf;
    const struct leaf *leaf = &ranking->leaves.items[child];
    uint32_t place = slot_of(leaf->rows, row);
    for (uint32_t parent = leaf->parent; parent != NO_NODE;) {
        const struct branch *branch = &ranking->branches.items[parent];
        for (uint32_t slot = 0; branch->nodes[slot] != child; slot++)
            place += branch->sizes[slot];
        child = parent;
        parent = branch->parent;
    }
    return place;
}

void ranking_range(const struct ranking *ranking, uint32_t start, uint32_t count, uint32_t *out)
{
    assert(start <= ranking->count && count <= ranking->count - start);
    for (uint32_t done = 0; done < count;) {
        uint32_t node = ranking->root;
        uint32_t skip = start + done;
        for (uint32_t level = ranking->height; level > 0; level--) {
            const struct branch *branch = &ranking->branches.items[node];
            uint32_t slot = 0;
            for (; skip >= branch->sizes[slot]; slot++)
                skip -= branch->sizes[slot];
            node = branch->nodes[slot];
        }
        const struct leaf *leaf = &ranking->leaves.items[node];
        while (skip < leaf->count && done < count)
            out[done++] = leaf->rows[skip++];
    }
}
