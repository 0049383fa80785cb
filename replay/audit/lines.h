/* An audit's awards, ratings and findings as rows of text, for the table, CSV and HTML. */
#ifndef REPLAY_AUDIT_LINES_H
#define REPLAY_AUDIT_LINES_H

#include "engine/audit/audit.h"

enum section {
    SECTION_AWARDS,
    SECTION_RATINGS,
    SECTION_FINDINGS,
    SECTION_COUNT,
};

enum cell {
    CELL_POSITION,
    CELL_TIME,
    CELL_GAMERTAG,
    CELL_KEY,
    CELL_MODE,
    CELL_RATING,
    CELL_SOURCE,
    CELL_SESSION,
    CELL_VERSION,
    CELL_CATALOG,
    CELL_NOTE,
    CELL_COUNT,
};

struct cell_info {
    const char *name;
    const char *heading;
    bool is_number;
};

extern const struct cell_info cell_infos[CELL_COUNT];

/* Each cell is text that has yet to be escaped, and is empty where it does not apply. */
struct line {
    struct span cells[CELL_COUNT];
    bool is_revoked;
    char made[2 * PLAYLOG_KEY_MAX + 512]; /* for the cells that are not borrowed */
    size_t made_size;
};

uint32_t section_size(const struct audit *audit, enum section section);
void line_at(const struct audit *audit, enum section section, uint32_t number, struct line *line);

/* Revoked ones left out. */
uint32_t awards_in_effect(const struct audit *audit);

/* Each writes the whole audit. */
void print_audit_csv(const struct audit *audit);
void put_audit_html(struct buffer *out, const struct audit *audit);

#endif
