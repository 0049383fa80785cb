/* Charts, as SVG that stretches to any width. Their labels are ordinary text, and do not. */
#ifndef SERVICE_CONSOLE_PAGES_CHART_H
#define SERVICE_CONSOLE_PAGES_CHART_H

#include "service/console/http/visit.h"

struct chart_column {
    uint32_t value;
    uint32_t part;     /* So much of the value has the accent's colour. */
    const char *label; /* It shows when the pointer is over the column. */
};

struct column_chart {
    const char *description;
    const struct chart_column *columns;
    uint32_t count;
    const char *axis[3]; /* These stand at the left, the middle and the right. */
};

void put_column_chart(struct visit *visit, const struct column_chart *chart);

/* Writes a bar that is filled to a percentage. */
void put_meter(struct visit *visit, double percent);

#endif
