/* Imports files: one asset, or all that an offline game ships. */
#include "io/files/title.h"
#include "service/admin/plan.h"

#include <sodium.h>

enum {
    PNG_SIDE_MAX = 512,
};

static bool starts_with(struct reader *file, const char *bytes, size_t size)
{
    return span_equal(get_bytes(file, size), (struct span){bytes, size});
}

static bool has_png_side(struct reader *file)
{
    uint32_t side = __builtin_bswap32((uint32_t)get_fixed(file, sizeof side));
    return side >= 1 && side <= PNG_SIDE_MAX;
}

static bool is_small_png(struct span bytes)
{
    static const char header[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
    struct reader file = reader_of(bytes);
    if (bytes.size > PROTOCOL_PNG_SIZE_MAX || !starts_with(&file, header, sizeof header - 1))
        return false;
    bool has_width = has_png_side(&file);
    return has_width && has_png_side(&file);
}

static bool is_model(struct span bytes)
{
    static const char header[] = "glTF\2\0\0\0";
    struct reader file = reader_of(bytes);
    return starts_with(&file, header, sizeof header - 1) &&
           get_fixed(&file, sizeof(uint32_t)) == bytes.size;
}

enum wire_code plan_add_asset(struct admin_plan *plan, const char *mime, struct buffer *bytes,
                              struct hex *hash)
{
    struct span content = buffer_span(bytes);
    if (!(strcmp(mime, "image/png") == 0 ? is_small_png(content) : is_model(content)))
        return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT,
                           "an asset is an image/png of at most 512 by 512 pixels and 512 KiB, or "
                           "a model/gltf-binary of version 2");
    struct digest digest;
    crypto_hash_sha256(digest.bytes, (const uint8_t *)content.data, content.size);
    *hash = digest_hex(&digest);
    REQUIRE(PLAN_ADD(plan, "admin.asset", "hash", hash->text, "mime", mime));
    plan_last(plan)->bytes = *bytes;
    *bytes = (struct buffer){0};
    return CODE_OK;
}

static enum wire_code add_picture(struct admin_plan *plan, const char *directory,
                                  struct span picture, struct hex *hash)
{
    struct buffer png = {0};
    enum wire_code code = CODE_NOT_FOUND;
    if (title_read_picture(directory, picture, &png, &plan->cause) == PLAYLOG_OK)
        code = plan_add_asset(plan, "image/png", &png, hash);
    buffer_free(&png);
    if (code == CODE_INVALID_ARGUMENT)
        error_format(&plan->cause, PLAYLOG_INVALID_TITLE,
                     "the picture %s must be a PNG of at most 512 by 512 pixels and 512 KiB",
                     json_quote(picture).text);
    return code;
}

/* On a server, a picture is named by its hash. */
static enum wire_code add_definitions(struct admin_plan *plan, const char *directory,
                                      const struct encoder *file, struct encoder *parts)
{
    struct decoder decoder = decoder_of(buffer_span(&file->bytes));
    for (struct event part; decoder_next(&decoder, &part);) {
        struct achievement_definition_event *it = &part.achievement_definition;
        struct hex hash;
        if (part.type == EVENT_achievement_definition) {
            if (it->picture.size > 0) REQUIRE(add_picture(plan, directory, it->picture, &hash));
            if (it->picture.size > 0) it->picture = span_of(hash.text);
        }
        bool is_wanted =
            part.type == EVENT_achievement_definition || part.type == EVENT_board_definition;
        if (is_wanted && !encoder_put(parts, &part)) return CODE_INTERNAL_ERROR;
    }
    return CODE_OK;
}

/* Reads `arbitrated`, which only a server uses, and which a game's reading of the file drops. */
static enum wire_code add_arbitrations(struct admin_plan *plan, const char *directory,
                                       struct encoder *parts)
{
    struct path path;
    struct json_document boards;
    if (title_read_document(directory, "Leaderboards.json", &path, &boards, &plan->cause) !=
        PLAYLOG_OK)
        return CODE_INVALID_ARGUMENT;
    bool is_whole = true;
    for (const struct json *it = boards.root ? json_first(boards.root) : NULL; it;
         it = json_next(it)) {
        struct event part = {.type = EVENT_board_arbitration};
        bool is_arbitrated = false;
        if (json_get_bool(json_member(it, "arbitrated"), &is_arbitrated) && is_arbitrated &&
            json_get_string(json_member(it, "key"), &part.board_arbitration.key))
            is_whole = is_whole && encoder_put(parts, &part);
    }
    json_document_free(&boards);
    return is_whole ? CODE_OK : CODE_INTERNAL_ERROR;
}

static enum wire_code add_provision(struct admin_plan *plan, const char *directory,
                                    const struct title_files *files, struct encoder *parts)
{
    if (!files->has_catalog && files->boards.count == 0) {
        error_format(&plan->cause, PLAYLOG_INVALID_TITLE,
                     "%s has no GamerServices/Achievements.json or Leaderboards.json", directory);
        return CODE_NOT_FOUND;
    }
    REQUIRE(PLAN_ADD(plan, "admin.title", "id", plan->title.data, "name", plan->title.data));
    plan_last(plan)->may_exist = true;
    REQUIRE(add_definitions(plan, directory, &files->catalog, parts));
    REQUIRE(add_definitions(plan, directory, &files->boards, parts));
    REQUIRE(add_arbitrations(plan, directory, parts));
    REQUIRE(plan_add(plan, "admin.provision", span_of("{}")));
    plan_last(plan)->parts = *parts;
    *parts = (struct encoder){0};
    return CODE_OK;
}

enum wire_code plan_add_title_files(struct admin_plan *plan, const char *directory)
{
    struct title_files files;
    playlog_result result = title_read(directory, &files, &plan->cause);
    if (result != PLAYLOG_OK)
        return result == PLAYLOG_NOT_FOUND ? CODE_NOT_FOUND : CODE_INVALID_ARGUMENT;
    struct encoder parts = {0};
    enum wire_code code = add_provision(plan, directory, &files, &parts);
    buffer_free(&parts.bytes);
    title_files_free(&files);
    return code;
}
