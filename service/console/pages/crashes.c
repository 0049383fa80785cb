/* Crash reports: their groups, and the reports of one group. */
#include "io/system.h"
#include "service/console/pages/pages.h"
#include "service/rules/uploads.h"

#include <stdlib.h>

/* Returns the crash's upload if the store has all of it, or NULL. */
static const struct upload_event *upload_of(const struct visit *visit, uint32_t crash)
{
    const struct upload_event *upload =
        FIND_ROW(visit->tables, upload, .id = id_span(&visit->index->crashes.items[crash].id));
    return upload && upload_is_complete(visit->tables, upload) ? upload : NULL;
}

uint32_t count_crashes(const struct visit *visit)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < visit->index->crashes.count; i++)
        count += upload_of(visit, i) != NULL;
    return count;
}

static const char *part_of(struct visit *visit, const struct listed_report *report,
                           enum summary_part part, const char *label, const char *otherwise)
{
    struct span text = report->summary[part];
    return text.size > 0 ? plain(visit, "%s%.*s", label, SPAN_PRINT(text)) : otherwise;
}

static const char *group_heading(struct visit *visit, const struct listed_report *report)
{
    return plain(visit, "%s%s", part_of(visit, report, SUMMARY_ENDING, "", "ending unknown"),
                 part_of(visit, report, SUMMARY_LAST_MARK, " after ", ""));
}

static const char *group_version(struct visit *visit, const struct listed_report *report)
{
    return part_of(visit, report, SUMMARY_GAME_VERSION, "Version ", "Version unknown");
}

static int compare_groups(const void *left, const void *right)
{
    return compare_report_groups(left, right);
}

/* Lists the newest report of each group, in the tool's order, and returns how many those are. */
static uint32_t list_groups(const struct visit *visit, struct listed_report *groups)
{
    const struct title_index *index = visit->index;
    for (uint32_t i = 0; i < index->crash_groups.count; i++)
        groups[i] = index->crash_groups.items[i];
    for (uint32_t i = 0; i < index->crashes.count; i++) {
        struct listed_report *group = &groups[index->crashes.items[i].group];
        const struct upload_event *upload = upload_of(visit, i);
        if (upload) group->upload = upload;
        group->group_size += upload != NULL;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < index->crash_groups.count; i++) {
        if (groups[i].group_size > 0) groups[count++] = groups[i];
    }
    qsort(groups, count, sizeof *groups, compare_groups);
    return count;
}

static void put_group(struct visit *visit, const struct listed_report *report)
{
    row_begin(visit, "");
    row_text(visit);
    put_markup(&visit->out, "<a class='name' href='%s'>%s</a>",
               LINK(visit, "/crashes", "group", plain_span(visit, report->upload->id)),
               group_heading(visit, report));
    put_badge(visit, "", group_version(visit, report));
    put_detail(visit,
               joined(visit, part_of(visit, report, SUMMARY_LAST_CALL, "Last call: ", ""),
                      plain(visit, "Latest: %s",
                            moment_text(visit, ticks_of_unix_time(report->upload->created)))));
    row_side(visit);
    put_markup(&visit->out, "<b>%s</b>", count_of(visit, report->group_size, "report"));
    row_end(visit);
}

static void put_groups(struct visit *visit)
{
    struct listed_report *groups = calloc(visit->index->crash_groups.count + 1, sizeof *groups);
    visit->out.failed |= !groups;
    if (!groups) return;
    struct paging paging = paging_of(visit, list_groups(visit, groups));
    card_begin(visit, "crashes", "Crashes by group", count_of(visit, paging.total, "group"));
    if (paging.total == 0) put_empty(visit, "No game has sent a crash report.");
    for (uint32_t i = paging.first; i < paging.end; i++)
        put_group(visit, &groups[i]);
    put_paging(visit, paging);
    card_end(visit);
    free(groups);
}

static void put_crash(struct visit *visit, const struct upload_event *upload)
{
    struct listed_report report;
    playlog_error error;
    bool is_read =
        listed_report_read(visit->console->follower.log, upload, &report, &error) == PLAYLOG_OK;
    row_begin(visit, "");
    put_portrait(visit, upload->gamer);
    row_text(visit);
    put_player(visit, upload->gamer);
    if (report.summary[SUMMARY_INCOMPLETE].size > 0) put_badge(visit, "bad", "Incomplete");
    if (report.summary[SUMMARY_DESCRIPTION].size > 0)
        put_markup(&visit->out, "<q>%.*s</q>", SPAN_PRINT(report.summary[SUMMARY_DESCRIPTION]));
    put_detail(visit,
               is_read ? plain_span(visit, report.summary[SUMMARY_INCOMPLETE]) : error.message);
    put_detail(visit, plain(visit, "%.8s \u00b7 %s \u00b7 %s", upload->id.data,
                            moment_text(visit, ticks_of_unix_time(upload->created)),
                            size_text(visit, upload->size)));
    row_side(visit);
    put_markup(&visit->out, "<a class='button' href='%s'>Download</a>",
               LINK(visit, "/crashes/bundle", "id", plain_span(visit, upload->id)));
    row_end(visit);
    if (is_read) json_document_free(&report.document);
}

static bool is_in_group(const struct visit *visit, uint32_t crash, uint32_t group)
{
    return visit->index->crashes.items[crash].group == group && upload_of(visit, crash);
}

/* A group goes by the id of any of its reports, so that its address outlasts a restart. */
static uint32_t find_group(const struct title_index *index, struct span id)
{
    for (uint32_t i = 0; i < index->crashes.count; i++) {
        if (span_equal(id_span(&index->crashes.items[i].id), id))
            return index->crashes.items[i].group;
    }
    return NO_ITEM;
}

static enum console_status serve_group(struct visit *visit, struct span id)
{
    uint32_t group = find_group(visit->index, id);
    uint32_t size = 0;
    for (uint32_t i = 0; i < visit->index->crashes.count; i++)
        size += is_in_group(visit, i, group);
    if (size == 0) return STATUS_NOT_FOUND;
    const struct listed_report *first = &visit->index->crash_groups.items[group];
    struct paging paging = paging_of(visit, size);
    page_begin(visit, NAV_REPORTS, "Reports");
    put_report_tabs(visit);
    card_begin(visit, "crashes", group_heading(visit, first),
               joined(visit, group_version(visit, first), count_of(visit, size, "report")));
    put_markup(&visit->out,
               "<p class='hint'>Run your build with <code>PLAYLOG_REPLAY=FILE</code> to "
               "meet the same crash. A bundle is a stranger\u2019s input to your game.</p>");
    for (uint32_t i = visit->index->crashes.count, place = 0; i > 0 && place < paging.end; i--) {
        if (is_in_group(visit, i - 1, group) && place++ >= paging.first)
            put_crash(visit, upload_of(visit, i - 1));
    }
    put_paging(visit, paging);
    card_end(visit);
    return page_end(visit);
}

enum console_status serve_crashes(struct visit *visit)
{
    if (*query_text(visit, "group")) return serve_group(visit, span_of(query_text(visit, "group")));
    page_begin(visit, NAV_REPORTS, "Reports");
    put_report_tabs(visit);
    put_groups(visit);
    return page_end(visit);
}
