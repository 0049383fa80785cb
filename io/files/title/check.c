#include "io/files/title/check.h"

#include "events/protocol.h"
#include "io/json/writer.h"
#include "io/picture/picture.h"

#include <inttypes.h>
#include <stdlib.h>

/*
 * A server provisions in one commit of 16 MiB, with one request of at most 65,535 parts. The commit
 * has the achievements twice and the boards up to four times, and also the modes that games added.
 */
enum {
    DEFINITIONS_SIZE_MAX = 6 << 20,
    DEFINITIONS_MAX = 60000,
};

playlog_result title_check_add(struct title_check *check, const playlog_error *fault,
                               playlog_error *error)
{
    if (fault->result == PLAYLOG_NO_MEMORY || !array_reserve(&check->faults, 1))
        return fail_no_memory(error);
    array_push(&check->faults, *fault);
    return PLAYLOG_OK;
}

playlog_result title_prepare_picture(struct span file, struct buffer *png, playlog_error *error)
{
    struct bitmap bitmap;
    playlog_result result = picture_read(file, &bitmap, error);
    bool is_servable = is_servable_png(file);
    /* A build that cannot decode pictures takes the header's word. */
    if (result == PLAYLOG_NOT_SUPPORTED && is_servable) result = PLAYLOG_OK;
    if (result == PLAYLOG_OK && png) {
        if (is_servable)
            put_bytes(png, file.data, file.size);
        else if (!picture_encode_within(bitmap, PROTOCOL_PNG_SIDE_MAX, PROTOCOL_PNG_SIZE_MAX, png))
            png->failed = true;
        if (png->failed) result = fail_no_memory(error);
    }
    free(bitmap.pixels);
    return result;
}

static playlog_result check_picture(const char *directory,
                                    const struct achievement_definition_event *achievement,
                                    playlog_error *fault)
{
    struct buffer file = {0};
    playlog_result result = title_read_picture(directory, achievement->picture, &file, fault);
    if (result == PLAYLOG_OK) result = title_prepare_picture(buffer_span(&file), NULL, fault);
    buffer_free(&file);
    if (result == PLAYLOG_OK) return PLAYLOG_OK;
    return fail(fault, result, "the picture of %s, %s: %s", json_quote(achievement->key).text,
                json_quote(achievement->picture).text, fault->message);
}

static playlog_result check_catalog(const char *directory, struct title_check *check,
                                    playlog_error *error)
{
    struct decoder decoder = decoder_of(buffer_span(&check->files.catalog.bytes));
    for (struct event part; decoder_next(&decoder, &part);) {
        if (part.type != EVENT_achievement_definition) continue;
        check->achievements++;
        if (part.achievement_definition.picture.size == 0) continue;
        check->pictures++;
        playlog_error fault;
        if (check_picture(directory, &part.achievement_definition, &fault) != PLAYLOG_OK)
            TRY(title_check_add(check, &fault, error));
    }
    return PLAYLOG_OK;
}

static playlog_result check_boards(struct title_check *check, playlog_error *error)
{
    struct decoder decoder = decoder_of(buffer_span(&check->files.boards.bytes));
    for (struct event part; decoder_next(&decoder, &part);) {
        const struct board_definition_event *it = &part.board_definition;
        if (part.type != EVENT_board_definition) continue;
        check->boards++;
        if (board_may_have_rule(it->key, it->direction, it->keep, it->season)) continue;
        playlog_error fault;
        error_format(&fault, PLAYLOG_INVALID_TITLE,
                     "the board %s has a rule that no server allows: BestScoreRecent must descend "
                     "and BestTimeRecent ascend, and both keep the best, without seasons",
                     json_quote(it->key).text);
        TRY(title_check_add(check, &fault, error));
    }
    return PLAYLOG_OK;
}

static playlog_result check_size(const struct title_files *files, playlog_error *fault)
{
    size_t size = files->catalog.bytes.size + 2 * files->boards.bytes.size;
    uint32_t count = files->catalog.count + files->boards.count;
    if (size > DEFINITIONS_SIZE_MAX)
        return fail(fault, PLAYLOG_INVALID_TITLE,
                    "the title's keys and texts take %" PRIu64 " bytes, with those of boards "
                    "counted twice; a server takes %d",
                    (uint64_t)size, DEFINITIONS_SIZE_MAX);
    if (count > DEFINITIONS_MAX)
        return fail(fault, PLAYLOG_INVALID_TITLE,
                    "the title has %" PRIu32 " entries, translations and former keys; a server "
                    "takes %d",
                    count, DEFINITIONS_MAX);
    return PLAYLOG_OK;
}

/* A game needs none of these files, but whoever checks a directory without any has the wrong one.
 */
static playlog_result read_title(const char *directory, struct title_files *files,
                                 playlog_error *error)
{
    static const char *const names[] = {"Achievements.json", "Leaderboards.json", "Guide.json"};
    TRY(title_read(directory, files, error));
    if (files->is_xna_port) return PLAYLOG_OK;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct path path;
        TRY(path_format(&path, error, "%s/GamerServices/%s", directory, names[i]));
        if (file_status(path.text).kind != FILE_MISSING) return PLAYLOG_OK;
    }
    return fail(
        error, PLAYLOG_NOT_FOUND,
        "%s has neither Achievements.json, Leaderboards.json nor Guide.json in GamerServices/; "
        "a port from XNA needs only a Porting.json there, which may be just {}",
        directory);
}

playlog_result title_check(const char *directory, struct title_check *check, playlog_error *error)
{
    *check = (struct title_check){0};
    playlog_error fault;
    if (read_title(directory, &check->files, &fault) != PLAYLOG_OK)
        return title_check_add(check, &fault, error);
    for (uint32_t i = 0; i < remarks_count(&check->files.objections); i++) {
        fault = remarks_get(&check->files.objections, i, PLAYLOG_INVALID_TITLE);
        TRY(title_check_add(check, &fault, error));
    }
    if (check_size(&check->files, &fault) != PLAYLOG_OK) TRY(title_check_add(check, &fault, error));
    TRY(check_catalog(directory, check, error));
    return check_boards(check, error);
}

void title_check_free(struct title_check *check)
{
    title_files_free(&check->files);
    free(check->faults.items);
    *check = (struct title_check){0};
}
