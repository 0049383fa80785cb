#include "projections/outbox.h"

#include <stdlib.h>

void outbox_free(struct outbox *outbox)
{
    outbox_remove_gamer(outbox, 0);
    free(outbox->entries.items);
    *outbox = (struct outbox){0};
}

/* Gaps need closing, as one account's entries may stay at the front while others come and go. */
static void close_gaps(struct outbox *outbox)
{
    if (outbox->gaps <= outbox->entries.count / 2) return;
    uint32_t count = 0;
    for (const struct outbox_entry *entry = NULL; (entry = outbox_next(outbox, 0, entry));)
        outbox->entries.items[count++] = *entry;
    outbox->entries.count = count;
    outbox->first = 0;
    outbox->gaps = 0;
}

bool outbox_add(struct outbox *outbox, struct outbox_entry entry)
{
    close_gaps(outbox);
    struct span *body = entry.kind == OUTBOX_REPORT ? &entry.report.json : &entry.rating.columns;
    struct buffer kept = {0};
    put_bytes(&kept, entry.key.data, entry.key.size);
    put_byte(&kept, 0);
    put_bytes(&kept, body->data, body->size);
    if (kept.failed || !array_reserve(&outbox->entries, 1)) {
        buffer_free(&kept);
        return false;
    }
    entry.key.data = kept.data;
    body->data = kept.data + entry.key.size + 1;
    array_push(&outbox->entries, entry);
    outbox->changes++;
    return true;
}

const struct outbox_entry *outbox_next(const struct outbox *outbox, gamer_id gamer,
                                       const struct outbox_entry *after)
{
    uint32_t place = after ? (uint32_t)(after - outbox->entries.items) + 1 : outbox->first;
    for (; place < outbox->entries.count; place++) {
        const struct outbox_entry *entry = &outbox->entries.items[place];
        if (entry->gamer != 0 && (gamer == 0 || entry->gamer == gamer)) return entry;
    }
    return NULL;
}

const struct outbox_entry *outbox_find(const struct outbox *outbox, struct span session,
                                       uint64_t sequence)
{
    const struct outbox_entry *entry = outbox_next(outbox, 0, NULL);
    while (entry &&
           (entry->sequence != sequence || !span_equal(outbox_entry_session(entry), session)))
        entry = outbox_next(outbox, 0, entry);
    return entry;
}

const struct outbox_entry *outbox_find_award(const struct outbox *outbox, gamer_id gamer,
                                             struct span key)
{
    const struct outbox_entry *entry = outbox_next(outbox, gamer, NULL);
    while (entry && (entry->kind != OUTBOX_AWARD || !span_equal(entry->key, key)))
        entry = outbox_next(outbox, gamer, entry);
    return entry;
}

void outbox_remove(struct outbox *outbox, const struct outbox_entry *entry)
{
    if (!entry) return;
    free((void *)entry->key.data);
    outbox->entries.items[entry - outbox->entries.items] = (struct outbox_entry){0};
    outbox->gaps++;
    while (outbox->first < outbox->entries.count && outbox->entries.items[outbox->first].gamer == 0)
        outbox->first++;
    outbox->changes++;
}

void outbox_remove_gamer(struct outbox *outbox, gamer_id gamer)
{
    for (const struct outbox_entry *entry = NULL; (entry = outbox_next(outbox, gamer, entry));)
        outbox_remove(outbox, entry);
}
