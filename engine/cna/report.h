/* An import's report while it grows. */
#ifndef ENGINE_CNA_REPORT_H
#define ENGINE_CNA_REPORT_H

#include "events/util/names.h"

#include <playlog/cna.h>

struct listed_problem {
    playlog_cna_loss loss;
    uint32_t entry;
    uint32_t file; /* This and the next are numbers in import_report.texts. */
    uint32_t message;
};

/* Zero is empty. Running out of memory sets `failed`, which stays set. */
struct import_report {
    playlog_cna_report totals; /* all but the problems */
    ARRAY(struct listed_problem) problems;
    struct names texts;
    bool failed;
};

void import_report_free(struct import_report *report);

/* Adds a problem, and copies its texts. */
void import_report_add(struct import_report *report, playlog_cna_problem problem);

/* These encode and decode the totals, as an `import_end` event records them. */
void import_report_put_counts(const struct import_report *report, struct buffer *out);
void import_report_get_counts(struct import_report *report, struct span counts);

/* Returns the report as one allocation, or NULL if memory ran out, now or earlier. */
playlog_cna_report *import_report_publish(const struct import_report *report);

#endif
