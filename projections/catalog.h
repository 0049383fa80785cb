/* A title's achievements. */
#ifndef PROJECTIONS_CATALOG_H
#define PROJECTIONS_CATALOG_H

#include "projections/renames.h"

struct catalog_entry {
    struct achievement_definition_event definition;
    uint32_t first_translation;
    uint32_t translation_count;
};

struct catalog {
    bool present;          /* Without a catalog any key may be awarded; with an empty one, none. */
    struct buffer encoded; /* The entries' texts point into this. */
    struct names keys;
    struct renames former_keys; /* as the file declares them */
    ARRAY(struct catalog_entry) entries;
    ARRAY(struct achievement_translation_event) translations;
};

/* Replaces the catalog. Errors, which change nothing: PLAYLOG_DAMAGED, PLAYLOG_NO_MEMORY. */
playlog_result catalog_set(struct catalog *catalog, const struct catalog_event *event);
void catalog_free(struct catalog *catalog);

/* Returns the event that catalog_set would turn into this catalog. */
struct catalog_event catalog_as_event(const struct catalog *catalog);

/* Returns the achievement with this key or former key, or NULL. */
const struct catalog_entry *catalog_find(const struct catalog *catalog, struct span key);

/* Returns whether any achievement's rule counts this stat. */
bool catalog_counts_stat(const struct catalog *catalog, struct span name);

/* Returns a definition with each text from the nearest translation that has it. */
struct achievement_definition_event catalog_translate(const struct catalog *catalog,
                                                      const struct catalog_entry *entry,
                                                      struct span language);

#endif
