/* The command check. */
#include "io/files/title/check.h"
#include "guide/view/view.h"
#include "guide/wording.h"
#include "io/files/language_tags.h"
#include "replay/commands.h"
#include "replay/inspect/missing_characters.h"
#include "replay/output/remarks.h"

static playlog_result check_guide_languages(const struct json *guide, struct title_check *check,
                                            playlog_error *error)
{
    const struct json *translations = json_member(guide, "translations");
    for (const struct json *it = translations ? json_first(translations) : NULL; it;
         it = json_next(it)) {
        playlog_error advice;
        if (language_tag_check(json_name(it), &advice) == PLAYLOG_OK) continue;
        playlog_error fault;
        error_format(&fault, PLAYLOG_INVALID_TITLE, "Guide.json: %s", advice.message);
        TRY(title_check_add(check, &fault, error));
    }
    return PLAYLOG_OK;
}

struct guide_check {
    struct wording wording;
    struct view *view; /* Only a build that draws the Guide has one, and can judge its fonts. */
};

static playlog_result check_guide(const char *directory, struct guide_check *guide,
                                  struct title_check *check, playlog_error *error)
{
    playlog_error fault = {0};
    playlog_error no_view;
    if (wording_read(directory, (struct span){0}, &guide->wording, &fault) == PLAYLOG_OK)
        view_open(directory, (struct span){0}, &guide->view, &fault, &no_view);
    TRY(check_guide_languages(guide->wording.document.root, check, error));
    return fault.result == PLAYLOG_OK ? PLAYLOG_OK : title_check_add(check, &fault, error);
}

static playlog_result show_check(const char *directory, const struct title_check *check,
                                 const struct guide_check *guide,
                                 const struct remarks *cna_refusals, playlog_error *error)
{
    uint32_t faults = check->faults.count;
    uint32_t boards = check->boards;
    begin_object(NULL);
    emit(bool, "ok", faults == 0);
    emit(uint, "achievements", check->achievements);
    emit(uint, "boards", boards);
    emit(uint, "pictures", check->pictures);
    begin_array("faults");
    for (uint32_t i = 0; i < faults; i++) {
        emit(text, NULL, check->faults.items[i].message);
        report_error(check->faults.items[i].message);
    }
    end_array();
    if (faults == 0) {
        print(GOOD, "%s is valid", directory);
        print_line(PLAIN, ": %s, %s, %s", counted(check->achievements, "achievement").text,
                   counted(check->pictures, "picture").text, counted(boards, "board").text);
    }
    show_remarks("Members that have no effect:", "ignored", &check->files.ignored);
    show_remarks("A CNA server would refuse:", "cnaRefusals", cna_refusals);
    show_missing_characters(&check->files, &guide->wording, guide->view);
    end_object();
    if (faults == 0) return PLAYLOG_OK;
    return fail(error, PLAYLOG_INVALID_TITLE, "%s has %s", directory,
                counted(faults, "fault").text);
}

playlog_result command_check(const struct invocation *call, playlog_error *error)
{
    const char *directory = call->arguments[0];
    struct title_check check;
    struct guide_check guide = {0};
    struct remarks cna_refusals = {0};
    playlog_result result = title_check(directory, &check, error);
    if (result == PLAYLOG_OK) result = check_guide(directory, &guide, &check, error);
    title_find_cna_refusals(directory, &check.files, &cna_refusals);
    if (cna_refusals.failed) result = fail_no_memory(error);
    if (result == PLAYLOG_OK) result = show_check(directory, &check, &guide, &cna_refusals, error);
    view_close(guide.view);
    wording_free(&guide.wording);
    remarks_free(&cna_refusals);
    title_check_free(&check);
    return result;
}
