/* The forms in which the tool writes an audit, besides its tables and JSON. */
#ifndef REPLAY_AUDIT_FORMS_H
#define REPLAY_AUDIT_FORMS_H

#include "engine/audit/rows.h"
#include "engine/text/html.h"

/* Each writes the whole audit. */
void print_audit_csv(const struct audit *audit);
void put_audit_html(struct buffer *out, const struct audit *audit);

/* Appends a section of the page for each chart that has something to draw. */
void put_charts(struct buffer *out, const struct audit *audit);

#endif
