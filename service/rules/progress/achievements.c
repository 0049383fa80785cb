/* `achievements.*` and `assets.read`. */
#include "service/rules/progress/progress.h"

#include <stdlib.h>

enum {
    SLICE_SIZE_MAX = 12288,
};

const struct vocabulary mime_words = VOCABULARY("image/png", "model/gltf-binary");

static int compare_keys(const void *left, const void *right)
{
    const struct achievement_definition_event *a =
        *(const struct achievement_definition_event *const *)left;
    const struct achievement_definition_event *b =
        *(const struct achievement_definition_event *const *)right;
    return span_compare(a->key, b->key);
}

static void result_achievement(struct call *call, const struct achievement_definition_event *it)
{
    const struct award *award = awards_find(&title_of(call)->awards, call->caller, it->key);
    playlog_ticks earned = award && !award->is_revoked ? award->earned : 0;
    json_begin_object(&call->json);
    json_put_string(result_key(call, "key"), it->key);
    json_put_string(result_key(call, "name"), it->name);
    json_put_string(result_key(call, "description"), it->description);
    json_put_string(result_key(call, "howToEarn"), it->how_to_earn);
    json_put_uint(result_key(call, "score"), it->score);
    json_put_bool(result_key(call, "display"), !it->hidden);
    json_put_string(result_key(call, "picture"), it->picture);
    json_put_int(result_key(call, "earnedTicks"), earned - earned % PLAYLOG_TICKS_PER_SECOND);
    json_end_object(&call->json);
}

static enum wire_code list_achievements(struct call *call)
{
    const struct catalog *catalog = &title_of(call)->catalog;
    const struct achievement_definition_event *sorted[ACHIEVEMENTS_LISTED_MAX];
    if (catalog->entries.count > ACHIEVEMENTS_LISTED_MAX) return CODE_LIMIT_EXCEEDED;
    for (uint32_t i = 0; i < catalog->entries.count; i++)
        sorted[i] = &catalog->entries.items[i].definition;
    qsort(sorted, catalog->entries.count, sizeof *sorted, compare_keys);
    json_begin_array(result_key(call, "achievements"));
    for (uint32_t i = 0; i < catalog->entries.count; i++)
        result_achievement(call, sorted[i]);
    json_end_array(&call->json);
    return CODE_OK;
}

/* One that was revoked is still in the awards, and so stays refused. */
static enum wire_code award(struct call *call)
{
    struct span key = TEXT_OF(call, key);
    const struct catalog_entry *entry = catalog_find(&title_of(call)->catalog, key);
    if (!entry) return CODE_NOT_FOUND;
    bool is_new = !awards_find(&title_of(call)->awards, call->caller, key);
    if (is_new) PUT(call, award, .gamer = call->caller, .key = key);
    json_put_bool(result_key(call, "awarded"), is_new);
    json_put_string(result_key(call, "name"), entry->definition.name);
    return CODE_OK;
}

enum wire_code find_readable_asset(const struct call *call, struct span hash,
                                   const struct asset_event **asset)
{
    *asset = FIND_ROW(call->tables, asset, .title = call->title, .hash = hash);
    if (*asset) return CODE_OK;
    *asset = first_row(SOME_ROWS(call->tables, asset, by_hash, .hash = hash));
    if (!*asset) return CODE_NOT_FOUND;
    struct walker owners = SOME_ROWS(call->tables, account, by_picture, .picture = hash);
    const struct account_event *owner = NULL;
    FOR_EACH_ROW (owner, owners) {
        if (may_view(call, owner->gamer) == CODE_OK) return CODE_OK;
    }
    return owners.count > 0 ? CODE_NOT_AUTHORIZED : CODE_NOT_FOUND;
}

bool read_asset(const struct call *call, const struct asset_event *asset, uint32_t offset,
                uint32_t size, struct buffer *out)
{
    for (uint32_t end = offset + size; offset < end;) {
        struct span note =
            call->outside->read_note(call->context, asset->first_note + offset / NOTE_SIZE_MAX);
        uint32_t skipped = offset % NOTE_SIZE_MAX;
        if (note.size <= skipped) return false;
        uint32_t taken =
            note.size - skipped < end - offset ? (uint32_t)note.size - skipped : end - offset;
        put_bytes(out, note.data + skipped, taken);
        offset += taken;
    }
    return !out->failed;
}

static enum wire_code read_slice(struct call *call)
{
    const struct asset_event *asset = NULL;
    int64_t length = NUMBER_OF(call, length);
    if (NUMBER_OF(call, offset) > ASSET_SIZE_MAX || length == 0 || length > SLICE_SIZE_MAX)
        return CODE_LIMIT_EXCEEDED;
    REQUIRE(find_readable_asset(call, TEXT_OF(call, hash), &asset));
    uint32_t offset = COUNT_IN(call, offset);
    if (offset >= asset->size) return CODE_INVALID_ARGUMENT;

    char bytes[SLICE_SIZE_MAX];
    struct buffer slice = {.data = bytes, .capacity = sizeof bytes};
    if (!read_asset(call, asset, offset,
                    length < asset->size - offset ? (uint32_t)length : asset->size - offset,
                    &slice))
        return CODE_INTERNAL_ERROR;
    json_put_string(result_key(call, "hash"), asset->hash);
    json_put_uint(result_key(call, "size"), asset->size);
    json_put_text(result_key(call, "mime"), mime_words.words[asset->is_model]);
    json_put_uint(result_key(call, "offset"), offset);
    json_put_hex(result_key(call, "hex"), buffer_span(&slice));
    return CODE_OK;
}

/* clang-format off */
const struct operation achievement_operations[] = {
    {"achievements.list", FOR_ACCOUNTS, 0, NULL, list_achievements, NO_PARAMETERS},
    {"achievements.award", FOR_ACCOUNTS, RECORDED, NULL, award, {PLAIN(key, IDENT)}},
    {"assets.read", FOR_ACCOUNTS, 0, NULL, read_slice,
     {HASH(hash), NUMBER(offset, 0, INT64_MAX), NUMBER(length, 0, INT64_MAX)}},
    END_OF_FAMILY,
};
/* clang-format on */
