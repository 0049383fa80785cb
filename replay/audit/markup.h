/* Writing HTML. Only a literal format is markup; every text goes through put_html_text. */
#ifndef REPLAY_AUDIT_MARKUP_H
#define REPLAY_AUDIT_MARKUP_H

#include "engine/audit/audit.h"

PRINTF_LIKE(2, 3)
void put_markup(struct buffer *out, const char *format, ...);
void put_html_text(struct buffer *out, struct span text);

/* Each is a whole section of the page, or nothing if there is nothing to draw. */
void put_timeline(struct buffer *out, const struct audit *audit);
void put_score_chart(struct buffer *out, const struct audit *audit);
void put_rating_chart(struct buffer *out, const struct audit *audit);

#endif
