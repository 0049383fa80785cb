/* Handles `playlog.progress`, which lists an account's awards and then its stats, in pages. */
#include "io/json/stat_json.h"
#include "service/rules/progress/progress.h"

/* A page ends at this size, which leaves room for one more item whose key is all escapes. */
enum {
    PAGE_SIZE_ENOUGH = PROTOCOL_MESSAGE_SIZE_MAX - 8 * PLAYLOG_KEY_MAX
};

struct listing_page {
    struct request_context *context;
    uint32_t start;
    uint32_t place; /* The next item has this place in the whole list. */
    uint32_t next;  /* The next page starts here, or it is 0 so far. */
};

/* Moves to the next item. If that is on this page, opens its object and returns true. */
static bool begin_item(struct listing_page *page)
{
    uint32_t place = page->place++;
    if (place < page->start || page->next > 0) return false;
    if (place - page->start == PROTOCOL_LIST_ITEMS_MAX ||
        page->context->result.size > PAGE_SIZE_ENOUGH) {
        page->next = place;
        return false;
    }
    json_begin_object(&page->context->json);
    return true;
}

static void put_award(struct listing_page *page, struct span key, const struct award *award)
{
    struct request_context *context = page->context;
    if (!begin_item(page)) return;
    json_put_string(result_key(context, "key"), key);
    json_put_int(result_key(context, "earnedTicks"), award->earned);
    if (award->is_revoked) json_put_bool(result_key(context, "revoked"), true);
    json_end_object(&context->json);
}

/* An award is listed under its former keys too, as an older version of the game knows only those.
 */
static void put_awards(struct listing_page *page, const struct awards *awards)
{
    struct request_context *context = page->context;
    json_begin_array(result_key(context, "awards"));
    uint32_t number = awards_latest(awards, context->caller);
    for (; number != NO_ITEM; number = awards->all.items[number].earlier) {
        struct span key = keyed_index_key(&awards->keyed_index, number);
        put_award(page, key, &awards->all.items[number]);
        struct span former;
        for (uint32_t rename = 0; renames_next_former(&awards->renames, key, &rename, &former);)
            put_award(page, former, &awards->all.items[number]);
    }
    json_end_array(&context->json);
}

static void put_stats(struct listing_page *page, const struct stats *stats)
{
    struct request_context *context = page->context;
    json_begin_array(result_key(context, "stats"));
    uint32_t number = stats_latest(stats, context->caller);
    for (; number != NO_ITEM; number = stats->earlier.items[number]) {
        if (!begin_item(page)) continue;
        json_put_string(result_key(context, "name"), keyed_index_key(&stats->keyed_index, number));
        const struct tally *total = &stats->all.items[number];
        json_put_stat_members(&context->json, total->kind, total->value);
        json_end_object(&context->json);
    }
    json_end_array(&context->json);
}

enum wire_code handle_playlog_progress(struct request_context *context)
{
    const struct state *title = title_of(context);
    struct listing_page page = {context, .start = COUNT_IN(context, start)};
    json_put_int(result_key(context, "revision"), synced_revision(&title->synced, context->caller));
    json_put_int(result_key(context, "resetTicks"), reset_time_of(context, context->caller));
    put_awards(&page, &title->awards);
    put_stats(&page, &title->stats);
    if (page.next > 0) json_put_uint(result_key(context, "next"), page.next);
    return CODE_OK;
}
