#include "replay/fuzz/world/feed.h"

#include <stdlib.h>

enum {
    HOLD_MAX = 64, /* for a value of a shuffle */
};

struct track_cursor {
    struct dice dice;
    uint32_t place;    /* of the next value in the recording */
    uint32_t value;    /* the latest, or 0 */
    uint32_t holds;    /* It is given this many more times. */
    uint32_t shuffles; /* So many more values are drawn at random. */
    uint32_t hold_max; /* for each of those */
    uint32_t changes;  /* So many more values are changed, as `change_seed` says. */
    uint64_t change_seed;
    bool keeps_change;
};

bool feed_open(struct feed *feed, const struct recorded_input *input, uint64_t seed)
{
    *feed = (struct feed){input, .cursors = calloc(input->tracks.count + 1, sizeof *feed->cursors)};
    for (uint32_t i = 0; feed->cursors && i < input->tracks.count; i++)
        feed->cursors[i] = (struct track_cursor){.dice = {seed + i}, .hold_max = HOLD_MAX};
    return feed->cursors != NULL;
}

void feed_close(struct feed *feed)
{
    free(feed->cursors);
    buffer_free(&feed->value);
}

/* Only a new value can vary a track that has one, such as a seed. */
static uint32_t roll_track(const struct recorded_input *input, bool needs_choice, struct dice *dice)
{
    uint32_t first = roll_below(dice, input->tracks.count);
    for (uint32_t i = 0; needs_choice && i < input->tracks.count; i++) {
        uint32_t track = (first + i) % input->tracks.count;
        if (names_count(&input->tracks.items[track].values) > 1) return track;
    }
    return first;
}

void feed_vary(struct feed *feed, const struct incident *incident)
{
    struct dice dice = {incident->seed};
    uint32_t number = roll_track(feed->input, incident->kind != INCIDENT_NEW_VALUES, &dice);
    struct track_cursor *cursor = &feed->cursors[number];
    cursor->dice.state = roll(&dice);
    if (incident->kind == INCIDENT_HOLD) {
        cursor->holds = incident->frames;
    } else if (incident->kind == INCIDENT_JUMP) {
        cursor->place = roll_below(&dice, feed->input->tracks.items[number].sequence.count);
    } else if (incident->kind == INCIDENT_SHUFFLE) {
        cursor->shuffles = incident->frames;
        cursor->hold_max = roll_magnitude(&dice, HOLD_MAX);
    } else {
        cursor->changes = incident->frames;
        cursor->change_seed = roll(&dice);
        cursor->keeps_change = one_in(&dice, 2);
    }
}

/* A rare value is as likely as a common one. But one that only comes last most likely quits. */
static uint32_t roll_value(const struct input_track *track, struct dice *dice)
{
    uint32_t count = names_count(&track->values);
    bool ends_with_new_value = track->sequence.items[track->sequence.count - 1] == count;
    if (count > 2 && ends_with_new_value && !one_in(dice, 16)) count--;
    return 1 + roll_below(dice, count);
}

/* Past its end, a recording is shuffled for as long as the game asks. */
static void advance(struct track_cursor *cursor, const struct input_track *track)
{
    bool is_shuffling = cursor->shuffles > 0 || cursor->place == track->sequence.count;
    if (cursor->shuffles > 0) cursor->shuffles--;
    if (cursor->holds > 0 && cursor->value != 0) {
        cursor->holds--;
    } else if (is_shuffling) {
        cursor->value = roll_value(track, &cursor->dice);
        cursor->holds = roll_magnitude(&cursor->dice, cursor->hold_max) - 1;
    } else {
        cursor->value = track->sequence.items[cursor->place++];
    }
}

/* A value is often a struct. A byte of another joins, say, a button with a new direction. */
static void change_value(uint8_t *bytes, const struct input_track *track, struct dice dice)
{
    uint32_t at = roll_below(&dice, (uint32_t)track->size);
    uint32_t way = roll_below(&dice, track->size > 1 ? 4 : 2);
    if (way == 0)
        bytes[at] ^= (uint8_t)(1U << roll_below(&dice, 8));
    else if (way == 1)
        bytes[at] = (uint8_t)roll(&dice);
    else
        bytes[at] = (uint8_t)names_get(&track->values, roll_value(track, &dice)).data[at];
}

bool feed_take(struct feed *feed, const struct link_message *question, struct link_message *order)
{
    uint32_t number =
        recorded_input_find(feed->input, question->data, (size_t)question->numbers[0]);
    if (number == 0) return false;
    const struct input_track *track = &feed->input->tracks.items[number - 1];
    struct track_cursor *cursor = &feed->cursors[number - 1];
    /* A game pauses under the Guide, and would miss what came meanwhile. */
    if (!(question->numbers[1] & GUIDE_IS_VISIBLE) || cursor->value == 0) advance(cursor, track);

    buffer_rewind(&feed->value, 0);
    put_bytes(&feed->value, names_get(&track->values, cursor->value).data, track->size);
    if (feed->value.failed) return false;
    if (cursor->changes > 0) {
        uint64_t variant = cursor->keeps_change ? 0 : cursor->changes;
        change_value((uint8_t *)feed->value.data, track,
                     (struct dice){cursor->change_seed + variant});
        cursor->changes--;
    }
    *order = (struct link_message){.kind = WORLD_DATA, .data = buffer_span(&feed->value)};
    return true;
}
