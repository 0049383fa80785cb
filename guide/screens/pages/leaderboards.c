#include "guide/screens/pages/leaderboards.h"

#include <stdlib.h>

/* Declared boards come first, in the title's order; then by key, and by mode. */
struct listed_board {
    uint32_t declared; /* its number in the rules; NO_ITEM if it has none */
    struct span key;
    int32_t mode;
};

static struct listed_board listed(const struct boards *boards, struct span key, int32_t mode)
{
    return (struct listed_board){names_find(&boards->rules.keys, key) - 1, key, mode};
}

static int compare(const struct listed_board *a, const struct listed_board *b)
{
    if (a->declared != b->declared) return a->declared < b->declared ? -1 : 1;
    int order = span_compare(a->key, b->key);
    return order ? order : (a->mode > b->mode) - (a->mode < b->mode);
}

/* Looks for the board that follows another in a direction, going round at the end. */
struct search {
    const struct listed_board *from; /* NULL finds the first. */
    int direction;
    bool has_found;
    bool goes_round;
    struct listed_board found;
};

static void consider(struct search *search, struct listed_board board)
{
    bool goes_round = search->from && compare(&board, search->from) * search->direction <= 0;
    if (search->has_found && goes_round != search->goes_round) {
        if (goes_round) return;
    } else if (search->has_found && compare(&board, &search->found) * search->direction >= 0) {
        return;
    }
    search->has_found = true;
    search->goes_round = goes_round;
    search->found = board;
}

static struct board_choice choose(const struct boards *boards, struct search search)
{
    for (uint32_t i = 0; i < boards->rules.definitions.count; i++) {
        struct span key = boards->rules.definitions.items[i].key;
        if (!names_find(&boards->keys, key)) consider(&search, listed(boards, key, 0));
    }
    for (uint32_t i = 0; i < boards->all.count; i++) {
        const struct board *board = &boards->all.items[i];
        consider(&search, listed(boards, names_get(&boards->keys, board->key), board->mode));
    }
    struct board_choice choice = {0};
    if (!search.has_found || !is_storable_key(search.found.key)) return choice;
    choice.is_set = true;
    choice.mode = search.found.mode;
    if (search.found.key.size > 0) memcpy(choice.key, search.found.key.data, search.found.key.size);
    return choice;
}

static struct board_choice current(struct owner owner, const struct system_guide *system)
{
    if (system->board.is_set) return system->board;
    return choose(&owner.viewer->stored->boards, (struct search){.direction = 1});
}

playlog_page *leaderboards_read(struct owner owner, const struct system_guide *system)
{
    struct board_choice board = current(owner, system);
    playlog_query query = {
        .size = sizeof query,
        .board = board.key,
        .mode = board.mode,
        .page_size = BOARD_PAGE_ROWS,
        .start = system->board_start,
        .around = system->has_left_player ? NULL : owner.seat->profile.gamertag,
    };
    playlog_page *page = NULL;
    if (!board.is_set || view_page(owner.viewer, &query, &page) != PLAYLOG_OK) return NULL;
    if (page->count == BOARD_PAGE_ROWS || page->start == 0) return page;

    /* The last page is a full one too. */
    query.start = page->total > BOARD_PAGE_ROWS ? page->total - BOARD_PAGE_ROWS : 0;
    query.around = NULL;
    free(page);
    return view_page(owner.viewer, &query, &page) == PLAYLOG_OK ? page : NULL;
}

const playlog_entry *leaderboards_own_entry(struct owner owner, const playlog_page *page)
{
    for (uint32_t i = 0; page && i < page->count; i++) {
        if (page->entries[i]->gamer == owner.viewer->session->players[owner.seat->player])
            return page->entries[i];
    }
    return NULL;
}

static struct extent extent(struct owner owner, enum page_id page)
{
    (void)page;
    const struct boards *boards = &owner.viewer->stored->boards;
    return (struct extent){boards->rules.definitions.count > 0 || boards->all.count > 0, 1};
}

static void change_board(struct turn *turn, struct owner owner, int direction)
{
    struct system_guide *system = &turn->screen->system;
    const struct boards *boards = &owner.viewer->stored->boards;
    struct board_choice now = current(owner, system);
    struct listed_board from = listed(boards, span_of(now.key), now.mode);
    system->board = choose(boards, (struct search){.from = &from, .direction = direction});
    system->has_left_player = false;
    turn->reaction.cue = CUE_MOVE;
}

static void scroll(struct turn *turn, struct owner owner, int64_t rows)
{
    struct system_guide *system = &turn->screen->system;
    playlog_page *page = leaderboards_read(owner, system);
    if (page && (rows < 0 ? page->can_page_up : page->can_page_down)) {
        int64_t start = page->start + rows;
        system->board_start = start < 0 ? 0 : (uint32_t)start;
        system->has_left_player = true;
        turn->reaction.cue = CUE_MOVE;
    }
    free(page);
}

static bool act(struct turn *turn, struct owner owner)
{
    struct system_guide *system = &turn->screen->system;
    enum guide_action action = turn->action->action;
    if (action == ACTION_LEFT || action == ACTION_RIGHT) {
        change_board(turn, owner, action == ACTION_LEFT ? -1 : 1);
    } else if (action == ACTION_UP || action == ACTION_PAGE_UP) {
        scroll(turn, owner, -BOARD_PAGE_ROWS);
    } else if (action == ACTION_DOWN || action == ACTION_PAGE_DOWN) {
        scroll(turn, owner, BOARD_PAGE_ROWS);
    } else if (action == ACTION_SCROLL_UP || action == ACTION_SCROLL_DOWN) {
        scroll(turn, owner, action == ACTION_SCROLL_UP ? -1 : 1);
    } else if (action == ACTION_ACCEPT) {
        system->has_left_player = !system->has_left_player;
        system->board_start = 0;
        turn->reaction.cue = CUE_ACCEPT;
    } else {
        return false;
    }
    return true;
}

const struct page_rules leaderboards_rules = {extent, act};
