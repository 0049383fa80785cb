/* Imports files: one asset, or all that an offline game ships. */
#include "io/files/title/check.h"
#include "io/picture/picture.h"
#include "service/admin/manifest.h"
#include "service/admin/plan.h"

static bool is_model(struct span bytes)
{
    static const char header[] = "glTF\2\0\0\0";
    struct span start = {header, sizeof header - 1};
    struct reader file = reader_of(bytes);
    return span_equal(get_bytes(&file, start.size), start) &&
           get_fixed(&file, sizeof(uint32_t)) == bytes.size;
}

enum wire_code plan_add_asset(struct admin_plan *plan, const char *mime, struct buffer *bytes,
                              struct hex *hash)
{
    struct span content = buffer_span(bytes);
    if (!(strcmp(mime, "image/png") == 0 ? is_servable_png(content) : is_model(content)))
        return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT,
                           "an asset is an image/png of at most 512 by 512 pixels and 512 KiB, or "
                           "a model/gltf-binary of version 2");
    *hash = file_hash(content);
    REQUIRE(PLAN_ADD(plan, "admin.asset", "hash", hash->text, "mime", mime));
    plan_last(plan)->bytes = *bytes;
    *bytes = (struct buffer){0};
    return CODE_OK;
}

static enum wire_code refuse_title(struct admin_plan *plan, const playlog_error *fault)
{
    plan->cause = *fault;
    if (fault->result == PLAYLOG_NO_MEMORY) return CODE_INTERNAL_ERROR;
    return fault->result == PLAYLOG_NOT_FOUND ? CODE_NOT_FOUND : CODE_INVALID_ARGUMENT;
}

static enum wire_code add_picture(struct admin_plan *plan, const char *directory,
                                  struct span picture, struct hex *hash)
{
    struct buffer file = {0};
    struct buffer png = {0};
    playlog_error fault;
    playlog_result result = title_read_picture(directory, picture, &file, &fault);
    if (result == PLAYLOG_OK) result = title_prepare_picture(buffer_span(&file), &png, &fault);
    enum wire_code code = result == PLAYLOG_OK ? plan_add_asset(plan, "image/png", &png, hash)
                                               : refuse_title(plan, &fault);
    buffer_free(&png);
    buffer_free(&file);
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
        if (!encoder_put(parts, &part)) return CODE_INTERNAL_ERROR;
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
    REQUIRE(PLAN_ADD(plan, "admin.title", "id", plan->title.data, "name", plan->title.data));
    plan_last(plan)->may_exist = true;
    if (!files->has_catalog && files->boards.count == 0) return CODE_OK;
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
    struct title_check check;
    struct encoder parts = {0};
    playlog_error error;
    enum wire_code code = CODE_OK;
    if (title_check(directory, &check, &error) != PLAYLOG_OK)
        code = refuse_title(plan, &error);
    else if (check.faults.count > 0)
        code = refuse_title(plan, &check.faults.items[0]);
    else
        code = add_provision(plan, directory, &check.files, &parts);
    buffer_free(&parts.bytes);
    title_check_free(&check);
    return code;
}
