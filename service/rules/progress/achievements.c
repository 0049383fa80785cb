/* Handles `achievements.*` and `assets.read`. */
#include "service/rules/progress/progress.h"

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

static void result_achievement(struct request_context *context,
                               const struct achievement_definition_event *it)
{
    const struct award *award = awards_find(&title_of(context)->awards, context->caller, it->key);
    playlog_ticks earned = award && !award->is_revoked ? award->earned : 0;
    json_begin_object(&context->json);
    json_put_string(result_key(context, "key"), it->key);
    json_put_string(result_key(context, "name"), it->name);
    json_put_string(result_key(context, "description"), it->description);
    json_put_string(result_key(context, "howToEarn"), it->how_to_earn);
    json_put_uint(result_key(context, "score"), it->score);
    json_put_bool(result_key(context, "display"), !it->hidden);
    json_put_string(result_key(context, "picture"), it->picture);
    json_put_int(result_key(context, "earnedTicks"), earned - earned % PLAYLOG_TICKS_PER_SECOND);
    json_end_object(&context->json);
}

enum wire_code handle_achievements_list(struct request_context *context)
{
    const struct catalog *catalog = &title_of(context)->catalog;
    const struct achievement_definition_event *sorted[PROTOCOL_ACHIEVEMENTS_MAX];
    if (catalog->entries.count > PROTOCOL_ACHIEVEMENTS_MAX) return CODE_LIMIT_EXCEEDED;
    for (uint32_t i = 0; i < catalog->entries.count; i++)
        sorted[i] = &catalog->entries.items[i].definition;
    qsort(sorted, catalog->entries.count, sizeof *sorted, compare_keys);
    json_begin_array(result_key(context, "achievements"));
    for (uint32_t i = 0; i < catalog->entries.count; i++)
        result_achievement(context, sorted[i]);
    json_end_array(&context->json);
    return CODE_OK;
}

/* A revoked award is still among the awards, so it cannot be earned again. */
enum wire_code handle_achievements_award(struct request_context *context)
{
    struct span key = TEXT_OF(context, key);
    const struct catalog_entry *entry = catalog_find(&title_of(context)->catalog, key);
    if (!entry) return CODE_NOT_FOUND;
    bool is_new = !awards_find(&title_of(context)->awards, context->caller, key);
    if (is_new) PUT(context, award, .gamer = context->caller, .key = key);
    json_put_bool(result_key(context, "awarded"), is_new);
    json_put_string(result_key(context, "name"), entry->definition.name);
    return CODE_OK;
}

enum wire_code find_readable_asset(const struct request_context *context, struct span hash,
                                   const struct asset_event **asset)
{
    *asset = FIND_ROW(context->tables, asset, .title = context->title, .hash = hash);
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
    struct buffer slice = {.data = bytes, .capacity = sizeof bytes};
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
