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

/* Every port from XNA has four boards with no title, which most games never use. */
static bool is_hidden_while_empty(struct owner owner, struct span key)
{
    const struct boards *boards = &owner.viewer->stored->boards;
    uint32_t declared = listed(boards, key, 0).declared;
    return owner.viewer->session->is_xna_port && declared != NO_ITEM &&
           boards->rules.definitions.items[declared].title.size == 0;
}

static void consider_stored(struct board_search *search, struct owner owner)
{
    const struct boards *boards = &owner.viewer->stored->boards;
    for (uint32_t i = 0; i < boards->rules.definitions.count; i++) {
        struct span key = boards->rules.definitions.items[i].key;
        if (is_hidden_while_empty(owner, key)) continue;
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
        if (row.type != EVENT_board_row) continue;
        if (row.board_row.total == 0 && is_hidden_while_empty(owner, row.board_row.board)) continue;
        consider(search, listed(boards, row.board_row.board, row.board_row.mode));
    }
}

static struct board_choice choose(struct owner owner, struct board_search search)
{
    if (owner_is_online(owner))
        consider_on_server(&search, owner);
    else
        consider_stored(&search, owner);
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
    const struct board_view *view = &owner.system->board_view;
    bool is_centred = !view->has_left_player && owner.seat->kind != SEAT_GUEST;
    return (playlog_query){
        .size = sizeof(playlog_query),
        .board = board->key,
        .mode = board->mode,
        .page_size = BOARD_PAGE_ROWS,
        .start = view->has_left_player ? view->start : 0,
        .scope = view->shows_friends ? PLAYLOG_SCOPE_FRIENDS : PLAYLOG_SCOPE_EVERYONE,
        .seasons_ago = view->seasons_ago,
        .around = is_centred ? owner.seat->gamertag : NULL,
    };
}

playlog_page *leaderboards_read(struct owner owner)
{
    struct board_choice board = leaderboards_current(owner);
    playlog_query query = leaderboards_query(owner, &board);
    if (owner_is_online(owner)) {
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
    if (owner_is_online(owner) || owner.viewer->stored->boards.all.count > 0) return 1;
    struct board_search search = {.direction = 1};
    consider_stored(&search, owner);
    return search.has_found;
}

static void list_boards(struct action_context *context, struct owner owner)
{
    context->screen->system.has_board_rows &= owner.system->has_asked_for_boards;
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
    system->board_view = (struct board_view){.shows_friends = system->board_view.shows_friends};
    context->reaction.sound = SOUND_MOVE;
}

bool leaderboards_has_filter(struct owner owner, const playlog_page *page, enum board_filter filter)
{
    if (!page || !leaderboards_has_row_focus(owner)) return false;
    return filter <= FILTER_FRIENDS ? seat_is_account(owner.seat) : page->season_end > 0;
}

static bool has_part(struct owner owner, const playlog_page *page, enum board_part part)
{
    if (part == BOARD_FILTERS)
        return leaderboards_has_filter(owner, page, FILTER_EVERYONE) ||
               leaderboards_has_filter(owner, page, FILTER_EARLIER);
    return part == BOARD_SELECTOR || (page && page->count > 0);
}

struct board_view leaderboards_view(struct owner owner, const playlog_page *page)
{
    struct board_view view = owner.system->board_view;
    while (!has_part(owner, page, view.part))
        view.part--;
    if (!leaderboards_has_filter(owner, page, view.filter))
        view.filter = seat_is_account(owner.seat) ? FILTER_EVERYONE : FILTER_EARLIER;
    if (view.part != BOARD_ROWS) return view;
    if (view.place < page->start) view.place = page->start;
    if (view.place - page->start >= page->count) view.place = page->start + page->count - 1;
    return view;
}

/* An action is about the page that the player sees, which is NULL if there is none. */
struct board_action {
    struct action_context *context;
    struct owner owner;
    struct board_view *view;
    const playlog_page *page;
    bool needs_rows; /* The action has changed which rows are to be shown. */
};

static void scroll(struct board_action *it, int64_t rows)
{
    const playlog_page *page = it->page;
    if (!page || !(rows < 0 ? page->can_page_up : page->can_page_down)) return;
    int64_t start = page->start + rows;
    if (start + BOARD_PAGE_ROWS > page->total) start = (int64_t)page->total - BOARD_PAGE_ROWS;
    it->view->start = start < 0 ? 0 : (uint32_t)start;
    it->view->has_left_player = true;
    it->needs_rows = true;
    it->context->reaction.sound = SOUND_MOVE;
}

/* Handles what does not depend on the focus. In a recording of 0.1.0 that is every action. */
static bool browse(struct board_action *it, enum guide_action action)
{
    if (action == ACTION_LEFT || action == ACTION_RIGHT) {
        change_board(it->context, it->owner, action == ACTION_LEFT ? -1 : 1);
        it->needs_rows = true;
    } else if (action == ACTION_UP || action == ACTION_PAGE_UP) {
        scroll(it, -BOARD_PAGE_ROWS);
    } else if (action == ACTION_DOWN || action == ACTION_PAGE_DOWN) {
        scroll(it, BOARD_PAGE_ROWS);
    } else if (action == ACTION_SCROLL_UP || action == ACTION_SCROLL_DOWN) {
        scroll(it, action == ACTION_SCROLL_UP ? -1 : 1);
    } else if (action == ACTION_ACCEPT) {
        it->view->has_left_player = !it->view->has_left_player;
        it->view->start = 0;
        it->view->place = 0;
        it->view->part = BOARD_SELECTOR;
        it->needs_rows = true;
        it->context->reaction.sound = SOUND_ACCEPT;
    } else {
        return false;
    }
    return true;
}

/* The focus enters the rows at the owner's, if that is in view. */
static uint32_t first_place(struct owner owner, const playlog_page *page)
{
    const playlog_entry *own = leaderboards_own_entry(owner, page);
    uint32_t number = 0;
    while (own && page->entries[number] != own)
        number++;
    return page->start + number;
}

static void move_to_next_part(struct board_action *it, bool goes_up)
{
    int step = goes_up ? -1 : 1;
    for (int part = (int)it->view->part + step; part >= 0 && part <= BOARD_ROWS; part += step) {
        if (!has_part(it->owner, it->page, (enum board_part)part)) continue;
        it->view->part = (enum board_part)part;
        it->view->place = first_place(it->owner, it->page);
        it->context->reaction.sound = SOUND_MOVE;
        return;
    }
}

static void move_down_or_up(struct board_action *it, bool goes_up)
{
    struct board_view *view = it->view;
    if (view->part != BOARD_ROWS || (goes_up && view->place == 0)) {
        move_to_next_part(it, goes_up);
    } else if (goes_up || view->place + 1 < it->page->total) {
        view->place = goes_up ? view->place - 1 : view->place + 1;
        it->context->reaction.sound = SOUND_MOVE;
        if (view->place - it->page->start >= it->page->count)
            scroll(it, goes_up ? -BOARD_PAGE_ROWS : BOARD_PAGE_ROWS);
    }
}

static void apply_filter(struct board_action *it)
{
    struct board_view *view = it->view;
    bool is_refused = view->filter == FILTER_LATER && view->seasons_ago == 0;
    it->context->reaction.sound = is_refused ? SOUND_REFUSE : SOUND_ACCEPT;
    if (is_refused) return;
    if (view->filter <= FILTER_FRIENDS) view->shows_friends = view->filter == FILTER_FRIENDS;
    if (view->filter == FILTER_EARLIER) view->seasons_ago++;
    if (view->filter == FILTER_LATER) view->seasons_ago--;
    view->has_left_player = false;
    it->needs_rows = true;
}

static bool act_on_filters(struct board_action *it, enum guide_action action)
{
    if (action == ACTION_ACCEPT) apply_filter(it);
    if (action != ACTION_LEFT && action != ACTION_RIGHT) return action == ACTION_ACCEPT;
    uint32_t next = action == ACTION_LEFT ? it->view->filter - 1U : it->view->filter + 1U;
    if (next < FILTER_COUNT && leaderboards_has_filter(it->owner, it->page, next)) {
        it->view->filter = next;
        it->context->reaction.sound = SOUND_MOVE;
    }
    return true;
}

static bool act_on_rows(struct board_action *it, enum guide_action action)
{
    if (action == ACTION_BACK) {
        move_to_next_part(it, true);
        it->context->reaction.sound = SOUND_BACK;
    } else if (action == ACTION_ACCEPT && seat_is_account(it->owner.seat)) {
        const playlog_entry *entry = it->page->entries[it->view->place - it->page->start];
        it->context->screen->system.selection = selection_of(span_of(entry->gamertag));
        system_go(it->context, PAGE_CARD, 0);
    }
    return action == ACTION_BACK || action == ACTION_ACCEPT;
}

static void focus_on_click(struct board_action *it, uint32_t target)
{
    if (target == TARGET_ROW) it->view->part = BOARD_SELECTOR;
    if (target - TARGET_FILTER < FILTER_COUNT) {
        it->view->part = BOARD_FILTERS;
        it->view->filter = target - TARGET_FILTER;
    } else if (target - TARGET_ENTRY < it->page->count) {
        it->view->part = BOARD_ROWS;
        it->view->place = it->page->start + target - TARGET_ENTRY;
    }
}

static bool act_on_focus(struct board_action *it, enum guide_action action)
{
    focus_on_click(it, it->context->action->target);
    *it->view = leaderboards_view(it->owner, it->page);
    if (action == ACTION_UP || action == ACTION_DOWN) {
        move_down_or_up(it, action == ACTION_UP);
        return true;
    }
    if (it->view->part == BOARD_FILTERS) return act_on_filters(it, action);
    return it->view->part == BOARD_ROWS && act_on_rows(it, action);
}

static bool act(struct action_context *context, struct owner owner)
{
    struct system_guide *system = &context->screen->system;
    enum guide_action action = context->action->action;
    bool is_online = owner_is_online(owner);
    /* Only one read is made at a time, so that an answer is always to what the page last asked. */
    if (is_online && leaderboards_are_awaited(owner)) return action != ACTION_BACK;
    if (is_online && !system->has_board_rows && action == ACTION_ACCEPT) {
        list_boards(context, owner);
        return true;
    }
    playlog_page *page = leaderboards_read(owner);
    struct board_action it = {context, owner, &system->board_view, page, false};
    bool has_focus = leaderboards_has_row_focus(owner);
    bool is_taken = (page && has_focus && act_on_focus(&it, action)) || browse(&it, action);
    free(page);
    if (is_online && it.needs_rows) {
        context->reaction.effect.kind = EFFECT_READ_BOARD;
        /* Home shows the player's rank now, which these rows may not have. */
        if (has_focus) system->has_asked_for_boards = false;
    }
    return is_taken;
}

/* A server may have boards until it has said otherwise. */
static bool has_content(struct owner owner, enum page_id page)
{
    const struct session *session = owner.viewer->session;
    if (!owner_is_online(owner)) return count_rows(owner, page) > 0;
    const struct latest_answer *list =
        remote_latest(session, owner_account(owner), CALL_LIST_BOARDS);
    return !list->has_succeeded || list->rows.count > 0;
}

const struct page_rules leaderboards_rules = {count_rows, has_content, .open = list_boards,
                                              .act = act, .fold = fold};
