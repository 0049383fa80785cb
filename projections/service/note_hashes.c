#include "projections/service/note_hashes.h"

#include <stdlib.h>

void note_hashes_free(struct note_hashes *hashes)
{
    free(hashes->all.items);
    free(hashes->removed.items);
    *hashes = (struct note_hashes){0};
}

static bool is_gone(const struct note_hash *note)
{
    return note->digits[0] == '\0';
}

/* Returns the place of the first note, gone or not, whose number is at least this one. */
static uint32_t place_of(const struct note_hashes *hashes, uint64_t number)
{
    uint32_t low = 0;
    uint32_t high = hashes->all.count;
    if (high > 0 && hashes->all.items[high - 1].number < number) return high;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (hashes->all.items[middle].number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool remove_note(struct note_hashes *hashes, struct note_hash *note)
{
    if (is_gone(note)) return true;
    if (!array_reserve(&hashes->removed, 1)) return false;
    array_push(&hashes->removed, *note);
    *note = (struct note_hash){.number = note->number};
    hashes->gone_count++;
    return true;
}

bool note_hashes_put(struct note_hashes *hashes, const struct event *event)
{
    uint32_t place = place_of(hashes, event->note.number);
    uint32_t following = hashes->all.count - place;
    bool has_place = following > 0 && hashes->all.items[place].number == event->note.number;
    if (event->note.gone) return !has_place || remove_note(hashes, &hashes->all.items[place]);

    if (!array_reserve(&hashes->all, 1)) return false;
    struct note_hash *note = &hashes->all.items[place];
    if (!has_place) {
        memmove(note + 1, note, following * sizeof *note);
        hashes->all.count++;
    } else if (is_gone(note)) {
        hashes->gone_count--;
    }
    *note = (struct note_hash){event->note.number, .written = event->time};
    memcpy(note->digits, event->note.hash.data, sizeof note->digits);
    return true;
}

struct span note_hashes_find(const struct note_hashes *hashes, uint64_t number)
{
    uint32_t place = place_of(hashes, number);
    if (place == hashes->all.count) return (struct span){0};
    const struct note_hash *note = &hashes->all.items[place];
    if (note->number != number || is_gone(note)) return (struct span){0};
    return (struct span){note->digits, sizeof note->digits};
}

void note_hashes_visit(const struct note_hashes *hashes, row_visitor *visit, void *context)
{
    for (uint32_t i = 0; i < hashes->all.count; i++) {
        const struct note_hash *note = &hashes->all.items[i];
        struct event event = {.type = EVENT_note, .time = note->written};
        event.note.number = note->number;
        event.note.hash = (struct span){note->digits, sizeof note->digits};
        if (!is_gone(note)) visit(context, &event);
    }
}

static void close_gaps(struct note_hashes *hashes)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < hashes->all.count; i++) {
        if (!is_gone(&hashes->all.items[i])) hashes->all.items[kept++] = hashes->all.items[i];
    }
    hashes->all.count = kept;
    hashes->gone_count = 0;
}

void note_hashes_settle(struct note_hashes *hashes)
{
    if (hashes->gone_count > hashes->all.count / 4) close_gaps(hashes);
    hashes->removed.count = 0;
    hashes->settled_count = hashes->all.count;
}

/* A server numbers a note by its position in the log, so the new ones are at the end. */
void note_hashes_roll_back(struct note_hashes *hashes)
{
    for (uint32_t i = 0; i < hashes->removed.count; i++) {
        const struct note_hash *note = &hashes->removed.items[i];
        hashes->all.items[place_of(hashes, note->number)] = *note;
        hashes->gone_count--;
    }
    hashes->removed.count = 0;
    hashes->all.count = hashes->settled_count;
}
