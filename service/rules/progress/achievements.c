/* Handles `achievements.*`, `playlog.achievements` and `assets.read`. */
#include "service/rules/avatars/catalogs.h"
#include "service/rules/progress/progress.h"
#include "service/rules/progress/result_pages.h"

#include <stdlib.h>

const struct vocabulary mime_words = VOCABULARY("image/png", "model/gltf-binary");

static int compare_keys(const void *left, const void *right)
{
    const struct achievement_definition_event *a =
        *(const struct achievement_definition_event *const *)left;
    const struct achievement_definition_event *b =
        *(const struct achievement_definition_event *const *)right;
    return span_compare(a->key, b->key);
}

static playlog_ticks earned_time(const struct request_context *context, struct span key)
{
    const struct award *award = awards_find(&title_of(context)->awards, context->caller, key);
    return award && !award->is_revoked ? award->earned : 0;
}

/* Returns the achievement with its texts cut to what CNA's protocol allows. */
static struct achievement_definition_event shortened(struct achievement_definition_event it)
{
    it.name = span_truncate(it.name, PROTOCOL_NAME_SIZE_MAX);
    it.description = span_truncate(it.description, PROTOCOL_DESCRIPTION_SIZE_MAX);
    it.how_to_earn = span_truncate(it.how_to_earn, PROTOCOL_DESCRIPTION_SIZE_MAX);
    return it;
}

static void result_definition(struct request_context *context,
                              const struct achievement_definition_event *it)
{
    json_put_string(result_key(context, "name"), it->name);
    json_put_string(result_key(context, "description"), it->description);
    json_put_string(result_key(context, "howToEarn"), it->how_to_earn);
    json_put_uint(result_key(context, "score"), it->score);
    json_put_bool(result_key(context, "display"), !it->hidden);
    json_put_string(result_key(context, "picture"), it->picture);
}

static void result_cna_achievement(struct request_context *context,
                                   const struct achievement_definition_event *it,
                                   playlog_ticks earned)
{
    struct achievement_definition_event definition = shortened(*it);
    json_begin_object(&context->json);
    json_put_string(result_key(context, "key"), it->key);
    result_definition(context, &definition);
    json_put_int(result_key(context, "earnedTicks"), earned - earned % PLAYLOG_TICKS_PER_SECOND);
    json_end_object(&context->json);
}

/*
 * Picks the catalog's first achievements that CNA's list would hold even if all were earned, and
 * returns their number. That list has no key but an identifier.
 */
static uint32_t pick_fitting(struct request_context *context, size_t size_max,
                             const struct achievement_definition_event **picked)
{
    const struct catalog *catalog = &title_of(context)->catalog;
    struct result_place start = result_place(context);
    uint32_t count = 0;
    for (uint32_t i = 0; i < catalog->entries.count && count < PROTOCOL_ACHIEVEMENTS_MAX; i++) {
        const struct achievement_definition_event *it = &catalog->entries.items[i].definition;
        if (!is_identifier(it->key)) continue;
        result_cna_achievement(context, it, PLAYLOG_TICKS_MAX);
        if (context->result.size + strlen("]}") > size_max) break;
        picked[count++] = it;
    }
    result_rewind(context, start);
    return count;
}

enum wire_code handle_achievements_list(struct request_context *context)
{
    const struct achievement_definition_event *sorted[PROTOCOL_ACHIEVEMENTS_MAX];
    bool is_from_files = FIND_ROW(context->tables, provisioning, .title = context->title);
    if (!is_from_files && title_of(context)->catalog.entries.count > PROTOCOL_ACHIEVEMENTS_MAX)
        return CODE_LIMIT_EXCEEDED;
    json_begin_array(result_key(context, "achievements"));
    uint32_t count =
        pick_fitting(context, is_from_files ? PROTOCOL_RESULT_SIZE_MAX : SIZE_MAX, sorted);
    qsort(sorted, count, sizeof *sorted, compare_keys);
    for (uint32_t i = 0; i < count; i++)
        result_cna_achievement(context, sorted[i], earned_time(context, sorted[i]->key));
    json_end_array(&context->json);
    return CODE_OK;
}

static void result_achievement(struct request_context *context,
                               const struct achievement_definition_event *it)
{
    bool is_brief = NUMBER_OF(context, brief);
    json_begin_object(&context->json);
    json_put_string(result_key(context, "key"), it->key);
    json_put_int(result_key(context, "earnedTicks"), earned_time(context, it->key));
    json_put_uint(result_key(context, "holders"),
                  awards_count_holders(&title_of(context)->awards, it->key));
    if (!is_brief) result_definition(context, it);
    if (!is_brief && it->stat.size > 0) {
        json_put_string(result_key(context, "stat"), it->stat);
        json_put_decimal(result_key(context, "threshold"), it->threshold);
    }
    json_end_object(&context->json);
}

enum wire_code handle_playlog_achievements(struct request_context *context)
{
    const struct state *title = title_of(context);
    uint32_t total = title->catalog.entries.count;
    uint32_t start = COUNT_IN(context, start);
    json_put_uint(result_key(context, "total"), total);
    json_put_uint(result_key(context, "players"), title->awards.players.count);
    json_begin_array(result_key(context, "achievements"));
    for (uint32_t i = start; i < total && i - start < PAGE_ITEMS_MAX; i++) {
        struct result_place place = result_place(context);
        struct achievement_definition_event it = catalog_translate(
            &title->catalog, &title->catalog.entries.items[i], TEXT_OF(context, language));
        result_achievement(context, &it);
        if (result_keep_within(context, place, PAGE_SIZE_MAX)) continue;
        /* Texts that are full of escapes may not fit even by themselves. */
        it = shortened(it);
        if (i == start) result_achievement(context, &it);
        break;
    }
    json_end_array(&context->json);
    return CODE_OK;
}

/* A revoked award is still among the awards, so it cannot be earned again. */
enum wire_code handle_achievements_award(struct request_context *context)
{
    struct span key = TEXT_OF(context, key);
    const struct catalog_entry *entry =
        awards_find_entry(&title_of(context)->awards, &title_of(context)->catalog, key);
    if (!entry) return CODE_NOT_FOUND;
    bool is_new = !awards_find(&title_of(context)->awards, context->caller, key);
    if (is_new) PUT(context, award, .gamer = context->caller, .key = key);
    json_put_bool(result_key(context, "awarded"), is_new);
    json_put_string(result_key(context, "name"), shortened(entry->definition).name);
    return CODE_OK;
}

enum wire_code find_readable_asset(const struct request_context *context, struct span hash,
                                   const struct asset_event **asset)
{
    *asset = FIND_ROW(context->tables, asset, .title = context->title, .hash = hash);
    if (!*asset) *asset = find_catalog_file(context, hash);
    if (*asset) return CODE_OK;
    *asset = first_row(SOME_ROWS(context->tables, asset, by_hash, .hash = hash));
    if (!*asset) return CODE_NOT_FOUND;
    struct walker owners = SOME_ROWS(context->tables, account, by_picture, .picture = hash);
    const struct account_event *owner = NULL;
    FOR_EACH_ROW (owner, owners) {
        if (may_view(context, owner->gamer) == CODE_OK) return CODE_OK;
    }
    return owners.count > 0 ? CODE_NOT_AUTHORIZED : CODE_NOT_FOUND;
}

bool read_asset(const struct request_context *context, const struct asset_event *asset,
                uint32_t offset, uint32_t size, struct buffer *out)
{
    for (uint32_t end = offset + size; offset < end;) {
        struct span note = context->environment->read_note(
            context->owner, asset->first_note + offset / NOTE_SIZE_MAX);
        uint32_t skipped = offset % NOTE_SIZE_MAX;
        if (note.size <= skipped) return false;
        uint32_t taken =
            note.size - skipped < end - offset ? (uint32_t)note.size - skipped : end - offset;
        put_bytes(out, note.data + skipped, taken);
        offset += taken;
    }
    return !out->failed;
}

enum wire_code handle_assets_read(struct request_context *context)
{
    const struct asset_event *asset = NULL;
    int64_t length = NUMBER_OF(context, length);
    if (NUMBER_OF(context, offset) > PROTOCOL_FILE_SIZE_MAX || length == 0 ||
        length > PROTOCOL_FILE_SLICE_SIZE_MAX)
        return CODE_LIMIT_EXCEEDED;
    REQUIRE(find_readable_asset(context, TEXT_OF(context, hash), &asset));
    uint32_t offset = COUNT_IN(context, offset);
    if (offset >= asset->size) return CODE_INVALID_ARGUMENT;

    char bytes[PROTOCOL_FILE_SLICE_SIZE_MAX];
    struct buffer slice = buffer_over(bytes, sizeof bytes);
    if (!read_asset(context, asset, offset,
                    length < asset->size - offset ? (uint32_t)length : asset->size - offset,
                    &slice))
        return CODE_INTERNAL_ERROR;
    json_put_string(result_key(context, "hash"), asset->hash);
    json_put_uint(result_key(context, "size"), asset->size);
    json_put_text(result_key(context, "mime"), mime_words.words[asset->is_model]);
    json_put_uint(result_key(context, "offset"), offset);
    json_put_hex(result_key(context, "hex"), buffer_span(&slice));
    return CODE_OK;
}
