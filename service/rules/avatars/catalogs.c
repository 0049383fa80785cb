/* Handles the import of a catalog, `avatars.catalog` and `avatars.catalogPack`. */
#include "service/rules/avatars/catalogs.h"

#include "service/rules/progress/progress.h"

enum {
    INLINE_MANIFEST_SIZE_MAX = 64512, /* A larger one does not fit in a response. */
    PACK_FORMAT = 1,
};

void put_catalog_item(struct buffer *entries, const struct catalog_item *item)
{
    put_varint(entries, item->id);
    put_varint(entries, item->slot);
    put_varint(entries, item->format);
    for (size_t body = 0; body < BODY_COUNT; body++)
        put_varint(entries, item->weights[body]);
}

bool get_catalog_item(struct reader *entries, struct catalog_item *item)
{
    item->id = (uint32_t)get_bounded(entries, UINT16_MAX);
    item->slot = (enum item_slot)get_bounded(entries, SLOT_COUNT - 1);
    item->format = (uint32_t)get_bounded(entries, DESCRIPTION_FORMAT_MAX);
    for (size_t body = 0; body < BODY_COUNT; body++)
        item->weights[body] = (uint32_t)get_bounded(entries, UINT16_MAX);
    return !entries->failed;
}

bool find_catalog_item(const struct avatar_catalog_event *catalog, uint32_t id,
                       struct catalog_item *item)
{
    for (struct reader entries = reader_of(catalog->entries); get_catalog_item(&entries, item);) {
        if (item->id == id) return true;
    }
    return false;
}

const struct avatar_catalog_event *find_avatar_catalog(const struct request_context *context,
                                                       uint32_t version)
{
    if (version != 0) return FIND_ROW(context->tables, avatar_catalog, .version = version);
    const struct avatar_catalog_event *newest = NULL;
    const struct avatar_catalog_event *it = NULL;
    FOR_EACH_ROW (it, ALL_ROWS(context->tables, avatar_catalog)) {
        if (!newest || it->version > newest->version) newest = it;
    }
    return newest;
}

static const struct asset_event *find_file(const struct request_context *context, struct span hash)
{
    return FIND_ROW(context->tables, asset, .title = CATALOG_TITLE, .hash = hash);
}

const struct asset_event *find_catalog_file(const struct request_context *context, struct span hash)
{
    const struct asset_event *file = find_file(context, hash);
    if (!file) return NULL;
    const struct avatar_catalog_event *it = NULL;
    FOR_EACH_ROW (it, ALL_ROWS(context->tables, avatar_catalog)) {
        for (struct reader hashes = reader_of(it->files); hashes.left > 0;) {
            if (span_equal(get_bytes(&hashes, PROTOCOL_HASH_DIGITS), hash)) return file;
        }
    }
    return NULL;
}

const struct asset_event *find_manifest(const struct request_context *context, struct span hash)
{
    const struct avatar_catalog_event *it = NULL;
    FOR_EACH_ROW (it, ALL_ROWS(context->tables, avatar_catalog)) {
        if (span_equal(it->manifest, hash)) return find_file(context, hash);
    }
    return NULL;
}

/* Stored descriptions must keep their meaning, and within one version also their format. */
static bool keeps_items(const struct avatar_catalog_event *old,
                        const struct avatar_catalog_event *added)
{
    struct catalog_item item;
    for (struct reader entries = reader_of(old->entries); get_catalog_item(&entries, &item);) {
        struct catalog_item kept;
        if (!find_catalog_item(added, item.id, &kept) || kept.slot != item.slot) return false;
        if (added->version == old->version && kept.format != item.format) return false;
    }
    return true;
}

enum wire_code handle_admin_avatar_catalog(struct request_context *context)
{
    const struct event *part = ITEMS_OF(context, definitions);
    if (COUNT_IN(context, definitions) != 1 || part->type != EVENT_avatar_catalog ||
        part->avatar_catalog.version < PROTOCOL_CATALOG_MIN)
        return CODE_INVALID_ARGUMENT;
    const struct avatar_catalog_event *added = &part->avatar_catalog;
    const struct avatar_catalog_event *same = find_avatar_catalog(context, added->version);
    const struct avatar_catalog_event *newest = find_avatar_catalog(context, 0);
    json_put_uint(result_key(context, "version"), added->version);
    if (same && span_equal(same->manifest, added->manifest)) return CODE_OK;
    if (same && (added->revision <= same->revision || same != newest)) return CODE_CONFLICT;
    bool follows = newest ? added->version >= newest->version && keeps_items(newest, added)
                          : added->version == PROTOCOL_CATALOG_MIN;
    if (!follows) return CODE_INVALID_ARGUMENT;
    PUT_BODY(context, avatar_catalog, *added);
    return CODE_OK;
}

enum wire_code handle_admin_avatar_file(struct request_context *context)
{
    keep_asset(context, CATALOG_TITLE);
    return CODE_OK;
}

/* Finds the catalog of the argument `version`, and adds what both operations say of it. */
static enum wire_code result_catalog(struct request_context *context,
                                     const struct avatar_catalog_event **catalog)
{
    uint32_t version = COUNT_IN(context, version);
    if (version > 0 && version < PROTOCOL_CATALOG_MIN) return CODE_INVALID_ARGUMENT;
    *catalog = find_avatar_catalog(context, version);
    if (!*catalog) return CODE_NOT_FOUND;
    json_put_uint(result_key(context, "version"), (*catalog)->version);
    json_put_string(result_key(context, "manifestSha256"), (*catalog)->manifest);
    json_put_uint(result_key(context, "manifestSize"), (*catalog)->manifest_size);
    return CODE_OK;
}

enum wire_code handle_avatars_catalog(struct request_context *context)
{
    const struct avatar_catalog_event *catalog = NULL;
    REQUIRE(result_catalog(context, &catalog));
    bool is_wanted = !IS_GIVEN(context, manifest) || NUMBER_OF(context, manifest);
    if (!is_wanted || catalog->manifest_size > INLINE_MANIFEST_SIZE_MAX) return CODE_OK;

    const struct asset_event *file = find_file(context, catalog->manifest);
    struct buffer text = {0};
    bool is_read = file && read_asset(context, file, 0, file->size, &text);
    if (is_read) json_put_raw(result_key(context, "manifest"), buffer_span(&text));
    buffer_free(&text);
    return is_read ? CODE_OK : CODE_INTERNAL_ERROR;
}

enum wire_code handle_avatars_catalog_pack(struct request_context *context)
{
    const struct avatar_catalog_event *catalog = NULL;
    REQUIRE(result_catalog(context, &catalog));
    json_put_uint(result_key(context, "packFormat"), PACK_FORMAT);
    json_put_uint(result_key(context, "reader"), catalog->reader);
    json_put_uint(result_key(context, "totalBytes"), catalog->total_size);
    json_begin_array(result_key(context, "descriptionFormats"));
    for (uint32_t format = 1; format <= DESCRIPTION_FORMAT_MAX; format++) {
        if (catalog->formats >> format & 1) json_put_uint(&context->json, format);
    }
    json_end_array(&context->json);
    return CODE_OK;
}
