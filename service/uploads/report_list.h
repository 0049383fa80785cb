/* A title's bug reports, as a server's store has them. */
#ifndef SERVICE_UPLOADS_REPORT_LIST_H
#define SERVICE_UPLOADS_REPORT_LIST_H

#include "io/json/reader.h"
#include "service/uploads/reading.h"

/* These are the texts of a report's summary. Reports that agree in the first four are a group. */
enum summary_part {
    SUMMARY_GAME_VERSION,
    SUMMARY_ENDING,
    SUMMARY_LAST_MARK,
    SUMMARY_LAST_CALL,
    SUMMARY_DESCRIPTION,
    SUMMARY_SESSION,
    SUMMARY_INCOMPLETE,
    SUMMARY_TRACE,
    SUMMARY_PARTS,
    GROUPING_PARTS = SUMMARY_DESCRIPTION,
};

/* These are the parts' names in JSON. */
extern const char *const summary_names[SUMMARY_PARTS];

struct listed_report {
    const struct upload_event *upload;
    struct json_document document;
    struct span summary[SUMMARY_PARTS]; /* The game wrote these, and may have left any empty. */
    uint32_t group_size;
};

/* Reads a report's summary. Free its document, unless this fails. */
playlog_result listed_report_read(struct log *log, const struct upload_event *upload,
                                  struct listed_report *report, playlog_error *error);

/* Orders versions from the newest down. Those that are not numbers with dots come last. */
int compare_game_versions(struct span a, struct span b);

/* Orders reports by version, then by `group_size`, the largest first, and then by their group. */
int compare_report_groups(const struct listed_report *a, const struct listed_report *b);

struct report_list {
    ARRAY(struct listed_report) all;
};

/*
 * Lists the complete reports of a title whose ids start with `prefix`. The newest version comes
 * first, within that the largest group, and within that the newest report. Free the list in any
 * case.
 */
playlog_result report_list_read(struct log *log, const struct tables *tables, uint32_t title,
                                struct span prefix, struct report_list *list, playlog_error *error);
void report_list_free(struct report_list *list);

#endif
