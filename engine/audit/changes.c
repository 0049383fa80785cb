#include "engine/audit/changes.h"

static const char *const change_list[] = {"catalog", "boardRules", "award", "stat", "row"};
const struct vocabulary change_words = {change_list, COUNT_OF(change_list)};

/* Each kind takes two passes: over all that `after` has, then over what only `before` has. */
struct change_pass {
    struct state *listed;
    struct state *other;
    bool lists_after;
    change_visitor *visit;
    void *context;
};

static const struct state *later_state(const struct change_pass *pass)
{
    return pass->lists_after ? pass->listed : pass->other;
}

/* Returns the key as the other state has it, which may be from before a rename. */
static struct span their_key(const struct renames *renames, const struct names *theirs,
                             struct span key)
{
    uint32_t number = renames_find(renames, theirs, key);
    return number ? names_get(theirs, number) : key;
}

/* Reports a change if the sides differ. `change` has its kind and key, and `ours` is present. */
static void compare(const struct change_pass *pass, struct state_change change, gamer_id gamer,
                    struct change_side ours, struct change_side theirs, bool differs_otherwise)
{
    if (theirs.is_present &&
        (!pass->lists_after || (decimal_equal(ours.value, theirs.value) && !differs_otherwise)))
        return;
    change.gamertag = names_get(&pass->listed->gamers, gamer);
    change.before = pass->lists_after ? theirs : ours;
    change.after = pass->lists_after ? ours : theirs;
    pass->visit(pass->context, &change);
}

static struct change_side side_of(bool is_present, int64_t value)
{
    return (struct change_side){is_present, decimal_of(value)};
}

static struct change_side award_side(const struct award *award)
{
    return award && !award->is_revoked ? side_of(true, award->earned) : (struct change_side){0};
}

static void compare_awards(const struct change_pass *pass)
{
    const struct awards *awards = &pass->listed->awards;
    for (uint32_t i = 0; i < awards->all.count; i++) {
        gamer_id gamer = keyed_index_owner(&awards->keyed_index, i);
        struct state_change change = {.kind = CHANGE_AWARD,
                                      .key = keyed_index_key(&awards->keyed_index, i)};
        if (awards->all.items[i].is_revoked) continue;
        struct span key = their_key(&later_state(pass)->awards.renames,
                                    &pass->other->awards.keyed_index.keys, change.key);
        compare(pass, change, gamer, award_side(&awards->all.items[i]),
                award_side(awards_find(&pass->other->awards, gamer, key)), false);
    }
}

static void compare_stats(const struct change_pass *pass)
{
    const struct stats *stats = &pass->listed->stats;
    for (uint32_t i = 0; i < stats->all.count; i++) {
        gamer_id gamer = keyed_index_owner(&stats->keyed_index, i);
        struct state_change change = {.kind = CHANGE_STAT,
                                      .key = keyed_index_key(&stats->keyed_index, i)};
        struct tally theirs = stats_get(&pass->other->stats, gamer, change.key);
        compare(pass, change, gamer, (struct change_side){true, tally_number(stats->all.items[i])},
                (struct change_side){theirs.is_set, tally_number(theirs)}, false);
    }
}

static void compare_board(const struct change_pass *pass, const struct board *board)
{
    struct state_change change = {
        CHANGE_ROW, .key = names_get(&pass->listed->boards.keys, board->key), .board = board};
    struct span key =
        their_key(&later_state(pass)->boards.renames, &pass->other->boards.keys, change.key);
    const struct board *other = boards_find(&pass->other->boards, key, board->mode, board->season);
    for (uint32_t row = 0; row < board->rows.count; row++) {
        gamer_id gamer = board_gamer(board, row);
        uint32_t their_row = other ? board_find(other, gamer) : NO_ITEM;
        struct change_side theirs = {0};
        bool columns_differ = false;
        if (their_row != NO_ITEM) {
            theirs = side_of(true, board_rating(other, their_row));
            columns_differ =
                !span_equal(board_columns(board, row), board_columns(other, their_row));
        }
        compare(pass, change, gamer, side_of(true, board_rating(board, row)), theirs,
                columns_differ);
    }
}

static void compare_boards(const struct change_pass *pass)
{
    for (uint32_t i = 0; i < pass->listed->boards.all.count; i++)
        compare_board(pass, &pass->listed->boards.all.items[i]);
}

static void compare_titles(const struct state *before, const struct state *after,
                           change_visitor *visit, void *context)
{
    const struct catalog *catalogs[] = {&before->catalog, &after->catalog};
    if (catalogs[0]->present != catalogs[1]->present ||
        !span_equal(buffer_span(&catalogs[0]->encoded), buffer_span(&catalogs[1]->encoded)))
        visit(context, &(struct state_change){
                           CHANGE_CATALOG,
                           .before = side_of(catalogs[0]->present, catalogs[0]->entries.count),
                           .after = side_of(catalogs[1]->present, catalogs[1]->entries.count)});
    const struct rules *rules[] = {&before->boards.rules, &after->boards.rules};
    if (!span_equal(buffer_span(&rules[0]->encoded), buffer_span(&rules[1]->encoded)))
        visit(context, &(struct state_change){CHANGE_BOARD_RULES,
                                              .before = side_of(true, rules[0]->definitions.count),
                                              .after = side_of(true, rules[1]->definitions.count)});
}

void visit_changes(struct state *before, struct state *after, change_visitor *visit, void *context)
{
    static void (*const kinds[])(const struct change_pass *) = {compare_awards, compare_stats,
                                                                compare_boards};
    compare_titles(before, after, visit, context);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        kinds[i](&(struct change_pass){after, before, true, visit, context});
        kinds[i](&(struct change_pass){before, after, false, visit, context});
    }
}
