#include "replay/inspect/screenshot.h"

#include "guide/view/view.h"

#include <inttypes.h>

static playlog_result parse_resolution(const char *text, struct screenshot *shot,
                                       playlog_error *error)
{
    const char *cross = strpbrk(text, "xX");
    if (!cross) return fail_usage(error, "--resolution must be like 1920x1080");
    int64_t width = 0;
    int64_t height = 0;
    struct span before = {text, (size_t)(cross - text)};
    TRY(parse_integer("the width of --resolution", before, 1, SCREEN_SIDE_MAX, &width, error));
    TRY(parse_integer("the height of --resolution", span_of(cross + 1), 1, SCREEN_SIDE_MAX, &height,
                      error));
    shot->width = (uint32_t)width;
    shot->height = (uint32_t)height;
    return PLAYLOG_OK;
}

playlog_result screenshot_prepare(const struct options *options, const struct store *store,
                                  struct screenshot *shot, playlog_error *error)
{
    *shot = (struct screenshot){.title_directory = options->title ? options->title : ""};
    if (!options->screenshot && (options->output || options->resolution))
        return fail_usage(error, "-o and --resolution go with --screenshot");
    if (!options->screenshot) return PLAYLOG_OK;
    if (options->until) return fail_usage(error, "give --until or --screenshot, not both");
    if (!options->output) return fail_usage(error, "--screenshot needs -o FILE.png");
    TRY(parse_resolution(options->resolution ? options->resolution : "1280x720", shot, error));
    if (options->title && file_status(options->title).kind != FILE_DIRECTORY)
        return fail(error, PLAYLOG_NOT_FOUND, "there is no title directory %s", options->title);
    return store_check_output(store, options->output, error);
}

playlog_result session_at_position(struct log *log, uint64_t position, struct hex *id,
                                   playlog_error *error)
{
    struct walk walk;
    const struct logged_event *logged = NULL;
    playlog_result result = walk_start(&walk, log, position - 1, error);
    if (result == PLAYLOG_OK) result = walk_next(&walk, &logged, error);
    if (result == PLAYLOG_OK && logged)
        *id = session_id_hex(&logged->commit->session);
    else if (result == PLAYLOG_OK)
        result = fail(error, PLAYLOG_NOT_FOUND, "the log ends before position %" PRIu64, position);
    walk_free(&walk);
    return result;
}

static playlog_result look(struct session *session, void *shot, playlog_error *error)
{
    return screenshot_take(session, shot, error);
}

struct inspector screenshot_inspector(struct screenshot *shot)
{
    return (struct inspector){look, shot};
}
