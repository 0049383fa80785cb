/* The command check. */
#include "guide/view/view.h"
#include "guide/wording.h"
#include "io/files/title.h"
#include "replay/commands.h"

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

/* A game needs none of these files, but if `check` finds none, it was given the wrong directory. */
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

static playlog_result show_check(const struct title_check *check, playlog_error *error)
{
    uint32_t faults = check->faults.count;
    begin_object(NULL);
    emit(bool, "ok", faults == 0);
    emit(uint, "achievements", check->achievements);
    emit(uint, "boards", check->boards);
    emit(uint, "pictures", check->pictures);
    begin_array("faults");
    for (uint32_t i = 0; i < faults; i++) {
        emit(text, NULL, check->faults.items[i].message);
        report_error(check->faults.items[i].message);
    }
    end_array();
    end_object();
    if (faults > 0)
        return fail(error, PLAYLOG_INVALID_TITLE, "%s has %s", check->directory,
                    counted(faults, "fault").text);
    print(GOOD, "%s is valid", check->directory);
    print_line(PLAIN, ": %s, %s, %s", counted(check->achievements, "achievement").text,
               counted(check->pictures, "picture").text, counted(check->boards, "board").text);
    return PLAYLOG_OK;
}

playlog_result command_check(const struct invocation *call, playlog_error *error)
{
    struct title_check check = {.directory = call->arguments[0]};
    playlog_result result = check_title(&check, error);
    if (result == PLAYLOG_OK) result = show_check(&check, error);
    free(check.faults.items);
    return result;
}
