#include "engine/history/walk.h"

playlog_result walk_start(struct walk *walk, struct log *log, uint64_t after, playlog_error *error)
{
    *walk = (struct walk){.scan = scan_after(log, after), .after = after};
    return after > 0 || log_excerpt(log) ? log_read_gamers(log, 0, &walk->gamers, error)
                                         : PLAYLOG_OK;
}

/* Moves to the next commit that is wanted. `current.commit` is NULL at the end of the log. */
static playlog_result enter_next_commit(struct walk *walk, playlog_error *error)
{
    struct logged_event *current = &walk->current;
    do {
        TRY(scan_next(&walk->scan, &current->commit, error));
        if (!current->commit) return PLAYLOG_OK;
        playlog_result result = gamers_add(&walk->gamers, current->commit);
        if (result != PLAYLOG_OK)
            return fail_at_event(walk->scan.log, result, current->commit->position, error);
    } while (walk->only && !session_id_equal(walk->only, &current->commit->session));

    decoder_start(&walk->decoder, current->commit->events);
    current->position = current->commit->position - 1;
    current->sequence = current->commit->sequence - 1;
    return PLAYLOG_OK;
}

playlog_result walk_next(struct walk *walk, const struct logged_event **logged,
                         playlog_error *error)
{
    struct logged_event *current = &walk->current;
    *logged = NULL;
    if (walk->list) {
        if (walk->listed < walk->list->all.count) *logged = &walk->list->all.items[walk->listed++];
        return PLAYLOG_OK;
    }
    do {
        if (!current->commit || current->position == commit_last_position(current->commit)) {
            TRY(enter_next_commit(walk, error));
            if (!current->commit) return PLAYLOG_OK;
        }
        current->position++;
        current->sequence++;
        if (!decoder_next(&walk->decoder, &current->event))
            return fail_at_event(walk->scan.log, PLAYLOG_DAMAGED, current->position, error);
        if (current->event.type == EVENT_request) walk->title = current->event.request.title;
    } while (current->position <= walk->after ||
             (walk->only_title != 0 && walk->title != walk->only_title));
    if (walk->namesakes) namesakes_resolve(walk->namesakes, &current->event);
    *logged = current;
    return PLAYLOG_OK;
}

void walk_free(struct walk *walk)
{
    scan_free(&walk->scan);
    names_free(&walk->gamers);
}
