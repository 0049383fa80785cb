#include "projections/service/service.h"

#include "projections/service/claims.h"
#include "projections/service/committed_epochs.h"
#include "projections/service/progress.h"
#include "projections/service/request_ids.h"

#include <stdlib.h>

struct service *service_create(void)
{
    struct service *service = calloc(1, sizeof *service);
    if (!service) return NULL;
    service->request_ids = request_ids_create();
    service->committed_epochs = committed_epochs_create();
    service->tables = tables_create();
    if (service->tables) return service;
    free(service);
    return NULL;
}

void service_free(struct service *service)
{
    if (!service) return;
    tables_free(service->tables);
    expiring_free(&service->request_ids);
    expiring_free(&service->committed_epochs);
    boards_free(&service->trusted);
    for (uint32_t i = 0; i < service->titles.count; i++)
        state_free(&service->titles.items[i]);
    free(service->titles.items);
    free(service);
}

static playlog_result unless_full(bool had_memory)
{
    return had_memory ? PLAYLOG_OK : PLAYLOG_NO_MEMORY;
}

static struct mode_rule rule_of_board(const struct board_event *it)
{
    struct board_rule rule = {(enum board_direction)it->direction, (enum board_keep)it->keep,
                              (enum board_season)it->season, it->minimum, it->maximum};
    return (struct mode_rule){rule, it->any_columns, it->arbitrated};
}

/* A refold knows a title's last rules and revocations from the title's start. */
static bool take_hindsight(struct boards *boards, const struct service *final, uint32_t title)
{
    const struct board_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(final->tables, board, of_title, .title = title)) {
        if (!boards_set_mode_rule(boards, it->key, it->mode, rule_of_board(it))) return false;
    }
    const struct state *known = service_title(final, title);
    return !known || boards_take_hindsight(boards, &known->boards);
}

static playlog_result adopt_title(struct service *service, uint32_t number)
{
    if (number == 0 || number > service->titles.count + 1) return PLAYLOG_DAMAGED;
    if (number <= service->titles.count) return PLAYLOG_OK;
    if (!array_reserve(&service->titles, 1)) return PLAYLOG_NO_MEMORY;
    array_push(&service->titles, (struct state){0});
    return unless_full(
        !service->hindsight ||
        take_hindsight(&service_title(service, number)->boards, service->hindsight, number));
}

static playlog_result adopt_board(const struct service *service, const struct board_event *it,
                                  struct origin origin)
{
    struct state *title = service_title(service, it->title);
    if (!title || it->decimals > BOARD_DECIMALS_MAX) return PLAYLOG_DAMAGED;
    if (service->hindsight) return PLAYLOG_OK;
    struct mode_rule rule = rule_of_board(it);
    return unless_full(is_of_release_one(origin)
                           ? boards_tighten(&title->boards, it->key, it->mode, rule)
                           : boards_set_mode_rule(&title->boards, it->key, it->mode, rule));
}

static playlog_result adopt_proof_rule(const struct service *service,
                                       const struct proof_rule_event *it)
{
    struct state *title = service_title(service, it->title);
    if (!title) return PLAYLOG_DAMAGED;
    if (!service->hindsight && title->boards.all.count > 0) title->boards.needs_history = true;
    return PLAYLOG_OK;
}

static bool is_off_boards(const struct service *service, gamer_id gamer)
{
    const struct account_event *account = FIND_ROW(service->tables, account, .gamer = gamer);
    return account && account->is_off_boards;
}

bool service_ban_holds(const struct service *service, gamer_id gamer, uint64_t position)
{
    const struct service *final = service->hindsight;
    if (!final) return true;
    const struct board_ban_event *last = FIND_ROW(final->tables, board_ban, .gamer = gamer);
    return last ? position >= last->since : is_off_boards(final, gamer);
}

/* An image has this row already, and release one's states never had it. */
static bool note_ban(struct service *service, const struct event *event, struct origin origin)
{
    struct event ban = {.type = EVENT_board_ban, .time = event->time};
    ban.board_ban = (struct board_ban_event){!event->account.is_off_boards, event->account.gamer,
                                             origin.position};
    return !origin.commit || is_of_release_one(origin) || tables_put(service->tables, &ban);
}

/* A ban takes the rows away. Its end calls for a refold, in which the ban never happens. */
static playlog_result follow_ban(struct service *service, const struct event *event,
                                 struct origin origin)
{
    const struct account_event *it = &event->account;
    if (it->gone || it->is_off_boards == is_off_boards(service, it->gamer)) return PLAYLOG_OK;
    if (!note_ban(service, event, origin)) return PLAYLOG_NO_MEMORY;
    if (service->hindsight &&
        !(it->is_off_boards && service_ban_holds(service, it->gamer, origin.position)))
        return PLAYLOG_OK;
    for (uint32_t i = 0; i < service->titles.count; i++) {
        struct boards *boards = &service->titles.items[i].boards;
        if (!it->is_off_boards)
            boards->needs_history = true;
        else if (!boards_remove_gamer(boards, it->gamer))
            return PLAYLOG_NO_MEMORY;
    }
    return unless_full(!it->is_off_boards || claims_remove_gamer(service, it->gamer));
}

bool service_needs_history(const struct service *service)
{
    for (uint32_t i = 0; i < service->titles.count; i++) {
        if (service->titles.items[i].boards.needs_history) return true;
    }
    return false;
}

static playlog_result adopt_player(const struct service *service,
                                   const struct title_player_event *it)
{
    struct state *title = service_title(service, it->title);
    if (!title || it->gamer == 0) return PLAYLOG_DAMAGED;
    return unless_full(players_add(&title->awards.players, it->gamer));
}

/* Rows go at once. A refold takes the claims away, by leaving out the ratings before the reset. */
static playlog_result follow_reset(const struct service *service, const struct event *event)
{
    const struct player_reset_event *it = &event->player_reset;
    struct state *title = service_title(service, it->title);
    if (!title || it->gamer == 0) return PLAYLOG_DAMAGED;
    if (it->gone) return PLAYLOG_OK;
    if (!service->hindsight &&
        SOME_ROWS(service->tables, proof_rule, of_title, .title = it->title).count > 0)
        title->boards.needs_history = true;
    return unless_full(awards_remove_gamer(&title->awards, it->gamer) &&
                       stats_remove_gamer(&title->stats, it->gamer) &&
                       boards_remove_gamer(&title->boards, it->gamer) &&
                       synced_revise(&title->synced, it->gamer, event->time));
}

static bool names_no_gamer(const struct state *state, const struct event *event)
{
    return event_gamer(event) > names_count(&state->gamers);
}

/* An image and a refold begin with the names as they are after every swap. */
static playlog_result follow_rename(struct state *state, const struct former_gamertag_event *it,
                                    struct origin origin)
{
    if (it->gamer == 0 || it->holder == 0 || it->holder > names_count(&state->gamers))
        return PLAYLOG_DAMAGED;
    if (it->gone || !origin.commit || state->is_reordered) return PLAYLOG_OK;
    return unless_full(names_swap(&state->gamers, it->gamer, it->holder));
}

gamer_id gamertag_owner(const struct state *state, struct span gamertag)
{
    gamer_id gamer = names_find_any_case(&state->gamers, gamertag);
    if (gamer == 0 || !state->service) return gamer;
    const struct former_gamertag_event *former =
        FIND_ROW(state->service->tables, former_gamertag, .holder = gamer);
    return former ? former->gamer : gamer;
}

/* Release one's rows keep their events' times, and so do an image's, which precede its clock. */
static bool put_at_running_time(struct tables *tables, const struct event *event)
{
    const struct server_clock *clock = tables_clock(tables);
    struct event row = *event;
    if (clock->wall != 0 && event->type != EVENT_recent_rating) row.time = clock->running;
    return tables_put(tables, &row);
}

static bool is_whole_note(const struct note_event *note)
{
    return note->gone || (note->hash.size == PROTOCOL_ID_DIGITS && is_lower_hex(note->hash));
}

static playlog_result put_row(struct state *state, const struct event *event, struct origin origin)
{
    struct service *service = state->service;
    if (table_of(event->type) == TABLE_COUNT || names_no_gamer(state, event))
        return PLAYLOG_DAMAGED;
    playlog_result result = PLAYLOG_OK;
    if (event->type == EVENT_title) result = adopt_title(service, event->title.number);
    if (event->type == EVENT_title_player) result = adopt_player(service, &event->title_player);
    if (event->type == EVENT_board) result = adopt_board(service, &event->board, origin);
    if (event->type == EVENT_proof_rule) result = adopt_proof_rule(service, &event->proof_rule);
    if (event->type == EVENT_player_reset && origin.commit) result = follow_reset(service, event);
    if (event->type == EVENT_former_gamertag)
        result = follow_rename(state, &event->former_gamertag, origin);
    if (event->type == EVENT_note && !is_whole_note(&event->note)) result = PLAYLOG_DAMAGED;
    if (event->type == EVENT_claim && !service_title(service, event->claim.title))
        result = PLAYLOG_DAMAGED;
    if (event->type == EVENT_account && !folds_as_release_one(service, origin))
        result = follow_ban(service, event, origin);
    if (result != PLAYLOG_OK) return result;
    return unless_full(put_at_running_time(service->tables, event) &&
                       claims_follow_row(service, event));
}

playlog_result service_restore_row(struct state *state, const struct event *event)
{
    return put_row(state, event, (struct origin){0});
}

/* Rows expire by the time of each reply, so that every fold drops the same ones. */
static bool drop_overdue_rows(struct service *service, playlog_ticks wall, uint64_t position)
{
    const struct server_clock *clock = tables_clock(service->tables);
    playlog_ticks running = server_clock_running(clock, wall);
    playlog_ticks corrected = wall + jump_in_hindsight(service, position).shift;
    /* A row from a clock that has been set back since must not outlast its week. */
    if (clock->wall != 0) table_clamp_times(service->tables, TABLE_recent_rating, corrected);
    for (enum table_id table = 0; table < TABLE_COUNT; table++) {
        playlog_ticks now = table == TABLE_recent_rating ? corrected : running;
        for (const void *row; (row = table_overdue(service->tables, table, now));) {
            const struct recent_rating_event *recent = row;
            struct state *title =
                table == TABLE_recent_rating ? service_title(service, recent->title) : NULL;
            if (title && !progress_end_week(title, recent)) return false;
            table_remove(service->tables, table, row);
        }
    }
    return true;
}

/* Release one's replies and committed epochs stay rows, so that its state hashes still hold. */
static bool keep_reply(struct service *service, const struct event *event, struct origin origin)
{
    if (!is_of_release_one(origin))
        return request_ids_add(&service->request_ids, &event->reply, origin.position,
                               running_seconds(service, event->time));
    struct event kept = *event;
    kept.reply.sensed = (struct span){0};
    return tables_put(service->tables, &kept);
}

static playlog_result fold_epoch(struct service *service, const struct event *event,
                                 struct origin origin)
{
    if (is_of_release_one(origin) || !committed_epochs_can_hold(&event->epoch))
        return unless_full(put_at_running_time(service->tables, event));
    struct epoch_event committed = event->epoch;
    committed.created += running_seconds(service, event->time) - unix_seconds(event->time);
    if (!committed_epochs_add(&service->committed_epochs, &committed)) return PLAYLOG_NO_MEMORY;
    const void *open = table_find(service->tables, TABLE_epoch, &event->epoch);
    if (open) table_remove(service->tables, TABLE_epoch, open);
    return PLAYLOG_OK;
}

static playlog_result fold_reply(struct service *service, const struct event *event,
                                 struct origin origin)
{
    struct state *title = service_title(service, event->reply.title);
    if (title && !is_of_release_one(origin) && !progress_note_reply(title, &event->reply))
        return PLAYLOG_NO_MEMORY;
    expiring_drop_some(&service->request_ids, running_seconds(service, event->time));
    expiring_drop_some(&service->committed_epochs, running_seconds(service, event->time));
    if (!drop_overdue_rows(service, event->time, origin.position)) return PLAYLOG_NO_MEMORY;
    if (event->reply.id.size > 0 && !keep_reply(service, event, origin)) return PLAYLOG_NO_MEMORY;
    tables_free_removed(service->tables);
    service->title = 0;
    return PLAYLOG_OK;
}

/* Requests depend on the awards' times, so every fold corrects those at the same position. */
static bool correct_awards(struct state *title, const struct server_clock *clock,
                           const struct clock_jump *error)
{
    struct awards *awards = &title->awards;
    for (gamer_id gamer = 1; gamer < awards->latest.count; gamer++) {
        for (uint32_t number = awards_latest(awards, gamer); number != NO_ITEM;) {
            struct award *award = &awards->all.items[number];
            struct clock_jump jump = server_clock_jump_at(clock, award->position);
            jump.shift = server_clock_correction(clock, error, award->position);
            award->earned = shift_earned(award->earned, jump, clock->wall);
            if (jump.shift != 0 && !synced_revise(&title->synced, gamer, clock->wall)) return false;
            number = award->earlier;
        }
    }
    return true;
}

static bool advance_clock(struct server_clock *clock, const struct event *event, uint64_t position)
{
    if (!span_equal(event->request.operation, span_of("server.jump")))
        return server_clock_advance(clock, event->time, position);
    int64_t numbers[3] = {0};
    struct decoder arguments = decoder_of(event->request.arguments);
    struct event part;
    for (size_t i = 0; i < COUNT_OF(numbers) && decoder_next(&arguments, &part); i++)
        numbers[i] = part.type == EVENT_argument ? part.argument.number : 0;
    struct measured_jump jump = {numbers[0], (uint64_t)numbers[1], numbers[2]};
    return server_clock_measure(clock, jump, event->time, position);
}

/* The end of a clock's error calls for a refold, in which the ratings have their right times. */
static bool follow_clock(struct service *service, const struct event *request, uint64_t position)
{
    struct server_clock *clock = tables_clock(service->tables);
    if (clock->wall == 0) tables_start_clock(service->tables, request->time);
    if (!advance_clock(clock, request, position)) return false;
    struct clock_jump *error = server_clock_find_error(clock, position);
    if (!error) return true;
    for (uint32_t i = 0; i < service->titles.count; i++) {
        struct state *title = &service->titles.items[i];
        if (!correct_awards(title, clock, error)) return false;
        if (!service->hindsight) title->boards.needs_history = true;
    }
    server_clock_correct(clock, error);
    return true;
}

static playlog_result fold_placing(struct service *service, const struct placing_event *it)
{
    struct state *title = service_title(service, it->title);
    if (!title || it->gamer == 0) return PLAYLOG_DAMAGED;
    return unless_full(service->hindsight || progress_place(service, title, it));
}

static playlog_result fold_rollback(struct service *service, const struct cursor_rollback_event *it)
{
    struct state *title = service_title(service, it->title);
    if (!title || it->gamer == 0) return PLAYLOG_DAMAGED;
    struct session_cursor *cursor = synced_open_cursor(&title->synced, it->gamer, it->session);
    if (!cursor) return PLAYLOG_NO_MEMORY;
    cursor->taken = it->sequence;
    cursor->earned = 0;
    return PLAYLOG_OK;
}

static playlog_result fold_own_event(struct state *state, const struct event *event,
                                     struct origin origin)
{
    struct service *service = state->service;
    struct state *title = NULL;
    switch (event->type) {
    case EVENT_request:
        service->title = event->request.title;
        return unless_full(is_of_release_one(origin) ||
                           follow_clock(service, event, origin.position));
    case EVENT_reply:
        return fold_reply(service, event, origin);
    case EVENT_epoch:
        return fold_epoch(service, event, origin);
    case EVENT_placing:
        return fold_placing(service, &event->placing);
    case EVENT_cursor_rollback:
        return fold_rollback(service, &event->cursor_rollback);
    case EVENT_recent_rating: /* A refold works each week out from the ratings. */
        return service->hindsight ? PLAYLOG_OK : put_row(state, event, origin);
    case EVENT_awards_reset:
        title = service_title(service, event->awards_reset.title);
        return title ? unless_full(progress_reset(title, event, origin)) : PLAYLOG_DAMAGED;
    default:
        return put_row(state, event, origin);
    }
}

static bool is_progress(const struct event *event)
{
    return !is_service_event(event->type) || is_award(event) || is_rating(event) ||
           event->type == EVENT_synced_stat || event->type == EVENT_sync_cursor;
}

struct outcome service_fold(struct state *state, const struct event *event, struct origin origin)
{
    if (!state->service) state->service = service_create();
    if (!state->service) return (struct outcome){.result = PLAYLOG_NO_MEMORY};
    if (names_no_gamer(state, event)) return (struct outcome){.result = PLAYLOG_DAMAGED};
    struct fold_filter *filter = state->service->filter;
    if (filter && filter->takes(filter, event, origin)) return (struct outcome){0};
    if (is_progress(event)) return progress_fold(state->service, event, origin);
    return (struct outcome){.result = fold_own_event(state, event, origin)};
}

bool service_remove_gamer(struct service *service, gamer_id gamer)
{
    for (uint32_t i = 0; i < service->titles.count; i++) {
        struct state *title = &service->titles.items[i];
        const void *player =
            FIND_ROW(service->tables, title_player, .title = i + 1, .gamer = gamer);
        if (player) table_remove(service->tables, TABLE_title_player, player);
        players_remove(&title->awards.players, gamer);
        if (!awards_remove_gamer(&title->awards, gamer) ||
            !stats_remove_gamer(&title->stats, gamer) ||
            !boards_remove_gamer(&title->boards, gamer))
            return false;
    }
    return claims_remove_gamer(service, gamer);
}

/* A game declares a board by its key alone, so the first of a key's modes supplies its rule. */
static bool declare_boards(const struct service *service, uint32_t title, struct rules *rules)
{
    struct encoder parts = {0};
    struct names keys = {0};
    const struct renames *renames = &service_title(service, title)->boards.renames;
    bool had_memory = true;
    const struct board_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(service->tables, board, of_title, .title = title)) {
        if (names_find(&keys, it->key) || names_find(&renames->formers, it->key)) continue;
        struct event part = {.type = EVENT_board_definition};
        part.board_definition = (struct board_definition_event){
            it->key,  it->label,  it->format,  it->decimals, it->direction,
            it->keep, it->season, it->minimum, it->maximum};
        had_memory = had_memory && names_add(&keys, it->key) && encoder_put(&parts, &part);
    }
    had_memory = had_memory && rules_set(rules, buffer_span(&parts.bytes)) == PLAYLOG_OK;
    names_free(&keys);
    buffer_free(&parts.bytes);
    return had_memory;
}

bool service_choose_title(struct state *state, uint32_t number)
{
    struct service *service = state->service;
    struct state *title = service_title(service, number);
    if (!declare_boards(service, number, &title->boards.rules)) return false;

    struct state chosen = *state;
    chosen.catalog = title->catalog;
    chosen.awards = title->awards;
    chosen.stats = title->stats;
    chosen.boards = title->boards;
    chosen.service = NULL;
    chosen.chosen_title = number;
    *title = (struct state){.catalog = state->catalog,
                            .awards = state->awards,
                            .stats = state->stats,
                            .boards = state->boards,
                            .synced = title->synced};
    service_free(service);
    *state = chosen;
    return true;
}
