#include "replay/fuzz/recorded_input.h"

#include "engine/replay/recording.h"
#include "io/log/memory.h"
#include "replay/store/reading.h"

#include <stdio.h>
#include <stdlib.h>

struct track_key {
    char text[PLAYLOG_KEY_MAX + 32];
};

static struct track_key key_of(struct span name, size_t size)
{
    struct track_key key;
    (void)snprintf(key.text, sizeof key.text, "%zu %.*s", size, SPAN_PRINT(name));
    return key;
}

uint32_t recorded_input_find(const struct recorded_input *input, struct span name, size_t size)
{
    return names_find(&input->keys, span_of(key_of(name, size).text));
}

static bool add_value(struct recorded_input *input, const struct game_data_event *it)
{
    if (it->data.size == 0 || span_find(it->name, span_of("playlog.")) == 0) return true;
    if (!array_reserve(&input->tracks, 1)) return false;
    uint32_t number = names_intern(&input->keys, span_of(key_of(it->name, it->data.size).text));
    if (number == 0) return false;
    if (number > input->tracks.count)
        array_push(&input->tracks, (struct input_track){.size = it->data.size});

    struct input_track *track = &input->tracks.items[number - 1];
    uint32_t value = names_intern(&track->values, it->data);
    if (value == 0 || !array_reserve(&track->sequence, 1)) return false;
    array_push(&track->sequence, value);
    return true;
}

static playlog_result read_data(struct log *bundle, struct recorded_input *input,
                                playlog_error *error)
{
    struct event_buffer_reader data =
        event_buffer_reader_of(&log_excerpt(bundle)->tapes[TAPE_DATA]);
    uint64_t update = 0;
    uint64_t taken = 0;
    for (const struct event_buffer_entry *entry; (entry = event_buffer_seek(&data, taken + 1));) {
        taken = entry->number;
        if (entry->event.type != EVENT_game_data) continue;
        if (!add_value(input, &entry->event.game_data)) return fail_no_memory(error);
        input->steps += entry->event.update == update ? 1 : 2;
        update = entry->event.update;
    }
    return PLAYLOG_OK;
}

static playlog_result read_events(struct log *bundle, struct recording *recording,
                                  struct recorded_input *input, playlog_error *error)
{
    struct session_summary session;
    TRY(sessions_find(bundle, NULL, &session, error));
    TRY(recording_open(recording, bundle, &session, error));
    for (struct recorded next;;) {
        TRY(recording_next(recording, &next, error));
        if (next.sequence == 0) return PLAYLOG_OK;
        const struct event *event = &next.input.event;
        input->was_online |= event->type == EVENT_going_online;
        bool is_sign_in = event->type == EVENT_sign_in || event->type == EVENT_account_sign_in;
        if (input->has_sign_in || !is_sign_in) continue;
        input->has_sign_in = true;
        input->sign_in_update = event->update;
    }
}

playlog_result recorded_input_read(const char *bundle, struct recorded_input *input,
                                   playlog_error *error)
{
    struct store store;
    struct recording recording = {0};
    playlog_result result = store_open_bundle(bundle, &store, error);
    if (result == PLAYLOG_OK) result = read_events(store.history.log, &recording, input, error);
    if (result == PLAYLOG_OK) result = read_data(store.history.log, input, error);
    recording_free(&recording);
    store_close(&store);
    return result;
}

void recorded_input_free(struct recorded_input *input)
{
    for (uint32_t i = 0; i < input->tracks.count; i++) {
        names_free(&input->tracks.items[i].values);
        free(input->tracks.items[i].sequence.items);
    }
    free(input->tracks.items);
    names_free(&input->keys);
}
