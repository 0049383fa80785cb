/* An audit's awards, ratings and findings as rows of text, for the tool and the console. */
#ifndef ENGINE_AUDIT_ROWS_H
#define ENGINE_AUDIT_ROWS_H

#include "engine/audit/audit.h"

enum audit_section {
    SECTION_AWARDS,
    SECTION_RATINGS,
    SECTION_FINDINGS,
    SECTION_COUNT,
};

enum audit_cell {
    CELL_POSITION,
    CELL_TIME,
    CELL_RECEIVED,
    CELL_GAMERTAG,
    CELL_KEY,
    CELL_MODE,
    CELL_RATING,
    CELL_SOURCE,
    CELL_SESSION,
    CELL_VERSION,
    CELL_CATALOG,
    CELL_VERDICT,
    CELL_NOTE,
    CELL_COUNT,
};

struct cell_info {
    const char *name;
    const char *heading;
    bool is_number;
};

extern const struct cell_info cell_infos[CELL_COUNT];

/* Each cell is text that is not yet escaped, and is empty where it does not apply. */
struct audit_row {
    struct span cells[CELL_COUNT];
    bool is_revoked;
    char made[2 * PLAYLOG_KEY_MAX + 512]; /* for the cells that are not borrowed */
    size_t made_size;
};

/* These count a section's rows, and fill in one of them. */
uint32_t section_size(const struct audit *audit, enum audit_section section);
void audit_row_at(const struct audit *audit, enum audit_section section, uint32_t number,
                  struct audit_row *row);

/* Returns the word for a rating that has a proof, or needs one. */
const char *verdict_of_rating(const struct audited_rating *rating);

/* Returns the version of the game that a rating was played on, or nothing if that is unknown. */
struct span version_of_rating(const struct audit *audit, const struct audited_rating *rating);

/* Counts the awards that are not revoked. */
uint32_t awards_in_effect(const struct audit *audit);

#endif
