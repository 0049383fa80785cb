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

bool leaderboards_are_awaited(struct owner owner)
{
    const struct session *session = owner.viewer->session;
    uint32_t seat = owner_account(owner);
    return remote_latest(session, seat, CALL_LIST_BOARDS)->waiting > 0 ||
           remote_latest(session, seat, CALL_BROWSE_BOARD)->waiting > 0;
}

static void consider_stored(struct search *search, const struct boards *boards)
{
    for (uint32_t i = 0; i < boards->rules.definitions.count; i++) {
        struct span key = boards->rules.definitions.items[i].key;
        if (!names_find(&boards->keys, key)) consider(search, listed(boards, key, 0));
    }
    for (uint32_t i = 0; i < boards->all.count; i++) {
        const struct board *board = &boards->all.items[i];
        consider(search, listed(boards, names_get(&boards->keys, board->key), board->mode));
    }
}

static void consider_served(struct search *search, struct owner owner)
{
    struct event row;
    for (struct decoder rows =
             remote_rows(owner.viewer->session, owner_account(owner), CALL_LIST_BOARDS);
         decoder_next(&rows, &row);) {
        if (row.type == EVENT_board_row)
            consider(search, listed(&owner.viewer->stored->boards, row.board_row.board,
                                    row.board_row.mode));
    }
}

static struct board_choice choose(struct owner owner, struct search search)
{
    if (owner.viewer->session->remote)
        consider_served(&search, owner);
    else
        consider_stored(&search, &owner.viewer->stored->boards);
    struct board_choice choice = {0};
    if (!search.has_found || !is_storable_key(search.found.key)) return choice;
    choice.is_set = true;
    choice.mode = search.found.mode;
    if (search.found.key.size > 0) memcpy(choice.key, search.found.key.data, search.found.key.size);
    return choice;
}

struct board_choice leaderboards_current(struct owner owner)
{
    if (owner.system->board.is_set) return owner.system->board;
    return choose(owner, (struct search){.direction = 1});
}

playlog_query leaderboards_query(struct owner owner, const struct board_choice *board)
{
    bool is_centred = !owner.system->has_left_player && owner.seat->kind != SEAT_GUEST;
    return (playlog_query){
        .size = sizeof(playlog_query),
        .board = board->key,
        .mode = board->mode,
        .page_size = BOARD_PAGE_ROWS,
        .start = owner.system->board_start,
        .around = is_centred ? owner.seat->gamertag : NULL,
    };
}

playlog_page *leaderboards_read(struct owner owner)
{
    struct board_choice board = leaderboards_current(owner);
    playlog_query query = leaderboards_query(owner, &board);
    if (owner.viewer->session->remote) {
        if (!board.is_set || !owner.system->has_board_rows) return NULL;
        return view_remote_page(owner.viewer, owner_account(owner), CALL_BROWSE_BOARD, &query);
    }
    playlog_page *page = NULL;
    if (!board.is_set || view_page(owner.viewer, &query, &page) != PLAYLOG_OK) return NULL;
    if (page->count == BOARD_PAGE_ROWS || page->start == 0) return page;

    /* The last page is a full one too. */
    query.start = leaderboards_last_start(page);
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
    if (owner.viewer->session->remote) return (struct extent){1, 1};
    const struct boards *boards = &owner.viewer->stored->boards;
    return (struct extent){boards->rules.definitions.count > 0 || boards->all.count > 0, 1};
}

static void change_board(struct turn *turn, struct owner owner, int direction)
{
    struct system_guide *system = &turn->screen->system;
    const struct boards *boards = &owner.viewer->stored->boards;
    struct board_choice now = leaderboards_current(owner);
    struct listed_board from = listed(boards, span_of(now.key), now.mode);
    system->has_board_rows = false;
    system->board = choose(owner, (struct search){.from = &from, .direction = direction});
    system->has_left_player = false;
    turn->reaction.cue = CUE_MOVE;
}

static void scroll(struct turn *turn, struct owner owner, int64_t rows)
{
    struct system_guide *system = &turn->screen->system;
    playlog_page *page = leaderboards_read(owner);
    if (page && (rows < 0 ? page->can_page_up : page->can_page_down)) {
        int64_t start = page->start + rows;
        if (start + BOARD_PAGE_ROWS > page->total) start = (int64_t)page->total - BOARD_PAGE_ROWS;
        system->board_start = start < 0 ? 0 : (uint32_t)start;
        system->has_left_player = true;
        turn->reaction.cue = CUE_MOVE;
    }
    free(page);
}

static bool browse(struct turn *turn, struct owner owner)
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

static bool act(struct turn *turn, struct owner owner)
{
    if (!owner.viewer->session->remote) return browse(turn, owner);
    /* One read at a time, so that an answer is always to what the page last asked. */
    if (leaderboards_are_awaited(owner)) return turn->action->action != ACTION_BACK;
    if (!owner.system->has_board_rows && turn->action->action == ACTION_ACCEPT) {
        system_arrive(turn);
        return true;
    }
    bool is_taken = browse(turn, owner);
    if (turn->reaction.cue) turn->reaction.wish = WISH_READ_BOARD;
    return is_taken;
}

const struct page_rules leaderboards_rules = {.extent = extent, .act = act};
