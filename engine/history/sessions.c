#include "engine/history/sessions.h"

#include "events/codec.h"
#include "io/log/memory.h"
#include "io/log/read.h"

#include <stdlib.h>

void session_list_free(struct session_list *list)
{
    free(list->all.items);
    names_free(&list->ids);
    names_free(&list->versions);
}

/* Finds or adds a session, whose earliest known event is `first`. NULL means no memory. */
static struct session_summary *summary_of(struct session_list *list, const struct session_id *id,
                                          const struct event *first, uint64_t position)
{
    if (!array_reserve(&list->all, 1)) return NULL;
    uint32_t number =
        names_intern(&list->ids, (struct span){(const char *)id->bytes, SESSION_ID_SIZE});
    if (number == 0) return NULL;
    if (number > list->all.count) {
        struct session_summary added = {*id, position, position - 1, .started = first->time};
        if (first->type == EVENT_session_start)
            added.game_version = names_intern(&list->versions, first->session_start.game_version);
        array_push(&list->all, added);
    }
    return &list->all.items[number - 1];
}

static playlog_result count_commit(struct session_list *list, const struct commit *commit)
{
    if (commit_is_filler(commit)) return PLAYLOG_OK;
    struct decoder decoder;
    decoder_start(&decoder, commit->events);
    struct event event;
    if (!decoder_next(&decoder, &event)) return PLAYLOG_DAMAGED;
    struct session_summary *summary = summary_of(list, &commit->session, &event, commit->position);
    if (!summary) return PLAYLOG_NO_MEMORY;

    summary->last_position = commit_last_position(commit);
    summary->events += commit->count;
    summary->is_merged |= commit->is_merged;
    summary->has_ended = commit->is_last;
    return PLAYLOG_OK;
}

static playlog_result list_logged(struct scan *scan, struct session_list *list,
                                  playlog_error *error)
{
    for (;;) {
        const struct commit *commit = NULL;
        TRY(scan_next(scan, &commit, error));
        if (!commit) return PLAYLOG_OK;
        playlog_result result = count_commit(list, commit);
        if (result != PLAYLOG_OK) return fail_at_event(scan->log, result, commit->position, error);
    }
}

/* A game that crashed in its first second may have left nothing but a tape. */
static playlog_result list_taped(struct log *log, struct span id_bytes, uint64_t log_end,
                                 struct session_list *list, playlog_error *error)
{
    if (names_find(&list->ids, id_bytes)) return PLAYLOG_OK;
    struct session_id id = {{0}};
    struct reader bytes = reader_of(id_bytes);
    get_copy(&bytes, &id, sizeof id);
    struct event_buffer buffer = {0};
    playlog_result result = tape_load(log, &id, &buffer, error);
    struct event_buffer_reader reader = event_buffer_reader_of(&buffer);
    const struct event_buffer_entry *first = event_buffer_seek(&reader, 1);
    if (first && first->event.type == EVENT_session_start &&
        first->event.session_start.base <= log_end &&
        !summary_of(list, &id, &first->event, first->event.session_start.base + 1))
        result = fail_no_memory(error);
    event_buffer_free(&buffer);
    return result;
}

static int compare_sessions(const void *left, const void *right)
{
    const struct session_summary *a = left;
    const struct session_summary *b = right;
    if (a->first_position != b->first_position)
        return a->first_position < b->first_position ? -1 : 1;
    if (a->started != b->started) return a->started < b->started ? -1 : 1;
    return memcmp(&a->id, &b->id, sizeof a->id);
}

static playlog_result list_after(struct log *log, uint64_t position, struct session_list *list,
                                 playlog_error *error)
{
    *list = (struct session_list){0};
    struct scan scan = scan_after(log, position);
    struct buffer taped = {0};
    playlog_result result = list_logged(&scan, list, error);
    if (result == PLAYLOG_OK) result = tapes_list(log, &taped, error);
    for (struct reader ids = reader_of(buffer_span(&taped)); result == PLAYLOG_OK && ids.left > 0;)
        result =
            list_taped(log, get_bytes(&ids, SESSION_ID_SIZE), scan.cursor.position, list, error);
    if (list->all.count > 1)
        qsort(list->all.items, list->all.count, sizeof *list->all.items, compare_sessions);
    buffer_free(&taped);
    scan_free(&scan);
    return result;
}

playlog_result sessions_list(struct log *log, struct session_list *list, playlog_error *error)
{
    return list_after(log, 0, list, error);
}

/* Returns the newest session that ran on this copy of the store, or else the oldest of all. */
static const struct session_summary *newest_of(const struct session_list *list)
{
    uint32_t newest = list->all.count - 1;
    while (newest > 0 && list->all.items[newest].is_merged)
        newest--;
    return &list->all.items[newest];
}

static playlog_result pick(const struct session_list *list, const char *prefix,
                           struct session_summary *found, playlog_error *error)
{
    if (list->all.count == 0) return fail(error, PLAYLOG_NOT_FOUND, "the store has no session yet");
    *found = *newest_of(list);
    if (!prefix) return PLAYLOG_OK;

    struct span wanted = span_of(prefix);
    uint32_t matches = 0;
    for (uint32_t i = 0; i < list->all.count && wanted.size <= (size_t)2 * SESSION_ID_SIZE; i++) {
        struct hex id = session_id_hex(&list->all.items[i].id);
        if (!span_equal_ignoring_case(wanted, (struct span){id.text, wanted.size})) continue;
        *found = list->all.items[i];
        matches++;
    }
    if (matches == 1) return PLAYLOG_OK;
    if (matches == 0) return fail(error, PLAYLOG_NOT_FOUND, "the store has no session %s", prefix);
    return fail(error, PLAYLOG_INVALID_ARGUMENT,
                "more than one session starts with \"%s\"; give more of the id", prefix);
}

/*
 * Looks for the newest session's start in ever longer tails of the log. It gives up before a tail
 * becomes a large share of the log.
 */
static playlog_result find_newest_near_end(struct log *log, uint64_t after,
                                           struct session_summary *newest, bool *is_found,
                                           playlog_error *error)
{
    enum {
        FIRST_EVENTS = 1 << 12,
        GROWTH = 8,
        SHARE_MAX = 16
    };
    struct log_head head;
    TRY(log_read_head(log, &head, error));
    uint64_t events_max = head.position > after ? (head.position - after) / SHARE_MAX : 0;
    for (uint64_t events = FIRST_EVENTS; events <= events_max && !*is_found; events *= GROWTH) {
        struct session_list list;
        uint64_t start = head.position - events;
        playlog_result result = list_after(log, start, &list, error);
        if (result == PLAYLOG_OK && list.all.count > 0) {
            *newest = *newest_of(&list);
            *is_found =
                !newest->is_merged && newest->game_version != 0 && newest->first_position > start;
        }
        session_list_free(&list);
        TRY(result);
    }
    return PLAYLOG_OK;
}

playlog_result sessions_find_after(struct log *log, uint64_t position, const char *prefix,
                                   struct session_summary *found, playlog_error *error)
{
    struct hex own;
    if (!prefix && log_excerpt(log)) {
        own = session_id_hex(&log_excerpt(log)->session);
        prefix = own.text;
    }
    bool is_found = false;
    if (!prefix) TRY(find_newest_near_end(log, position, found, &is_found, error));
    if (is_found) return PLAYLOG_OK;

    struct session_list list;
    playlog_result result = list_after(log, position, &list, error);
    if (result == PLAYLOG_OK) result = pick(&list, prefix, found, error);
    session_list_free(&list);
    return result;
}
