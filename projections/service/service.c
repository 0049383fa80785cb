#include "projections/service/service.h"

#include "projections/facts.h"

#include <stdlib.h>

struct service *service_create(void)
{
    struct service *service = calloc(1, sizeof *service);
    if (service) service->tables = tables_create();
    if (service && service->tables) return service;
    free(service);
    return NULL;
}

void service_free(struct service *service)
{
    if (!service) return;
    tables_free(service->tables);
    for (uint32_t i = 0; i < service->titles.count; i++)
        state_free(&service->titles.items[i]);
    free(service->titles.items);
    free(service);
}

static playlog_result unless_full(bool had_memory)
{
    return had_memory ? PLAYLOG_OK : PLAYLOG_NO_MEMORY;
}

/* Builds the submission for a rating. Among equal ratings, the lower account id ranks first. */
static struct submission service_submission(const struct service *service, gamer_id gamer,
                                            int64_t rating, struct span columns)
{
    const struct account_event *account = FIND_ROW(service->tables, account, .gamer = gamer);
    struct submission submission = {.gamer = gamer, .rating = rating, .columns = columns};
    for (size_t i = 0; account && i < account->id.size && i < 2 * sizeof submission.position; i++) {
        char digit = account->id.data[i];
        submission.position =
            submission.position << 4 | (uint8_t)(digit <= '9' ? digit - '0' : digit - 'a' + 10);
    }
    return submission;
}

static bool take_off_board(struct state *title, struct span key, int32_t mode, uint32_t season,
                           gamer_id gamer)
{
    struct board *board = boards_find(&title->boards, key, mode, season);
    return !board || board_remove(board, gamer);
}

/* On a summing board the bounds limit each rating, so the total may lie outside them. */
static bool put_on_board(struct board *board, const struct submission *submission)
{
    struct board_rule rule = board->rule;
    if (rule.keep == KEEP_SUM) {
        board->rule.minimum = INT64_MIN;
        board->rule.maximum = INT64_MAX;
    }
    bool had_memory = board_submit(board, submission).result != PLAYLOG_NO_MEMORY;
    board->rule = rule;
    return had_memory;
}

static playlog_result fold_placing(const struct service *service, const struct placing_event *it)
{
    struct state *title = service_title(service, it->title);
    if (!title) return PLAYLOG_DAMAGED;
    if (!take_off_board(title, it->board, it->mode, it->season, it->gamer))
        return PLAYLOG_NO_MEMORY;
    if (it->gone) return PLAYLOG_OK;
    struct submission submission = service_submission(service, it->gamer, it->rating, it->columns);
    struct board *board = boards_open(&title->boards, it->board, it->mode, it->season);
    return unless_full(board && put_on_board(board, &submission));
}

static playlog_result adopt_title(struct service *service, uint32_t number)
{
    if (number == 0 || number > service->titles.count + 1) return PLAYLOG_DAMAGED;
    if (number <= service->titles.count) return PLAYLOG_OK;
    if (!array_reserve(&service->titles, 1)) return PLAYLOG_NO_MEMORY;
    array_push(&service->titles, (struct state){0});
    return PLAYLOG_OK;
}

struct board_rule rule_of_board(const struct board_event *it)
{
    return (struct board_rule){(enum board_direction)it->direction, (enum board_keep)it->keep,
                               (enum board_season)it->season, it->minimum, it->maximum};
}

static playlog_result adopt_board(const struct service *service, const struct board_event *it)
{
    struct state *title = service_title(service, it->title);
    if (!title || it->decimals > BOARD_DECIMALS_MAX) return PLAYLOG_DAMAGED;
    return unless_full(boards_set_mode_rule(&title->boards, it->key, it->mode, rule_of_board(it)));
}

static bool names_no_gamer(const struct state *state, const struct event *event)
{
    return event_gamer(event) > names_count(&state->gamers);
}

playlog_result service_restore_row(struct state *state, const struct event *event)
{
    struct service *service = state->service;
    if (table_of(event->type) == TABLE_COUNT || names_no_gamer(state, event))
        return PLAYLOG_DAMAGED;
    playlog_result result = PLAYLOG_OK;
    if (event->type == EVENT_title) result = adopt_title(service, event->title.number);
    if (event->type == EVENT_board) result = adopt_board(service, &event->board);
    return result == PLAYLOG_OK ? unless_full(tables_put(service->tables, event)) : result;
}

/* Rows expire by the time of each reply, so that every fold drops the same ones. */
static bool drop_overdue_rows(struct service *service, playlog_ticks now)
{
    for (enum table_id table = 0; table < TABLE_COUNT; table++) {
        for (const void *row; (row = table_overdue(service->tables, table, now));) {
            const struct recent_rating_event *recent = row;
            struct state *title =
                table == TABLE_recent_rating ? service_title(service, recent->title) : NULL;
            if (title && !take_off_board(title, recent->board, recent->mode, 0, recent->gamer))
                return false;
            table_remove(service->tables, table, row);
        }
    }
    return true;
}

static playlog_result fold_reply(struct service *service, const struct event *event)
{
    struct event kept = *event;
    kept.reply.sensed = (struct span){0};
    if (!drop_overdue_rows(service, event->time)) return PLAYLOG_NO_MEMORY;
    if (kept.reply.id.size > 0 && !tables_put(service->tables, &kept)) return PLAYLOG_NO_MEMORY;
    tables_free_removed(service->tables);
    service->title = 0;
    return PLAYLOG_OK;
}

static playlog_result fold_award(struct state *title, struct awarded awarded)
{
    if (awards_find(&title->awards, awarded.gamer, awarded.key)) return PLAYLOG_OK;
    return unless_full(awards_add(&title->awards, awarded.gamer, awarded.key, awarded.award));
}

static playlog_result fold_rating(const struct service *service, struct state *title,
                                  struct rated rated)
{
    const struct submission *given = &rated.submission;
    struct submission submission =
        service_submission(service, given->gamer, given->rating, given->columns);
    struct outcome outcome =
        boards_submit(&title->boards, rated.board, rated.mode, rated.time, &submission);
    return unless_full(outcome.result != PLAYLOG_NO_MEMORY);
}

/* A server cannot stop to fold its history again. The request that revokes also places the row. */
static playlog_result fold_rating_revocation(struct state *title,
                                             const struct rating_revocation_event *it)
{
    bool had_memory = boards_revoke(&title->boards, it);
    title->boards.needs_history = false;
    return unless_full(had_memory);
}

static playlog_result fold_title_fact(struct service *service, const struct event *event,
                                      struct origin origin)
{
    struct state *title = service_title(service, service->title);
    if (!title || (event->type != EVENT_catalog && event_gamer(event) == 0)) return PLAYLOG_DAMAGED;
    if (is_award(event)) return fold_award(title, awarded_in(event, origin));
    if (is_rating(event)) return fold_rating(service, title, rated_in(event, origin));
    if (event->type == EVENT_catalog) return catalog_set(&title->catalog, &event->catalog);
    if (event->type == EVENT_rating_revocation)
        return fold_rating_revocation(title, &event->rating_revocation);
    if (event->type != EVENT_award_revocation) return PLAYLOG_DAMAGED;
    const struct award_revocation_event *it = &event->award_revocation;
    awards_set_revoked(&title->awards, it->gamer, it->key, !it->undoes);
    return PLAYLOG_OK;
}

static playlog_result fold(struct state *state, const struct event *event, struct origin origin)
{
    struct service *service = state->service;
    if (names_no_gamer(state, event)) return PLAYLOG_DAMAGED;
    switch (event->type) {
    case EVENT_request:
        service->title = event->request.title;
        return PLAYLOG_OK;
    case EVENT_reply:
        return fold_reply(service, event);
    case EVENT_placing:
        return event->placing.gamer ? fold_placing(service, &event->placing) : PLAYLOG_DAMAGED;
    case EVENT_awards_reset:
        if (!service_title(service, event->awards_reset.title)) return PLAYLOG_DAMAGED;
        awards_free(&service_title(service, event->awards_reset.title)->awards);
        return PLAYLOG_OK;
    default:
        return is_service_event(event->type) ? service_restore_row(state, event)
                                             : fold_title_fact(service, event, origin);
    }
}

struct outcome service_fold(struct state *state, const struct event *event, struct origin origin)
{
    if (!state->service) state->service = service_create();
    if (!state->service) return (struct outcome){.result = PLAYLOG_NO_MEMORY};
    return (struct outcome){.result = fold(state, event, origin)};
}

bool service_remove_gamer(struct service *service, gamer_id gamer)
{
    for (uint32_t i = 0; i < service->titles.count; i++) {
        struct state *title = &service->titles.items[i];
        if (!awards_remove_gamer(&title->awards, gamer) ||
            !boards_remove_gamer(&title->boards, gamer))
            return false;
    }
    return true;
}

/* A game declares a board by its key alone, so the first of a key's modes supplies its rule. */
static bool declare_boards(const struct service *service, uint32_t title, struct rules *rules)
{
    struct encoder parts = {0};
    struct names keys = {0};
    bool had_memory = true;
    const struct board_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(service->tables, board, of_title, .title = title)) {
        if (names_find(&keys, it->key)) continue;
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
    chosen.boards = title->boards;
    chosen.service = NULL;
    chosen.chosen_title = number;
    *title =
        (struct state){.catalog = state->catalog, .awards = state->awards, .boards = state->boards};
    service_free(service);
    *state = chosen;
    return true;
}
