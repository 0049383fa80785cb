/* Handles `playlog.progress`, which lists an account's awards and then its stats, in pages. */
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

static void put_awards(struct listing_page *page, const struct awards *awards)
{
    struct request_context *context = page->context;
    json_begin_array(result_key(context, "awards"));
    uint32_t number = awards_latest(awards, context->caller);
    for (; number != NO_ITEM; number = awards->all.items[number].earlier) {
        if (!begin_item(page)) continue;
        const struct award *award = &awards->all.items[number];
        json_put_string(result_key(context, "key"), keyed_index_key(&awards->keyed_index, number));
        json_put_int(result_key(context, "earnedTicks"), award->earned);
        if (award->is_revoked) json_put_bool(result_key(context, "revoked"), true);
        json_end_object(&context->json);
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
        json_put_text(result_key(context, "kind"),
                      stat_kind_words.words[stats->all.items[number].kind]);
        json_put_int(result_key(context, "value"), stats->all.items[number].value);
        json_end_object(&context->json);
    }
    json_end_array(&context->json);
}

enum wire_code handle_playlog_progress(struct request_context *context)
{
    const struct state *title = title_of(context);
    struct listing_page page = {context, .start = COUNT_IN(context, start)};
    json_put_int(result_key(context, "revision"), synced_revision(&title->synced, context->caller));
    json_put_int(result_key(context, "resetTicks"), title->synced.reset);
    put_awards(&page, &title->awards);
    put_stats(&page, &title->stats);
    if (page.next > 0) json_put_uint(result_key(context, "next"), page.next);
    return CODE_OK;
}
