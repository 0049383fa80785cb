#include "replay/viewer/entries.h"

#include "engine/history/walk.h"
#include "engine/text/text.h"
#include "io/json/event_json.h"
#include "io/log/memory.h"
#include "replay/inspect/event_fields.h"

#include <stdlib.h>

static enum lane lane_of_family(enum event_family family)
{
    if (family == FAMILY_CORE) return LANE_OTHER;
    return family == FAMILY_GUIDE ? LANE_GUIDE : LANE_ONLINE;
}

static enum lane lane_of(const struct event *event)
{
    if (event->refusal != PLAYLOG_OK) return LANE_PROBLEMS;
    switch (event->type) {
    case EVENT_bad_call:
    case EVENT_commit_failure:
    case EVENT_earlier_crash:
    case EVENT_omitted:
    case EVENT_problem:
        return LANE_PROBLEMS;
    case EVENT_account_sign_in:
    case EVENT_mark:
    case EVENT_presence:
    case EVENT_session_end:
    case EVENT_session_start:
    case EVENT_sign_in:
    case EVENT_sign_out:
        return LANE_SESSION;
    case EVENT_award:
    case EVENT_award_revocation:
    case EVENT_imported_award:
    case EVENT_progress_reset:
    case EVENT_rule_award:
        return LANE_AWARDS;
    case EVENT_account_rating:
    case EVENT_account_report:
    case EVENT_imported_rating:
    case EVENT_rating:
    case EVENT_rating_revocation:
    case EVENT_stat:
        return LANE_RATINGS;
    default:
        return lane_of_family(event_family(event));
    }
}

static bool add_entry(struct entries *entries, struct listed_event entry, const struct input *input)
{
    enum lane lane = lane_of(&input->event);
    bool takes_part = lane == LANE_SESSION || lane == LANE_AWARDS || lane == LANE_RATINGS;
    if (takes_part && input->gamertag.size > 0 && !names_intern(&entries->gamers, input->gamertag))
        return false;
    entry.offset = entries->inputs.size;
    put_input(&entries->inputs, input);
    put_byte(&entries->lanes, (uint8_t)lane);
    if (entries->inputs.failed || entries->lanes.failed || !array_reserve(&entries->all, 1))
        return false;
    array_push(&entries->all, entry);
    return true;
}

struct entry_reader {
    struct entries *entries;
    const struct session_id *session;
    struct walk walk;
    struct event_buffer_reader tape;
    struct listed_event last;
};

static bool add_taped_before(struct entry_reader *reader, uint64_t sequence)
{
    for (const struct event_buffer_entry *taped;
         (taped = event_buffer_seek(&reader->tape, reader->last.sequence + 1)) &&
         taped->number < sequence;) {
        struct input input = {taped->event, taped->gamertag};
        if (input.gamertag.size == 0)
            input.gamertag = names_get(&reader->walk.gamers, event_gamer(&input.event));
        reader->last.sequence = taped->number;
        struct listed_event entry = reader->last;
        entry.is_only_on_tape = true;
        if (!add_entry(reader->entries, entry, &input)) return false;
    }
    return true;
}

static bool add_logged(struct entry_reader *reader, const struct logged_event *logged)
{
    const struct session_id *session = &logged->commit->session;
    bool is_own = session_id_equal(session, reader->session);
    if (is_own && !add_taped_before(reader, logged->sequence)) return false;
    if (is_own) reader->last.sequence = logged->sequence;
    reader->last.position = logged->position;
    /* What a bundle leaves out of other sessions only keeps the positions in step. */
    if (!is_own && logged->event.type == EVENT_omitted) return true;

    struct listed_event entry = reader->last;
    if (!is_own)
        entry.session =
            names_intern(&reader->entries->other_sessions, span_of(short_session_id(session).text));
    struct input input = {logged->event,
                          names_get(&reader->walk.gamers, event_gamer(&logged->event))};
    return (is_own || entry.session) && add_entry(reader->entries, entry, &input);
}

static playlog_result read_all(struct entry_reader *reader, struct log *log, playlog_error *error)
{
    TRY(walk_start(&reader->walk, log, reader->last.position, error));
    TRY(log_read_gamers(log, 0, &reader->walk.gamers, error));
    for (const struct logged_event *logged;;) {
        TRY(walk_next(&reader->walk, &logged, error));
        if (!logged) break;
        if (!add_logged(reader, logged)) return fail_no_memory(error);
    }
    return add_taped_before(reader, UINT64_MAX) ? PLAYLOG_OK : fail_no_memory(error);
}

playlog_result entries_read(struct entries *entries, struct log *log,
                            const struct session_summary *session, playlog_error *error)
{
    const struct excerpt *excerpt = log_excerpt(log);
    struct entry_reader reader = {entries, &session->id,
                                  .tape = event_buffer_reader_of(&excerpt->tapes[TAPE_EVENTS]),
                                  .last.position = excerpt->history_of ? 0 : excerpt->base};
    playlog_result result = read_all(&reader, log, error);
    walk_free(&reader.walk);
    return result;
}

void entries_free(struct entries *entries)
{
    free(entries->all.items);
    buffer_free(&entries->inputs);
    buffer_free(&entries->lanes);
    names_free(&entries->other_sessions);
    names_free(&entries->gamers);
}

struct input entries_input(const struct entries *entries, uint32_t number)
{
    size_t offset = entries->all.items[number].offset;
    return input_next(&entries->inputs, &offset);
}

static bool contains_in_any_case(struct span text, struct span wanted)
{
    for (size_t at = 0; at + wanted.size <= text.size; at++) {
        if (ascii_lower(text.data[at]) == ascii_lower(wanted.data[0]) &&
            span_equal_ignoring_case((struct span){text.data + at, wanted.size}, wanted))
            return true;
    }
    return false;
}

static void put_after_space(struct buffer *line, struct span text)
{
    put_byte(line, ' ');
    put_bytes(line, text.data, text.size);
}

void entries_match(const struct entries *entries, uint32_t first, uint32_t end, struct span wanted,
                   struct buffer *matches)
{
    struct buffer line = {0};
    for (uint32_t i = first; i < end; i++) {
        struct input input = entries_input(entries, i);
        const struct event *event = &input.event;
        buffer_rewind(&line, 0);
        put_event_fields(&line, event);
        put_after_space(&line, span_of(camel_case(event_infos[event->type].name).text));
        put_after_space(&line, input.gamertag);
        if (event->refusal != PLAYLOG_OK)
            put_after_space(&line, span_of(playlog_result_name(event->refusal)));
        put_byte(matches, wanted.size == 0 || contains_in_any_case(buffer_span(&line), wanted));
        matches->failed |= line.failed;
    }
    buffer_free(&line);
}
