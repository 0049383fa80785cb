#include "engine/history/sessions.h"

#include "events/codec.h"
#include "io/log/read.h"

#include <stdlib.h>

void session_list_free(struct session_list *list)
{
    free(list->all.items);
    names_free(&list->ids);
    names_free(&list->versions);
}

static playlog_result count_commit(struct session_list *list, const struct commit *commit)
{
    struct decoder decoder = decoder_of(commit->events);
    struct event first;
    if (!decoder_next(&decoder, &first)) return PLAYLOG_DAMAGED;

    if (!array_reserve(&list->all, 1)) return PLAYLOG_NO_MEMORY;
    struct span id = {(const char *)commit->session.bytes, SESSION_ID_SIZE};
    uint32_t number = names_intern(&list->ids, id);
    if (number == 0) return PLAYLOG_NO_MEMORY;
    if (number > list->all.count)
        array_push(&list->all, (struct session_summary){.id = commit->session,
                                                        .first_position = commit->position,
                                                        .started = first.time});
    struct session_summary *summary = &list->all.items[number - 1];
    summary->last_position = commit_last_position(commit);
    summary->events += commit->count;
    if (first.type == EVENT_session_start) {
        summary->game_version = names_intern(&list->versions, first.session_start.game_version);
        if (summary->game_version == 0) return PLAYLOG_NO_MEMORY;
    }

    struct event last = first;
    while (decoder_next(&decoder, &last))
        continue;
    summary->has_ended = last.type == EVENT_session_end;
    return PLAYLOG_OK;
}

playlog_result sessions_list(struct log *log, struct session_list *list, playlog_error *error)
{
    *list = (struct session_list){0};
    struct scan scan = scan_after(log, 0);
    const struct commit *commit = NULL;
    playlog_result result = PLAYLOG_OK;
    while (result == PLAYLOG_OK && (result = scan_next(&scan, &commit, error)) == PLAYLOG_OK &&
           commit) {
        result = count_commit(list, commit);
        if (result != PLAYLOG_OK) result = fail_at_event(log, result, commit->position, error);
    }
    scan_free(&scan);
    return result;
}

static playlog_result pick(const struct session_list *list, const char *prefix,
                           struct session_summary *found, playlog_error *error)
{
    if (list->all.count == 0) return fail(error, PLAYLOG_NOT_FOUND, "the store has no session yet");
    *found = list->all.items[list->all.count - 1];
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

playlog_result sessions_find(struct log *log, const char *prefix, struct session_summary *found,
                             playlog_error *error)
{
    struct session_list list;
    playlog_result result = sessions_list(log, &list, error);
    if (result == PLAYLOG_OK) result = pick(&list, prefix, found, error);
    session_list_free(&list);
    return result;
}
