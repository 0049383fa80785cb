/* The command check. */
#include "guide/view/view.h"
#include "guide/wording.h"
#include "io/files/title.h"
#include "replay/commands.h"
#include "replay/output/output.h"

#include <inttypes.h>
#include <stdlib.h>

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

struct title_check {
    const char *directory;
    uint32_t achievements;
    uint32_t boards;
    uint32_t pictures;
    ARRAY(playlog_error) faults;
};

static playlog_result add_fault(struct title_check *check, const playlog_error *fault,
                                playlog_error *error)
{
    if (!array_reserve(&check->faults, 1)) return fail_no_memory(error);
    array_push(&check->faults, *fault);
    return PLAYLOG_OK;
}

static playlog_result read_png(const char *directory, struct span picture, playlog_error *error)
{
    struct span signature = span_of(PNG_SIGNATURE);
    struct buffer file = {0};
    playlog_result result = title_read_picture(directory, picture, &file, error);
    struct reader reader = reader_of(buffer_span(&file));
    if (result == PLAYLOG_OK && !span_equal(get_bytes(&reader, signature.size), signature))
        result =
            fail(error, PLAYLOG_INVALID_TITLE, "%s is not a PNG file", json_quote(picture).text);
    buffer_free(&file);
    return result;
}

static playlog_result check_picture(struct title_check *check,
                                    const struct achievement_definition_event *achievement,
                                    playlog_error *error)
{
    if (achievement->picture.size == 0) return PLAYLOG_OK;
    check->pictures++;
    playlog_error cause;
    if (read_png(check->directory, achievement->picture, &cause) == PLAYLOG_OK) return PLAYLOG_OK;
    playlog_error fault;
    error_format(&fault, cause.result, "the picture of %s: %s", json_quote(achievement->key).text,
                 cause.message);
    return add_fault(check, &fault, error);
}

static playlog_result check_catalog(struct title_check *check, const struct title_files *files,
                                    playlog_error *error)
{
    struct decoder decoder = decoder_of(buffer_span(&files->catalog.bytes));
    for (struct event part; decoder_next(&decoder, &part);) {
        if (part.type != EVENT_achievement_definition) continue;
        check->achievements++;
        TRY(check_picture(check, &part.achievement_definition, error));
    }
    return PLAYLOG_OK;
}

/* A game needs no file, but one who checks a title that has none has the wrong directory. */
static playlog_result read_title(const char *directory, struct title_files *files,
                                 playlog_error *error)
{
    static const char *const names[] = {"Achievements.json", "Leaderboards.json", "Guide.json"};
    TRY(title_read(directory, files, error));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct path path;
        TRY(path_format(&path, error, "%s/GamerServices/%s", directory, names[i]));
        if (file_status(path.text).kind != FILE_MISSING) return PLAYLOG_OK;
    }
    return fail(
        error, PLAYLOG_NOT_FOUND,
        "%s has neither Achievements.json, Leaderboards.json nor Guide.json in GamerServices/",
        directory);
}

/* Only a build that draws the Guide can tell if its fonts are fonts. */
static playlog_result check_guide(struct title_check *check, playlog_error *error)
{
    struct view *view = NULL;
    struct wording wording;
    playlog_error fault = {0};
    playlog_error no_view;
    if (wording_read(check->directory, (struct span){0}, &wording, &fault) == PLAYLOG_OK &&
        wording.font_count > 0)
        view_open(check->directory, (struct span){0}, &view, &fault, &no_view);
    view_close(view);
    wording_free(&wording);
    return fault.result == PLAYLOG_OK ? PLAYLOG_OK : add_fault(check, &fault, error);
}

static playlog_result check_title(struct title_check *check, playlog_error *error)
{
    struct title_files files = {0};
    playlog_error fault;
    playlog_result result = read_title(check->directory, &files, &fault) == PLAYLOG_OK
                                ? check_catalog(check, &files, error)
                                : add_fault(check, &fault, error);
    check->boards = files.boards.count;
    title_files_free(&files);
    return result == PLAYLOG_OK ? check_guide(check, error) : result;
}

static void put_check(const struct title_check *check)
{
    struct json_writer *json = begin_document();
    json_begin_object(json);
    json_put_bool(json_key(json, "ok"), check->faults.count == 0);
    json_put_uint(json_key(json, "achievements"), check->achievements);
    json_put_uint(json_key(json, "boards"), check->boards);
    json_put_uint(json_key(json, "pictures"), check->pictures);
    json_begin_array(json_key(json, "faults"));
    for (uint32_t i = 0; i < check->faults.count; i++)
        json_put_text(json, check->faults.items[i].message);
    json_end_array(json);
    json_end_object(json);
    end_document();
}

static playlog_result report_check(const struct title_check *check, bool as_json,
                                   playlog_error *error)
{
    uint32_t faults = check->faults.count;
    if (as_json) {
        put_check(check);
    } else if (faults == 0) {
        print(GOOD, "%s is valid", check->directory);
        print_line(PLAIN, ": %" PRIu32 " achievement%s, %" PRIu32 " picture%s, %" PRIu32 " board%s",
                   check->achievements, plural(check->achievements), check->pictures,
                   plural(check->pictures), check->boards, plural(check->boards));
    }
    if (faults == 0) return PLAYLOG_OK;
    for (uint32_t i = 0; i < faults; i++)
        report_error(check->faults.items[i].message);
    return fail(error, PLAYLOG_INVALID_TITLE, "%s has %" PRIu32 " fault%s", check->directory,
                faults, plural(faults));
}

playlog_result command_check(const struct invocation *call, playlog_error *error)
{
    struct title_check check = {.directory = call->arguments[0]};
    playlog_result result = check_title(&check, error);
    if (result == PLAYLOG_OK) result = report_check(&check, call->options.json, error);
    free(check.faults.items);
    return result;
}
