#include "service/console/data/player_history.h"

#include "projections/service/progress.h"

#include <stdlib.h>

struct event player_history_event(const struct player_history *history,
                                  const struct logged_event *logged)
{
    const struct server_clock *clock = tables_clock(history->live->service->tables);
    struct clock_jump jump = server_clock_jump_at(clock, logged->position);
    return jump.shift == 0 ? logged->event : shift_fact(logged->event, jump);
}

bool player_history_list(struct player_history *history)
{
    static const struct event_copies none;
    const struct console_index *index = history->index;
    const struct event_copies *own =
        history->gamer < index->players.count ? &index->players.items[history->gamer] : &none;
    if (!array_reserve(&history->events.all, own->count + index->definitions.count)) return false;

    struct copy_reader readers[2] = {{&index->copier, .copies = own},
                                     {&index->copier, .copies = &index->definitions}};
    struct logged_event next[2];
    bool has_next[2];
    for (size_t i = 0; i < 2; i++)
        has_next[i] = copy_reader_next(&readers[i], history->title, &next[i]);
    while (has_next[0] || has_next[1]) {
        size_t first = !has_next[0] || (has_next[1] && next[1].position < next[0].position);
        array_push(&history->events.all, next[first]);
        has_next[first] = copy_reader_next(&readers[first], history->title, &next[first]);
    }
    while (history->events.all.count > 0) {
        const struct logged_event *last = &history->events.all.items[history->events.all.count - 1];
        if (player_history_event(history, last).time <= history->until) break;
        history->events.all.count--;
    }
    return true;
}

/* The gamers' names are the live state's, and no event that is folded here changes them. */
static void free_state(struct state *state)
{
    state->gamers = (struct names){0};
    state_free(state);
}

static playlog_result fold_event(const struct player_history *history, struct state *state,
                                 const struct logged_event *logged)
{
    struct event event = player_history_event(history, logged);
    if (event_gamer(&event) != 0 && !bears_on_progress(&event)) return PLAYLOG_OK;
    const struct board_bounds_event *bounds = history->bounds;
    const struct boards *live = &service_title(history->live->service, history->title)->boards;
    if (bounds && event.type == EVENT_board &&
        renames_match(&live->renames, event.board.key, bounds->key)) {
        event.board.minimum = bounds->minimum;
        event.board.maximum = bounds->maximum;
    }
    struct outcome outcome;
    state->service->title = history->title;
    state->position = logged->position - 1;
    return state_fold(state, &event, origin_of(logged), &outcome);
}

/* The state must be empty, but for its service. */
static playlog_result fold_events(const struct player_history *history, struct state *state)
{
    state->gamers = history->live->gamers;
    for (uint32_t i = 0; i < history->events.all.count; i++)
        TRY(fold_event(history, state, &history->events.all.items[i]));
    /* Rows on a Recent board expire at a reply. */
    struct outcome outcome;
    struct event reply = {.type = EVENT_reply,
                          .time = history->until < history->now ? history->until : history->now};
    return state_fold(state, &reply, (struct origin){.position = state->position + 1}, &outcome);
}

static playlog_result refold(struct player_history *history)
{
    struct state outdated = history->state;
    history->state = (struct state){0};
    playlog_result result = state_take_hindsight(&history->state, &outdated)
                                ? fold_events(history, &history->state)
                                : PLAYLOG_NO_MEMORY;
    state_end_hindsight(&history->state);
    free_state(&outdated);
    return result;
}

playlog_result player_history_fold(struct player_history *history, playlog_error *error)
{
    struct state *state = &history->state;
    state->service = service_create();
    if (!state->service || !player_history_list(history)) return fail_no_memory(error);
    playlog_result result = fold_events(history, state);
    if (result == PLAYLOG_OK && state_needs_history(state)) result = refold(history);
    if (result != PLAYLOG_OK)
        return fail_at_event(history->index->scan.log, result, state->position + 1, error);
    /* Before the title was made, its state is the empty one that the store's own is. */
    if (!service_title(state->service, history->title)) return PLAYLOG_OK;
    return service_choose_title(state, history->title) ? PLAYLOG_OK : fail_no_memory(error);
}

playlog_result player_history_audit(struct player_history *history, playlog_error *error)
{
    TRY(player_history_fold(history, error));
    struct tables *tables = history->live->service->tables;
    struct server_context *server = &history->server;
    const struct account_event *account = FIND_ROW(tables, account, .gamer = history->gamer);
    bool *is_off_boards = calloc(history->gamer + 1, sizeof *is_off_boards);
    if (!is_off_boards) return fail_no_memory(error);
    is_off_boards[history->gamer] = account && account->is_off_boards;
    *server = (struct server_context){
        *tables_clock(tables), {is_off_boards, history->gamer + 1, history->gamer + 1}, tables};
    history->audit = (struct audit){history->index->scan.log, &history->state, history->gamer,
                                    .server = server, .events = &history->events};
    return audit_run(&history->audit, error);
}

void player_history_free(struct player_history *history)
{
    audit_free(&history->audit);
    free(history->server.is_off_boards.items);
    free_state(&history->state);
    free(history->events.all.items);
}
