#include "projections/outbox.h"

#include <stdlib.h>

static void free_entries(outbox_entries *entries)
{
    for (uint32_t i = 0; i < entries->count; i++)
        free((void *)entries->items[i].key.data);
    free(entries->items);
    *entries = (outbox_entries){0};
}

static void link_entry(struct outbox_queue *queue, uint32_t place)
{
    struct outbox_entry *entry = &queue->entries.items[place];
    entry->next_of_kind = 0;
    if (is_brought_session(&entry->session)) return;
    if (queue->first_of_kind[entry->kind] == 0)
        queue->first_of_kind[entry->kind] = place + 1;
    else
        queue->entries.items[queue->last_of_kind[entry->kind] - 1].next_of_kind = place + 1;
    queue->last_of_kind[entry->kind] = place + 1;
}

/* The queue must have no gaps. */
static void link_entries(struct outbox_queue *queue)
{
    memset(queue->first_of_kind, 0, sizeof queue->first_of_kind);
    for (uint32_t place = 0; place < queue->entries.count; place++)
        link_entry(queue, place);
}

/* Follows a link past any gaps. */
static uint32_t skip_gaps(const struct outbox_queue *queue, uint32_t link)
{
    while (link != 0 && queue->entries.items[link - 1].gamer == 0)
        link = queue->entries.items[link - 1].next_of_kind;
    return link;
}

static void empty_queue(struct outbox_queue *queue)
{
    free_entries(&queue->entries);
    free_entries(&queue->synced);
    queue->first = 0;
    queue->gaps = 0;
    link_entries(queue);
}

void outbox_free(struct outbox *outbox)
{
    for (uint32_t i = 0; i < outbox->queues.count; i++)
        empty_queue(&outbox->queues.items[i]);
    free(outbox->queues.items);
    *outbox = (struct outbox){0};
}

/* A store has few accounts, so their queues need no index. */
static struct outbox_queue *find_queue(const struct outbox *outbox, gamer_id gamer)
{
    for (uint32_t i = 0; i < outbox->queues.count; i++) {
        if (outbox->queues.items[i].gamer == gamer) return &outbox->queues.items[i];
    }
    return NULL;
}

struct outbox_queue *outbox_open(struct outbox *outbox, gamer_id gamer)
{
    struct outbox_queue *queue = find_queue(outbox, gamer);
    if (queue || !array_reserve(&outbox->queues, 1)) return queue;
    queue = &outbox->queues.items[outbox->queues.count++];
    for (; queue > outbox->queues.items && queue[-1].gamer > gamer; queue--)
        *queue = queue[-1];
    *queue = (struct outbox_queue){.gamer = gamer};
    return queue;
}

const struct sync_record *outbox_sync(const struct outbox *outbox, gamer_id gamer)
{
    static const struct sync_record none;
    const struct outbox_queue *queue = find_queue(outbox, gamer);
    return queue ? &queue->sync : &none;
}

static void close_gaps(struct outbox_queue *queue)
{
    uint32_t count = 0;
    for (uint32_t i = queue->first; i < queue->entries.count; i++) {
        if (queue->entries.items[i].gamer != 0)
            queue->entries.items[count++] = queue->entries.items[i];
    }
    queue->entries.count = count;
    queue->first = 0;
    queue->gaps = 0;
    link_entries(queue);
}

const struct outbox_entry *outbox_add(struct outbox *outbox, struct outbox_entry entry)
{
    struct outbox_queue *queue = outbox_open(outbox, entry.gamer);
    if (!queue) return NULL;
    if (queue->gaps > queue->entries.count / 2) close_gaps(queue);
    struct span body = outbox_entry_body(&entry);
    char *kept = array_reserve(&queue->entries, 1) ? malloc(entry.key.size + 1 + body.size) : NULL;
    if (!kept) return NULL;

    struct buffer copy = buffer_over(kept, entry.key.size + 1 + body.size);
    put_bytes(&copy, entry.key.data, entry.key.size);
    put_byte(&copy, 0);
    put_bytes(&copy, body.data, body.size);
    entry.key.data = kept;
    if (entry.kind == OUTBOX_REPORT) entry.report.json.data = kept + entry.key.size + 1;
    if (entry.kind == OUTBOX_RATING) entry.rating.columns.data = kept + entry.key.size + 1;
    entry.order = ++outbox->changes;
    outbox->award_changes += entry.kind == OUTBOX_AWARD;
    array_push(&queue->entries, entry);
    link_entry(queue, queue->entries.count - 1);
    return &queue->entries.items[queue->entries.count - 1];
}

/* Returns the place of the first entry or gap that is later than this order. */
static uint32_t place_after(const struct outbox_queue *queue, uint64_t order)
{
    uint32_t low = queue->first;
    for (uint32_t high = queue->entries.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (queue->entries.items[middle].order <= order)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const struct outbox_entry *entry_from(const struct outbox_queue *queue, uint32_t place)
{
    for (; place < queue->entries.count; place++) {
        if (queue->entries.items[place].gamer != 0) return &queue->entries.items[place];
    }
    return NULL;
}

static const struct outbox_entry *next_of_anyone(const struct outbox *outbox, uint64_t order)
{
    const struct outbox_entry *oldest = NULL;
    for (uint32_t i = 0; i < outbox->queues.count; i++) {
        const struct outbox_queue *queue = &outbox->queues.items[i];
        const struct outbox_entry *next = entry_from(queue, place_after(queue, order));
        if (next && (!oldest || next->order < oldest->order)) oldest = next;
    }
    return oldest;
}

const struct outbox_entry *outbox_next(const struct outbox *outbox, gamer_id gamer,
                                       const struct outbox_entry *after)
{
    if (gamer == 0) return next_of_anyone(outbox, after ? after->order : 0);
    const struct outbox_queue *queue = find_queue(outbox, gamer);
    if (!queue) return NULL;
    return entry_from(queue, after ? (uint32_t)(after - queue->entries.items) + 1 : queue->first);
}

const struct outbox_entry *outbox_next_of_kind(const struct outbox *outbox, gamer_id gamer,
                                               enum outbox_kind kind,
                                               const struct outbox_entry *after)
{
    const struct outbox_queue *queue = find_queue(outbox, gamer);
    if (!queue) return NULL;
    uint32_t link = skip_gaps(queue, after ? after->next_of_kind : queue->first_of_kind[kind]);
    return link == 0 ? NULL : &queue->entries.items[link - 1];
}

static bool has_identity(const struct outbox_entry *entry, struct span session, uint64_t sequence)
{
    return entry->gamer != 0 && entry->sequence == sequence &&
           span_equal(outbox_entry_session(entry), session);
}

/* This searches from both ends, as stats that no server took may stand before the newest entry. */
const struct outbox_entry *outbox_find(const struct outbox *outbox, gamer_id gamer,
                                       struct span session, uint64_t sequence)
{
    const struct outbox_queue *queue = find_queue(outbox, gamer);
    if (!queue) return NULL;
    const struct outbox_entry *items = queue->entries.items;
    for (uint32_t low = queue->first, high = queue->entries.count; low < high--; low++) {
        if (has_identity(&items[low], session, sequence)) return &items[low];
        if (has_identity(&items[high], session, sequence)) return &items[high];
    }
    return NULL;
}

const struct outbox_entry *outbox_find_award(const struct outbox *outbox, gamer_id gamer,
                                             struct span key)
{
    const struct outbox_entry *entry = outbox_next_of_kind(outbox, gamer, OUTBOX_AWARD, NULL);
    while (entry && !span_equal(entry->key, key))
        entry = outbox_next_of_kind(outbox, gamer, OUTBOX_AWARD, entry);
    return entry;
}

/* The caller frees the entry's bytes, or keeps them. */
static void leave_gap(struct outbox *outbox, struct outbox_queue *queue, struct outbox_entry *entry)
{
    enum outbox_kind kind = entry->kind;
    *entry = (struct outbox_entry){.order = entry->order, .next_of_kind = entry->next_of_kind};
    queue->first_of_kind[kind] = skip_gaps(queue, queue->first_of_kind[kind]);
    outbox->award_changes += kind == OUTBOX_AWARD;
    queue->gaps++;
    while (queue->first < queue->entries.count && queue->entries.items[queue->first].gamer == 0)
        queue->first++;
    outbox->changes++;
}

void outbox_remove(struct outbox *outbox, const struct outbox_entry *entry)
{
    struct outbox_queue *queue = entry ? find_queue(outbox, entry->gamer) : NULL;
    if (!queue) return;
    free((void *)entry->key.data);
    leave_gap(outbox, queue, &queue->entries.items[entry - queue->entries.items]);
}

void outbox_remove_gamer(struct outbox *outbox, gamer_id gamer)
{
    struct outbox_queue *queue = find_queue(outbox, gamer);
    if (queue) empty_queue(queue);
    outbox->changes++;
}

bool outbox_takes_stats(const struct outbox *outbox, gamer_id gamer)
{
    const struct outbox_queue *queue = find_queue(outbox, gamer);
    return queue && (queue->sync.rewinds > 0 || queue->final_rewinds > 0);
}

struct tally outbox_add_up(const struct outbox *outbox, gamer_id gamer, struct span name,
                           struct tally total)
{
    for (const struct outbox_entry *entry = NULL; (entry = outbox_next(outbox, gamer, entry));) {
        if (entry->kind == OUTBOX_STAT && span_equal(entry->key, name) &&
            !is_brought_session(&entry->session))
            tally_apply(&total, entry->stat);
    }
    return total;
}

static bool covers(const struct sync_receipt_event *receipt, const struct outbox_entry *entry)
{
    return entry->sequence <= receipt->sequence &&
           span_equal(outbox_entry_session(entry), receipt->session);
}

/*
 * An entry is dated at the first check after it, so it keeps that time however late it is sent.
 * The newest goes first, since a time that is not exact must not come after the next entry's.
 */
static void date_entries(struct outbox_queue *queue, const struct sync_receipt_event *receipt,
                         struct source_check now, bool is_merged)
{
    const struct clock_checks *earlier = &queue->sync.checks;
    bool is_in_order = !is_merged && earlier->items[0].check.server_time > PLAYLOG_TICKS_UNIX_EPOCH;
    uint32_t first = place_after(queue, queue->dated_through);
    uint32_t end = queue->entries.count; /* No entry before this is left to date. */
    const struct outbox_entry *next = NULL;
    for (uint32_t i = end; i-- > first;) {
        struct outbox_entry *entry = &queue->entries.items[i];
        if (entry->gamer == 0 || entry->is_dated) continue;
        struct estimate it = clock_checks_date(earlier, now, entry->source, entry->time);
        /* A suspended game can take an answer that is older than the entry. */
        bool may_be_newer = it.time == 0 && !next && is_same_source(entry->source, now.source);
        /* The entry's own copy of the store may have a better check further on. */
        bool may_be_checked = is_merged && !it.is_exact && entry->source.machine != 0;
        if ((may_be_newer || may_be_checked) && !covers(receipt, entry)) {
            end = i;
            continue;
        }
        entry->time = it.time != 0 ? it.time : now.check.server_time;
        if (!it.is_exact && next && next->time < entry->time &&
            (is_in_order || is_same_source(entry->source, next->source)))
            entry->time = next->time;
        entry->is_dated = true;
        next = entry;
    }
    if (end > first) queue->dated_through = queue->entries.items[end - 1].order;
}

static void keep_seal(struct sync_record *sync, const struct sync_receipt_event *receipt)
{
    if (receipt->seal != 0)
        sync->sealed = (struct sealed_fact){session_id_of(receipt->session), receipt->sequence,
                                            receipt->server_time, receipt->seal};
    if (receipt->sequence >= sync->lost.sequence &&
        span_equal(receipt->session, session_id_span(&sync->lost.session)))
        sync->lost = (struct sealed_fact){0};
}

bool outbox_take_receipt(struct outbox *outbox, const struct sync_receipt_event *receipt,
                         struct clock_source source, bool is_merged)
{
    struct outbox_queue *queue = outbox_open(outbox, receipt->gamer);
    bool keeps_synced = queue && queue->sync.rewinds < queue->final_rewinds;
    if (!queue || (keeps_synced && !array_reserve(&queue->synced, queue->entries.count)))
        return false;
    struct source_check now = {source,
                               {receipt->server_time, receipt->offset % (PLAYLOG_TICKS_MAX + 1)}};
    date_entries(queue, receipt, now, is_merged);
    /* What follows in a merged log may be from the other copy, and so earlier than this check. */
    if (is_merged) now.check.server_time = PLAYLOG_TICKS_UNIX_EPOCH;
    if (now.check.server_time != 0) clock_checks_add(&queue->sync.checks, now);
    keep_seal(&queue->sync, receipt);

    for (uint32_t i = queue->first; receipt->sequence > 0 && i < queue->entries.count; i++) {
        struct outbox_entry *entry = &queue->entries.items[i];
        if (entry->gamer == 0 || !span_equal(outbox_entry_session(entry), receipt->session))
            continue;
        if (entry->sequence > receipt->sequence) break;
        queue->sync.head_session = entry->session;
        queue->sync.head_sequence = entry->sequence;
        if (keeps_synced)
            array_push(&queue->synced, *entry);
        else
            free((void *)entry->key.data);
        leave_gap(outbox, queue, entry);
        if (queue->sync.head_sequence == receipt->sequence) break;
    }
    return true;
}

static int compare_orders(const void *left, const void *right)
{
    const struct outbox_entry *a = left;
    const struct outbox_entry *b = right;
    return (a->order > b->order) - (a->order < b->order);
}

static bool requeue_synced(struct outbox_queue *queue)
{
    if (queue->synced.count == 0) return true;
    close_gaps(queue);
    if (!array_reserve(&queue->synced, queue->entries.count)) return false;
    for (uint32_t i = 0; i < queue->entries.count; i++)
        array_push(&queue->synced, queue->entries.items[i]);
    free(queue->entries.items);
    queue->entries = queue->synced;
    queue->synced = (outbox_entries){0};
    qsort(queue->entries.items, queue->entries.count, sizeof *queue->entries.items, compare_orders);
    link_entries(queue);
    return true;
}

bool outbox_rewind(struct outbox *outbox, gamer_id gamer, bool has_stats)
{
    struct outbox_queue *queue = outbox_open(outbox, gamer);
    if (!queue) return false;
    struct sync_record *sync = &queue->sync;
    if (sync->rewinds + 1 == queue->final_rewinds && !requeue_synced(queue)) return false;
    if (sync->rewinds >= queue->final_rewinds && (has_stats || sync->head_sequence > 0))
        outbox->needs_history = true;
    *sync =
        (struct sync_record){sync->rewinds + 1, .lost = sync->lost.seal ? sync->lost : sync->sealed,
                             .checks = sync->checks, .reset = sync->reset};
    return true;
}

bool outbox_take_hindsight(struct outbox *outbox, const struct outbox *final)
{
    for (uint32_t i = 0; i < final->queues.count; i++) {
        struct outbox_queue *queue = outbox_open(outbox, final->queues.items[i].gamer);
        if (!queue) return false;
        queue->final_rewinds = final->queues.items[i].sync.rewinds;
    }
    return true;
}
