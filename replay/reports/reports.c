/* The command reports. */
#include "io/system.h"
#include "projections/service/service.h"
#include "replay/commands.h"
#include "replay/output/table.h"
#include "replay/store/reading.h"
#include "service/uploads/reading.h"
#include "service/uploads/report_list.h"

#include <inttypes.h>

enum {
    SHORT_ID_DIGITS = 8,
    SHOWN_DESCRIPTION_SIZE = 72,
};

static struct span or_else(struct span text, const char *substitute)
{
    return text.size > 0 ? text : span_of(substitute);
}

static struct span sender_of(const struct store *store, const struct listed_report *report)
{
    return names_get(&store->state.gamers, report->upload->gamer);
}

static playlog_ticks received(const struct listed_report *report)
{
    return ticks_of_unix_time(report->upload->created);
}

static void emit_parts(const struct listed_report *report, size_t first, size_t end)
{
    for (size_t part = first; part < end; part++)
        emit(string, summary_names[part], report->summary[part]);
}

static void emit_report(const struct store *store, const struct listed_report *report)
{
    emit(string, "id", report->upload->id);
    emit(int, "receivedTicks", received(report));
    emit(string, "gamertag", sender_of(store, report));
    emit(uint, "bytes", report->upload->size);
    emit_parts(report, GROUPING_PARTS, SUMMARY_PARTS);
}

static void print_heading(const struct listed_report *report)
{
    const struct span *summary = report->summary;
    print(BOLD, "Version %.*s: ", SPAN_PRINT(or_else(summary[SUMMARY_GAME_VERSION], "unknown")));
    print(NOTABLE, "%.*s", SPAN_PRINT(or_else(summary[SUMMARY_ENDING], "ending unknown")));
    if (summary[SUMMARY_LAST_MARK].size > 0)
        print(PLAIN, ", last mark \"%.*s\"", SPAN_PRINT(summary[SUMMARY_LAST_MARK]));
    if (summary[SUMMARY_LAST_CALL].size > 0)
        print(PLAIN, ", last call %.*s", SPAN_PRINT(summary[SUMMARY_LAST_CALL]));
    print_line(FAINT, " (%s)", counted(report->group_size, "report").text);
}

static void add_row(struct output_table *table, const struct store *store,
                    const struct listed_report *report)
{
    struct span description = report->summary[SUMMARY_DESCRIPTION];
    struct span shown = span_truncate(description, SHOWN_DESCRIPTION_SIZE);
    table_add(table, ACCENT, "  %.*s",
              SPAN_PRINT(span_truncate(report->upload->id, SHORT_ID_DIGITS)));
    table_add(table, PLAIN, "%s", time_text(received(report)).text);
    table_add(table, PLAIN, "%.*s", SPAN_PRINT(sender_of(store, report)));
    table_add(table, PLAIN, "%s", counted(report->upload->size, "byte").text);
    if (report->summary[SUMMARY_INCOMPLETE].size > 0)
        table_add(table, BAD, "incomplete");
    else
        table_skip(table);
    table_add(table, PLAIN, "%.*s%s", SPAN_PRINT(shown),
              shown.size < description.size ? "..." : "");
}

static void show_group(const struct store *store, const struct listed_report *reports)
{
    static const struct table_column columns[] = {
        {"", ALIGN_LEFT},  {"", ALIGN_LEFT}, {"", ALIGN_LEFT},
        {"", ALIGN_RIGHT}, {"", ALIGN_LEFT}, {"", ALIGN_LEFT},
    };
    struct output_table table = TABLE_OF(columns);
    print_heading(reports);
    begin_object(NULL);
    emit_parts(reports, 0, GROUPING_PARTS);
    begin_array("reports");
    for (uint32_t i = 0; i < reports->group_size; i++) {
        add_row(&table, store, &reports[i]);
        begin_object(NULL);
        emit_report(store, &reports[i]);
        end_object();
    }
    end_array();
    end_object();
    table_print(&table);
}

static void show_groups(const struct store *store, const struct report_list *list)
{
    begin_array(NULL);
    for (uint32_t i = 0; i < list->all.count; i += list->all.items[i].group_size) {
        if (i > 0) end_line();
        show_group(store, &list->all.items[i]);
    }
    end_array();
    if (list->all.count == 0) print_line(PLAIN, "No reports");
}

static void print_trace(struct span trace)
{
    for (size_t start = 0, end = 0; start < trace.size; start = ++end) {
        while (end < trace.size && trace.data[end] != '\n')
            end++;
        print_fact(start == 0 ? "Trace" : "", "%.*s", (int)(end - start), trace.data + start);
    }
}

static void show_report(const struct store *store, const struct listed_report *report)
{
    static const char *const labels[SUMMARY_TRACE] = {
        "Version", "Ending", "Last mark", "Last call", "Description", "Session", "Incomplete"};
    print_fact("Report", "%.*s", SPAN_PRINT(report->upload->id));
    print_fact("From", "%.*s", SPAN_PRINT(sender_of(store, report)));
    print_fact("Received", "%s", time_text(received(report)).text);
    for (size_t part = 0; part < COUNT_OF(labels); part++) {
        if (report->summary[part].size > 0)
            print_fact(labels[part], "%.*s", SPAN_PRINT(report->summary[part]));
    }
    print_trace(report->summary[SUMMARY_TRACE]);
    begin_object(NULL);
    emit_parts(report, 0, GROUPING_PARTS);
    emit_report(store, report);
    end_object();
}

static playlog_result write_bundle(const struct store *store, const struct upload_event *upload,
                                   const char *path, playlog_error *error)
{
    struct buffer bytes = {0};
    TRY(store_check_output(store, path, error));
    playlog_result result =
        upload_read(store->history.log, store->state.service->tables, upload, &bytes, error);
    if (result == PLAYLOG_OK) result = file_replace(path, buffer_span(&bytes), SYNCED, error);
    buffer_free(&bytes);
    return result;
}

static playlog_result show_one(const struct invocation *call, const struct store *store,
                               const struct report_list *list, playlog_error *error)
{
    const char *id = call->arguments[0];
    const char *path = call->options.output;
    if (list->all.count == 0)
        return fail(error, PLAYLOG_NOT_FOUND, "the title has no report %s",
                    json_quote(span_of(id)).text);
    if (list->all.count > 1)
        return fail(error, PLAYLOG_INVALID_ARGUMENT,
                    "more than one report starts with %s; give more of the id",
                    json_quote(span_of(id)).text);
    const struct upload_event *upload = list->all.items[0].upload;
    if (path) TRY(write_bundle(store, upload, path, error));
    show_report(store, &list->all.items[0]);
    if (path) print_line(GOOD, "Wrote its bundle as %s, %" PRIu32 " bytes", path, upload->size);
    return PLAYLOG_OK;
}

static playlog_result read_reports(const struct invocation *call, struct store *store,
                                   playlog_error *error)
{
    uint32_t title = 0;
    TRY(store_fold(&call->options, store, error));
    if (!store->state.service)
        return fail(error, PLAYLOG_INVALID_OPERATION,
                    "%s is no server's store; a game keeps its unsent reports in its "
                    "folder " REPORTS_FOLDER,
                    log_directory(store->history.log));
    TRY(state_find_title(&store->state, call->options.game, &title, error));

    const char *id = call->arguments[0];
    struct report_list list;
    playlog_result result = report_list_read(store->history.log, store->state.service->tables,
                                             title, span_of(id), &list, error);
    if (result == PLAYLOG_OK && id) result = show_one(call, store, &list, error);
    if (result == PLAYLOG_OK && !id) show_groups(store, &list);
    report_list_free(&list);
    return result;
}

playlog_result command_reports(const struct invocation *call, playlog_error *error)
{
    if (call->options.output && !call->arguments[0])
        return fail_usage(error, "name the report to write, by the start of its id");
    return read_store(call, read_reports, error);
}
