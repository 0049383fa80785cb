#include "service/uploads/report_list.h"

#include "service/rules/uploads.h"

#include <stdlib.h>

const char *const summary_names[SUMMARY_PARTS] = {"gameVersion", "ending",      "lastMark",
                                                  "lastCall",    "description", "session",
                                                  "incomplete",  "trace"};

void report_list_free(struct report_list *list)
{
    for (uint32_t i = 0; i < list->all.count; i++)
        json_document_free(&list->all.items[i].document);
    free(list->all.items);
}

/* A report whose summary is lost or malformed is listed without one, as its bundle may be good. */
playlog_result listed_report_read(struct log *log, const struct upload_event *upload,
                                  struct listed_report *report, playlog_error *error)
{
    *report = (struct listed_report){.upload = upload};
    struct buffer label = {0};
    playlog_result result = upload_read_label(log, upload, &label, error);
    if (result == PLAYLOG_OK)
        result = json_parse(buffer_span(&label), "a summary", (struct json_options){0},
                            &report->document, error);
    buffer_free(&label);
    if (result == PLAYLOG_NO_MEMORY || result == PLAYLOG_DAMAGED || result == PLAYLOG_STORAGE)
        return result;
    for (size_t part = 0; part < SUMMARY_PARTS; part++)
        json_get_string(json_member(report->document.root, summary_names[part]),
                        &report->summary[part]);
    return PLAYLOG_OK;
}

int compare_game_versions(struct span a, struct span b)
{
    struct title_version first;
    struct title_version second;
    bool is_first_numeric = title_version_parse(a, &first);
    bool is_second_numeric = title_version_parse(b, &second);
    int order = is_first_numeric && is_second_numeric ? title_version_compare(&second, &first)
                                                      : is_second_numeric - is_first_numeric;
    return order != 0 ? order : span_compare(b, a);
}

int compare_report_groups(const struct listed_report *a, const struct listed_report *b)
{
    int order =
        compare_game_versions(a->summary[SUMMARY_GAME_VERSION], b->summary[SUMMARY_GAME_VERSION]);
    if (order == 0) order = (a->group_size < b->group_size) - (a->group_size > b->group_size);
    for (size_t part = SUMMARY_ENDING; part < GROUPING_PARTS && order == 0; part++)
        order = span_compare(a->summary[part], b->summary[part]);
    return order;
}

/* The number of a label's note is the position at which its upload began. */
static int compare_reports(const void *left, const void *right)
{
    const struct listed_report *a = left;
    const struct listed_report *b = right;
    int order = compare_report_groups(a, b);
    if (order != 0) return order;
    return (a->upload->label_note < b->upload->label_note) -
           (a->upload->label_note > b->upload->label_note);
}

/* The first sort brings each group together, and the second orders the groups by their sizes. */
static void sort_into_groups(struct listed_report *reports, uint32_t count)
{
    qsort(reports, count, sizeof *reports, compare_reports);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_report_groups(&reports[first], &reports[end]) == 0)
            end++;
        for (uint32_t i = first; i < end; i++)
            reports[i].group_size = end - first;
    }
    qsort(reports, count, sizeof *reports, compare_reports);
}

playlog_result report_list_read(struct log *log, const struct tables *tables, uint32_t title,
                                struct span prefix, struct report_list *list, playlog_error *error)
{
    const struct upload_event *it = NULL;
    *list = (struct report_list){0};
    FOR_EACH_ROW (it, SOME_ROWS(tables, upload, of_kind, .title = title, .kind = UPLOAD_REPORT)) {
        if (!upload_is_complete(tables, it) ||
            !span_equal_ignoring_case(span_truncate(it->id, prefix.size), prefix))
            continue;
        if (!array_reserve(&list->all, 1)) return fail_no_memory(error);
        TRY(listed_report_read(log, it, &list->all.items[list->all.count], error));
        list->all.count++;
    }
    if (list->all.count > 0) sort_into_groups(list->all.items, list->all.count);
    return PLAYLOG_OK;
}
