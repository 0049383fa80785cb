#include "service/admin/manifest.h"

#include "io/files/characters.h"
#include "service/rules/avatars/catalogs.h"

#include <inttypes.h>
#include <math.h>
#include <sodium.h>
#include <stdlib.h>

enum {
    ARRAY_ITEMS_MAX = 4096,
    OBJECT_MEMBERS_MAX = 256,
    LIST_ITEMS_MAX = 1024,
    NAME_SIZE_MAX = 64,
    FILE_SIZE_MAX = 8 << 20,
    READER_MAX = 2,
    WEIGHT_MAX = 1000,
};

#define SOURCE "catalog.json"
#define FILE_NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789_.-"

void manifest_free(struct manifest *manifest)
{
    free(manifest->files.items);
    buffer_free(&manifest->served);
    json_document_free(&manifest->document);
    buffer_free(&manifest->hashes);
    buffer_free(&manifest->entries);
}

struct hex file_hash(struct span bytes)
{
    struct digest digest;
    crypto_hash_sha256(digest.bytes, (const uint8_t *)bytes.data, bytes.size);
    return digest_hex(&digest);
}

static playlog_result refuse_member(const struct json *object, const char *name, const char *rule,
                                    playlog_error *error)
{
    const struct json *member = json_member(object, name);
    return fail(error, PLAYLOG_INVALID_ARGUMENT, SOURCE ", line %" PRIu32 ": \"%s\" must be %s",
                json_source_line(member ? member : object), name, rule);
}

/* Reads an integer from `min` to `max`. It may be absent if `*number` has a default already. */
static playlog_result read_number(const struct json *object, const char *name, uint32_t min,
                                  uint32_t max, uint32_t *number, playlog_error *error)
{
    const struct json *member = json_member(object, name);
    int64_t value = *number;
    if (member ? json_get_int_within(member, min, max, &value) : value != 0) {
        *number = (uint32_t)value;
        return PLAYLOG_OK;
    }
    playlog_error rule;
    error_format(&rule, PLAYLOG_INVALID_ARGUMENT, "plain digits, from %" PRIu32 " to %" PRIu32, min,
                 max);
    return refuse_member(object, name, rule.message, error);
}

/* The reader has limited the depth. */
static bool has_large_object(const struct json *value) // NOLINT(misc-no-recursion)
{
    if (json_is(value, JSON_OBJECT) && json_count(value) > OBJECT_MEMBERS_MAX) return true;
    for (const struct json *it = json_first(value); it; it = json_next(it)) {
        if (has_large_object(it)) return true;
    }
    return false;
}

static bool has_ending(struct span name, const char *ending)
{
    size_t size = strlen(ending);
    return name.size > size && memcmp(name.data + name.size - size, ending, size) == 0;
}

static bool is_new_file_name(const struct manifest *manifest, struct span name)
{
    for (uint32_t i = 0; i < manifest->files.count; i++) {
        if (span_equal(manifest->files.items[i].name, name)) return false;
    }
    return is_made_of(name, FILE_NAME_CHARACTERS, 1, NAME_SIZE_MAX) && name.data[0] != '.' &&
           span_find(name, span_of("..")) == SIZE_MAX &&
           (has_ending(name, ".glb") || has_ending(name, ".png"));
}

static playlog_result read_file(struct manifest *manifest, const struct json *object,
                                playlog_error *error)
{
    struct manifest_file file = {0};
    if (!json_get_string(json_member(object, "name"), &file.name) ||
        !is_new_file_name(manifest, file.name))
        return refuse_member(object, "name",
                             "up to 64 of a-z 0-9 _ . - that end in .glb or .png, and unique",
                             error);
    if (!json_get_hex(json_member(object, "sha256"), PROTOCOL_HASH_DIGITS, &file.hash))
        return refuse_member(object, "sha256", "64 lower-case hex digits", error);
    TRY(read_number(object, "size", 1, FILE_SIZE_MAX, &file.size, error));
    file.is_model = has_ending(file.name, ".glb");
    if (!array_reserve(&manifest->files, 1)) return fail_no_memory(error);
    array_push(&manifest->files, file);
    put_bytes(&manifest->hashes, file.hash.data, file.hash.size);
    manifest->catalog.total_size += file.size;
    return PLAYLOG_OK;
}

static playlog_result read_files(struct manifest *manifest, playlog_error *error)
{
    const struct json *root = manifest->document.root;
    const struct json *list = json_member(root, "assets");
    if (!json_is(list, JSON_ARRAY) || json_count(list) == 0 || json_count(list) > LIST_ITEMS_MAX)
        return refuse_member(root, "assets", "an array of 1 to 1,024 files", error);
    for (const struct json *it = json_first(list); it; it = json_next(it))
        TRY(read_file(manifest, it, error));
    if (manifest->catalog.total_size <= CATALOG_SIZE_MAX) return PLAYLOG_OK;
    return fail(error, PLAYLOG_LIMIT_EXCEEDED, SOURCE " lists more than %d MiB of files",
                CATALOG_SIZE_MAX >> 20);
}

/* Returns the member of a manifest that lists a slot's items. */
static const char *list_of(enum item_slot slot)
{
    if (slot == SLOT_FACIAL_HAIR || slot == SLOT_EARS) return "featureItems";
    return slot == SLOT_EYEBROWS || slot >= SLOT_EYE_SHADOW ? "faceStyles" : "items";
}

static playlog_result read_weights(const struct json *object, struct catalog_item *item,
                                   playlog_error *error)
{
    static const char *const bodies[BODY_COUNT] = {"female", "male"};
    const struct json *weights = json_member(object, "random");
    for (size_t body = 0; body < BODY_COUNT; body++) {
        const struct json *member = json_member(weights, bodies[body]);
        double weight = 1;
        if (member && (!json_get_double(member, &weight) || weight < 0 || weight > WEIGHT_MAX))
            return refuse_member(weights, bodies[body], "a number from 0 to 1000", error);
        /* A weight may be a fraction. */
        item->weights[body] = (uint32_t)ceil(weight * 50);
    }
    return PLAYLOG_OK;
}

static playlog_result read_item(struct manifest *manifest, const char *list,
                                const struct json *object, playlog_error *error)
{
    struct catalog_item item = {.format = 1};
    TRY(read_number(object, "id", 1, UINT16_MAX, &item.id, error));
    if (find_catalog_item(&manifest->catalog, item.id, &(struct catalog_item){0}))
        return refuse_member(object, "id", "unique", error);
    struct span text = {0};
    if (!json_get_text(json_member(object, "name"), NAME_SIZE_MAX, &text) || text.size == 0)
        return refuse_member(object, "name", "a string of 1 to 64 bytes", error);
    int slot = json_get_string(json_member(object, "slot"), &text)
                   ? vocabulary_find(&item_slot_words, text)
                   : -1;
    if (slot < 0 || strcmp(list_of((enum item_slot)slot), list) != 0)
        return refuse_member(object, "slot", "one of the slots of its list", error);
    item.slot = (enum item_slot)slot;
    TRY(read_number(object, "format", 1, DESCRIPTION_FORMAT_MAX, &item.format, error));
    TRY(read_weights(object, &item, error));
    if (item.slot >= SLOT_EYEBROWS) item.format = DESCRIPTION_FORMAT_MAX;
    if (item.format == DESCRIPTION_FORMAT_MAX) manifest->catalog.formats |= 1U << item.format;
    put_catalog_item(&manifest->entries, &item);
    manifest->catalog.entries = buffer_span(&manifest->entries);
    return PLAYLOG_OK;
}

static playlog_result read_items(struct manifest *manifest, const char *name, playlog_error *error)
{
    const struct json *list = json_member(manifest->document.root, name);
    if (!list) return PLAYLOG_OK;
    if (!json_is(list, JSON_ARRAY) || json_count(list) > LIST_ITEMS_MAX)
        return refuse_member(manifest->document.root, name, "an array of up to 1,024 items", error);
    for (const struct json *it = json_first(list); it; it = json_next(it))
        TRY(read_item(manifest, name, it, error));
    return manifest->entries.failed ? fail_no_memory(error) : PLAYLOG_OK;
}

/* A reduced or random description needs something to put in a slot that is never empty. */
static playlog_result check_slot(const struct manifest *manifest, enum item_slot slot,
                                 playlog_error *error)
{
    bool has_first_format = false;
    bool has_weight[BODY_COUNT] = {false};
    struct catalog_item item;
    for (struct reader all = reader_of(manifest->catalog.entries); get_catalog_item(&all, &item);) {
        if (item.slot != slot) continue;
        has_first_format |= item.format == 1;
        for (size_t body = 0; body < BODY_COUNT; body++)
            has_weight[body] |= item.weights[body] > 0;
    }
    if (has_first_format && has_weight[0] && has_weight[1]) return PLAYLOG_OK;
    return fail(error, PLAYLOG_INVALID_ARGUMENT,
                SOURCE ": the slot \"%s\" needs an item of format 1, and for each body one whose "
                       "\"random\" is not 0",
                item_slot_words.words[slot]);
}

static playlog_result read_head(struct manifest *manifest, playlog_error *error)
{
    const struct json *root = manifest->document.root;
    struct avatar_catalog_event *catalog = &manifest->catalog;
    struct span rig = {0};
    if (!json_get_int_within(json_member(root, "format"), 1, 1, &(int64_t){0}))
        return refuse_member(root, "format", "1, with no point or quotes", error);
    if (!json_get_string(json_member(root, "rig"), &rig) ||
        !span_equal(rig, span_of("cna-avatar-71")))
        return refuse_member(root, "rig", "\"cna-avatar-71\"", error);
    *catalog = (struct avatar_catalog_event){.revision = 1, .reader = 1, .formats = 1 << 1};
    if (json_member(root, "faceControls") || json_member(root, "featureItems"))
        catalog->formats |= 1 << 2;
    TRY(read_number(root, "catalogVersion", PROTOCOL_CATALOG_MIN, PROTOCOL_CATALOG_MAX,
                    &catalog->version, error));
    TRY(read_number(root, "revision", 1, UINT16_MAX, &catalog->revision, error));
    return read_number(root, "reader", 1, READER_MAX, &catalog->reader, error);
}

playlog_result manifest_read(struct span text, struct manifest *manifest, playlog_error *error)
{
    *manifest = (struct manifest){0};
    struct json_options options = {MANIFEST_SIZE_MAX, PROTOCOL_JSON_DEPTH_MAX,
                                   .members_max = ARRAY_ITEMS_MAX};
    TRY(json_parse(text, SOURCE, options, &manifest->document, error));
    if (has_large_object(manifest->document.root))
        return fail(error, PLAYLOG_LIMIT_EXCEEDED, SOURCE " has an object of more than %d members",
                    OBJECT_MEMBERS_MAX);
    TRY(read_head(manifest, error));
    TRY(read_files(manifest, error));
    TRY(read_items(manifest, "items", error));
    TRY(read_items(manifest, "featureItems", error));
    TRY(read_items(manifest, "faceStyles", error));
    for (enum item_slot slot = 0; slot < SLOT_GLASSES; slot++)
        TRY(check_slot(manifest, slot, error));

    struct json_writer json = json_writer_of(&manifest->served, JSON_COMPACT);
    json_put_sorted(&json, manifest->document.root);
    if (manifest->served.failed || manifest->hashes.failed) return fail_no_memory(error);
    manifest->hash = file_hash(buffer_span(&manifest->served));
    manifest->catalog.manifest = span_of(manifest->hash.text);
    manifest->catalog.manifest_size = (uint32_t)manifest->served.size;
    manifest->catalog.files = buffer_span(&manifest->hashes);
    return PLAYLOG_OK;
}
