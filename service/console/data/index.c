#include "service/console/data/index.h"

#include "engine/history/history.h"

#include <stdlib.h>

/* Makes an array long enough to have an item at `place`, with zeros. It is false without memory. */
#define array_reach(array, place)                             \
    ((place) < (array)->count ||                              \
     (array_reserve((array), (place) + 1 - (array)->count) && \
      extend_with_zeros((array)->items, &(array)->count, (place) + 1, sizeof *(array)->items)))

static bool extend_with_zeros(void *items, uint32_t *count, uint32_t wanted, size_t item_size)
{
    memset((char *)items + *count * item_size, 0, (wanted - *count) * item_size);
    *count = wanted;
    return true;
}

static void free_title(struct title_index *title)
{
    for (uint32_t i = 0; i < title->boards.count; i++) {
        free(title->boards.items[i].values.items);
        free(title->boards.items[i].gamers.items);
    }
    for (uint32_t i = 0; i < title->crash_groups.count; i++)
        json_document_free(&title->crash_groups.items[i].document);
    free(title->last_days.items);
    names_free(&title->days);
    free(title->day_counts.items);
    names_free(&title->board_keys);
    free(title->boards.items);
    free(title->crashes.items);
    names_free(&title->group_keys);
    free(title->crash_groups.items);
}

void console_index_free(struct console_index *index)
{
    scan_free(&index->scan);
    event_copier_free(&index->copier);
    for (uint32_t i = 0; i < index->players.count; i++)
        event_copies_clear(&index->players.items[i]);
    free(index->players.items);
    event_copies_clear(&index->definitions);
    for (uint32_t i = 0; i < index->titles.count; i++)
        free_title(&index->titles.items[i]);
    free(index->titles.items);
    free(index->actions.items);
    *index = (struct console_index){0};
}

const struct title_index *console_index_title(const struct console_index *index, uint32_t title)
{
    static const struct title_index empty;
    return title < index->titles.count ? &index->titles.items[title] : &empty;
}

static struct span day_key(const uint32_t *day)
{
    return (struct span){(const char *)day, sizeof *day};
}

struct day_count title_index_day(const struct title_index *title, uint32_t day)
{
    uint32_t number = names_find(&title->days, day_key(&day));
    return number ? title->day_counts.items[number - 1] : (struct day_count){0};
}

static bool count_activity(struct title_index *title, gamer_id gamer, uint32_t day)
{
    if (!array_reach(&title->last_days, gamer)) return false;
    uint32_t *last = &title->last_days.items[gamer];
    if (*last == day) return true;
    uint32_t number = names_intern(&title->days, day_key(&day));
    if (number == 0 || !array_reach(&title->day_counts, number - 1)) return false;
    title->day_counts.items[number - 1].active++;
    title->day_counts.items[number - 1].new_players += *last == 0;
    *last = day;
    return true;
}

static bool add_rating(struct title_index *title, const struct event *event)
{
    struct rated rated = rated_in(event, (struct origin){0});
    uint32_t number = names_intern(&title->board_keys, rated.board);
    if (number == 0 || !array_reach(&title->boards, number - 1)) return false;
    struct board_ratings *board = &title->boards.items[number - 1];
    if (!array_reserve(&board->values, 1) || !array_reserve(&board->gamers, 1)) return false;
    array_push(&board->values, rated.submission.rating);
    array_push(&board->gamers, rated.submission.gamer);
    return true;
}

/* Takes the report's document. Returns the number of its group, or 0 if memory ran out. */
static uint32_t open_crash_group(struct title_index *title, struct listed_report report)
{
    struct buffer key = {0};
    for (size_t part = 0; part < GROUPING_PARTS; part++)
        put_span(&key, report.summary[part]);
    bool has_room = !key.failed && array_reserve(&title->crash_groups, 1);
    uint32_t number = has_room ? names_intern(&title->group_keys, buffer_span(&key)) : 0;
    buffer_free(&key);
    report.upload = NULL;
    if (number > title->crash_groups.count)
        array_push(&title->crash_groups, report);
    else
        json_document_free(&report.document);
    return number;
}

static playlog_result add_crash(struct log *log, struct title_index *title,
                                const struct upload_event *upload, playlog_error *error)
{
    struct listed_report report;
    TRY(listed_report_read(log, upload, &report, error));
    uint32_t group = open_crash_group(title, report);
    if (group == 0 || !array_reserve(&title->crashes, 1)) return fail_no_memory(error);
    array_push(&title->crashes, (struct indexed_crash){id_of(upload->id), group - 1});
    return PLAYLOG_OK;
}

static void erase(struct console_index *index, gamer_id gamer)
{
    if (gamer < index->players.count) event_copies_clear(&index->players.items[gamer]);
    for (uint32_t i = 0; i < index->titles.count; i++) {
        struct title_index *title = &index->titles.items[i];
        if (gamer < title->last_days.count) title->last_days.items[gamer] = 0;
    }
}

bool bears_on_progress(const struct event *event)
{
    switch (event->type) {
    case EVENT_synced_stat:
    case EVENT_award_revocation:
    case EVENT_rating_revocation:
    case EVENT_player_reset:
    case EVENT_account:
        return true;
    default:
        return is_award(event) || is_rating(event);
    }
}

static bool is_definition(const struct event *event)
{
    return event->type == EVENT_title || event->type == EVENT_board ||
           event->type == EVENT_catalog || event->type == EVENT_board_rules ||
           event->type == EVENT_awards_reset;
}

/* Messages and presence are the players' own affair, and renewals of tokens say nothing. */
static bool belongs_to_player(const struct event *event)
{
    switch (event->type) {
    case EVENT_family:
        return !event->family.gone && event->family.rotations == 0 && event->family.expires != 0;
    case EVENT_upload:
        return !event->upload.gone && event->upload.kind == UPLOAD_REPORT;
    case EVENT_member:
    case EVENT_title_player:
    case EVENT_account_name:
    case EVENT_former_gamertag:
    case EVENT_friend_edge:
    case EVENT_block:
    case EVENT_review:
    case EVENT_proof:
    case EVENT_operator_action:
    case EVENT_player_report:
        return true;
    default:
        return bears_on_progress(event);
    }
}

static bool copy_for(struct console_index *index, gamer_id gamer, const struct logged_event *logged)
{
    /* An account's row holds for all titles, whichever of them has changed it. */
    uint32_t title = logged->event.type == EVENT_account ? 0 : index->title;
    if (gamer == 0) return true;
    return array_reach(&index->players, gamer) &&
           event_copies_add(&index->copier, &index->players.items[gamer], title, logged);
}

/* A row that an erasure rewrites is no new action. */
static bool add_action(struct console_index *index, const struct logged_event *logged)
{
    if (!array_reserve(&index->actions, 1)) return false;
    uint64_t number = logged->event.operator_action.number;
    if (index->actions.count == 0 || number > index->actions.items[index->actions.count - 1])
        array_push(&index->actions, number);
    return true;
}

static bool enter_request(struct console_index *index, const struct request_event *request)
{
    const struct server_operation *operation = operation_named(request->operation);
    index->title = request->title;
    index->is_from_game = request->title != 0 && operation && operation->access != FOR_OPERATORS;
    return array_reach(&index->titles, request->title);
}

/* Returns false if memory ran out. */
static bool add_event(struct console_index *index, const struct logged_event *logged)
{
    const struct event *event = &logged->event;
    if (event->type == EVENT_request && !enter_request(index, &event->request)) return false;
    if (index->titles.count == 0) return true;
    struct title_index *title = &index->titles.items[index->title];
    gamer_id gamer = event_gamer(event);
    bool shows_activity = event->type == EVENT_request || event->type == EVENT_family;
    if (index->is_from_game && shows_activity && gamer != 0 &&
        !count_activity(title, gamer, day_of(event->time)))
        return false;

    if (event->type == EVENT_erasure) erase(index, gamer);
    if (is_definition(event) || bears_on_progress(event) || event->type == EVENT_proof)
        index->audited_position = logged->position;
    if (is_definition(event))
        return event_copies_add(&index->copier, &index->definitions, index->title, logged);
    if (!belongs_to_player(event)) return true;
    if (is_rating(event) && !add_rating(title, event)) return false;
    if (event->type == EVENT_operator_action && !add_action(index, logged)) return false;
    if (event->type == EVENT_player_report && !copy_for(index, event->player_report.other, logged))
        return false;
    return copy_for(index, gamer, logged);
}

static playlog_result add_commit(struct console_index *index, const struct commit *commit,
                                 playlog_error *error)
{
    struct log *log = index->scan.log;
    if (!event_copier_enter(&index->copier, commit)) return fail_no_memory(error);
    struct decoder decoder;
    decoder_start(&decoder, commit->events);
    struct logged_event logged = {.position = commit->position, .commit = commit};
    for (; logged.position <= commit_last_position(commit); logged.position++) {
        const struct event *event = &logged.event;
        if (!decoder_next(&decoder, &logged.event))
            return fail_at_event(log, PLAYLOG_DAMAGED, logged.position, error);
        if (!event_is_fact(event)) continue;
        if (!add_event(index, &logged)) return fail_no_memory(error);
        if (event->type == EVENT_upload && belongs_to_player(event) && index->title != 0)
            TRY(add_crash(log, &index->titles.items[index->title], &event->upload, error));
    }
    return PLAYLOG_OK;
}

playlog_result console_index_follow(struct console_index *index, const atomic_bool *is_cancelled,
                                    playlog_error *error)
{
    struct history history = {.log = index->scan.log, .is_cancelled = is_cancelled};
    for (;;) {
        const struct commit *commit = NULL;
        TRY(history_next_commit(&history, &index->scan, &commit, error));
        if (!commit) return PLAYLOG_OK;
        TRY(add_commit(index, commit, error));
    }
}
