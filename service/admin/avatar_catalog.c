/* Imports an avatar catalog: its manifest, and the files that it lists. */
#include "service/admin/manifest.h"
#include "service/admin/plan.h"
#include "service/rules/progress/progress.h"

static enum wire_code refuse_catalog(struct admin_plan *plan, const playlog_error *fault)
{
    plan->cause = *fault;
    switch (fault->result) {
    case PLAYLOG_MALFORMED_MESSAGE:
        return CODE_MALFORMED_MESSAGE;
    case PLAYLOG_LIMIT_EXCEEDED:
        return CODE_LIMIT_EXCEEDED;
    case PLAYLOG_NOT_FOUND:
        return CODE_NOT_FOUND;
    case PLAYLOG_NO_MEMORY:
        return CODE_INTERNAL_ERROR;
    default:
        return CODE_INVALID_ARGUMENT;
    }
}

static playlog_result read_from(const char *directory, const char *name, size_t size_max,
                                struct buffer *bytes, playlog_error *fault)
{
    struct path path;
    TRY(path_format(&path, fault, "%s/%s", directory, name));
    return file_read(path.text, size_max, bytes, fault);
}

/* Takes the bytes. A manifest counts as a model, so that it can be nobody's gamer picture. */
static enum wire_code add_file_step(struct admin_plan *plan, const char *hash, bool is_model,
                                    struct buffer *bytes)
{
    REQUIRE(PLAN_ADD(plan, "admin.avatar-file", "hash", hash, "mime", mime_words.words[is_model]));
    plan_last(plan)->bytes = *bytes;
    *bytes = (struct buffer){0};
    return CODE_OK;
}

static enum wire_code add_file(struct admin_plan *plan, const char *directory,
                               const struct manifest_file *file, struct buffer *bytes)
{
    playlog_error fault;
    playlog_result result = read_from(directory, file->name.data, file->size, bytes, &fault);
    if (result == PLAYLOG_NO_MEMORY) return CODE_INTERNAL_ERROR;
    if (result != PLAYLOG_OK && result != PLAYLOG_LIMIT_EXCEEDED)
        return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT, "%s", fault.message);
    struct hex hash = file_hash(buffer_span(bytes));
    if (bytes->size != file->size || !span_equal(span_of(hash.text), file->hash))
        return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT,
                           "%s does not have the size and the hash that catalog.json gives",
                           file->name.data);
    return add_file_step(plan, hash.text, file->is_model, bytes);
}

static enum wire_code add_catalog_step(struct admin_plan *plan, const struct manifest *manifest)
{
    struct event part = {.type = EVENT_avatar_catalog, .avatar_catalog = manifest->catalog};
    REQUIRE(plan_add(plan, "admin.avatar-catalog", span_of("{}")));
    return encoder_put(&plan_last(plan)->parts, &part) ? CODE_OK : CODE_INTERNAL_ERROR;
}

/*
 * Only the first step can be refused, so nothing is imported unless all is. It comes again at the
 * end, where it changes nothing, as the last step gives a command's result and its log entry.
 */
static enum wire_code add_catalog(struct admin_plan *plan, const char *directory,
                                  struct manifest *manifest)
{
    REQUIRE(add_catalog_step(plan, manifest));
    for (uint32_t i = 0; i < manifest->files.count; i++) {
        struct buffer bytes = {0};
        enum wire_code code = add_file(plan, directory, &manifest->files.items[i], &bytes);
        buffer_free(&bytes);
        REQUIRE(code);
    }
    REQUIRE(add_file_step(plan, manifest->hash.text, true, &manifest->served));
    return add_catalog_step(plan, manifest);
}

enum wire_code plan_add_avatar_catalog(struct admin_plan *plan, const char *directory)
{
    struct buffer text = {0};
    struct manifest manifest = {0};
    playlog_error fault;
    playlog_result result = read_from(directory, "catalog.json", MANIFEST_SIZE_MAX, &text, &fault);
    if (result == PLAYLOG_OK) result = manifest_read(buffer_span(&text), &manifest, &fault);
    enum wire_code code = result == PLAYLOG_OK ? add_catalog(plan, directory, &manifest)
                                               : refuse_catalog(plan, &fault);
    manifest_free(&manifest);
    buffer_free(&text);
    return code;
}
