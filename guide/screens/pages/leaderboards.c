#include "guide/screens/pages/leaderboards.h"

#include <stdlib.h>

/* Boards are ordered by this: declared ones in the title's order, then by key and by mode. */
struct board_rank {
    uint32_t declared; /* its number in the rules; NO_ITEM if it has none */
    struct span key;
    int32_t mode;
};

static struct board_rank listed(const struct boards *boards, struct span key, int32_t mode)
{
    return (struct board_rank){names_find(&boards->rules.keys, key) - 1, key, mode};
}

static int compare(const struct board_rank *a, const struct board_rank *b)
{
    if (a->declared != b->declared) return a->declared < b->declared ? -1 : 1;
    int order = span_compare(a->key, b->key);
    return order ? order : (a->mode > b->mode) - (a->mode < b->mode);
}

/* A search finds the board that follows another in a direction, and wraps around at the end. */
struct board_search {
    const struct board_rank *from; /* NULL finds the first. */
    int direction;
    bool has_found;
    bool goes_round;
    struct board_rank found;
};

static void consider(struct board_search *search, struct board_rank board)
{
    bool goes_round = search->from && compare(&board, search->from) * search->direction <= 0;
    bool is_nearer = goes_round == search->goes_round
                         ? compare(&board, &search->found) * search->direction < 0
                         : !goes_round;
    if (search->has_found && !is_nearer) return;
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

static void consider_stored(struct board_search *search, const struct boards *boards)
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

static void consider_on_server(struct board_search *search, struct owner owner)
{
    const struct boards *boards = &owner.viewer->stored->boards;
    struct decoder rows =
        remote_rows(owner.viewer->session, owner_account(owner), CALL_LIST_BOARDS);
    for (struct event row; decoder_next(&rows, &row);) {
        if (row.type == EVENT_board_row)
            consider(search, listed(boards, row.board_row.board, row.board_row.mode));
    }
}

static struct board_choice choose(struct owner owner, struct board_search search)
{
    if (owner.viewer->session->remote)
        consider_on_server(&search, owner);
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
    return choose(owner, (struct board_search){.direction = 1});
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

static uint32_t count_rows(struct owner owner, enum page_id page)
{
    (void)page;
    const struct boards *boards = &owner.viewer->stored->boards;
    return owner.viewer->session->remote || boards->rules.definitions.count > 0 ||
           boards->all.count > 0;
}

static void list_boards(struct action_context *context, struct owner owner)
{
    (void)owner;
    context->screen->system.has_asked_for_boards = true;
    context->reaction.effect.kind = EFFECT_LIST_BOARDS;
}

static void fold(struct session *session, const struct event *event)
{
    struct system_guide *system = &session->guide->screen.system;
    /* An earlier screen's read may still have been on its way. */
    if (event->type == EVENT_answer && event->answer.request == CALL_BROWSE_BOARD)
        system->has_board_rows =
            event->answer.outcome == PLAYLOG_OK && event->answer.call == system->board_call;
    if (event->type == EVENT_service_call && event->service_call.request == CALL_BROWSE_BOARD)
        system->board_call = session->sequence;
}

static void change_board(struct action_context *context, struct owner owner, int direction)
{
    struct system_guide *system = &context->screen->system;
    const struct boards *boards = &owner.viewer->stored->boards;
    struct board_choice now = leaderboards_current(owner);
    struct board_rank from = listed(boards, span_of(now.key), now.mode);
    system->has_board_rows = false;
    system->board = choose(owner, (struct board_search){.from = &from, .direction = direction});
    system->has_left_player = false;
    context->reaction.sound = SOUND_MOVE;
}

static void scroll(struct action_context *context, struct owner owner, int64_t rows)
{
    struct system_guide *system = &context->screen->system;
    playlog_page *page = leaderboards_read(owner);
    if (page && (rows < 0 ? page->can_page_up : page->can_page_down)) {
        int64_t start = page->start + rows;
        if (start + BOARD_PAGE_ROWS > page->total) start = (int64_t)page->total - BOARD_PAGE_ROWS;
        system->board_start = start < 0 ? 0 : (uint32_t)start;
        system->has_left_player = true;
        context->reaction.sound = SOUND_MOVE;
    }
    free(page);
}

static bool browse(struct action_context *context, struct owner owner)
{
    struct system_guide *system = &context->screen->system;
    enum guide_action action = context->action->action;
    if (action == ACTION_LEFT || action == ACTION_RIGHT) {
        change_board(context, owner, action == ACTION_LEFT ? -1 : 1);
    } else if (action == ACTION_UP || action == ACTION_PAGE_UP) {
        scroll(context, owner, -BOARD_PAGE_ROWS);
    } else if (action == ACTION_DOWN || action == ACTION_PAGE_DOWN) {
        scroll(context, owner, BOARD_PAGE_ROWS);
    } else if (action == ACTION_SCROLL_UP || action == ACTION_SCROLL_DOWN) {
        scroll(context, owner, action == ACTION_SCROLL_UP ? -1 : 1);
    } else if (action == ACTION_ACCEPT) {
        system->has_left_player = !system->has_left_player;
        system->board_start = 0;
        context->reaction.sound = SOUND_ACCEPT;
    } else {
        return false;
    }
    return true;
}

static bool act(struct action_context *context, struct owner owner)
{
    if (!owner.viewer->session->remote) return browse(context, owner);
    /* Only one read is made at a time, so that an answer is always to what the page last asked. */
    if (leaderboards_are_awaited(owner)) return context->action->action != ACTION_BACK;
    if (!owner.system->has_board_rows && context->action->action == ACTION_ACCEPT) {
        list_boards(context, owner);
        return true;
    }
    bool is_taken = browse(context, owner);
    if (context->reaction.sound) context->reaction.effect.kind = EFFECT_READ_BOARD;
    return is_taken;
}

const struct page_rules leaderboards_rules = {count_rows, .open = list_boards, .act = act,
                                              .fold = fold};
