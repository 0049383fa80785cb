/* What the parts of the import from Steam share. */
#ifndef IO_STEAM_IMPORTER_H
#define IO_STEAM_IMPORTER_H

#include "io/files/title.h"
#include "io/json/writer.h"
#include "io/steam/import.h"
#include "io/steam/tree.h"

struct steam_importer {
    const char *path;
    struct path source_directory;
    const char *title_directory;
    struct json_writer catalog;
    struct names keys;
    bool declares_stats; /* A bare list of achievements does not. */
    struct names stats;
    struct steam_report *report;
    playlog_error *error;
};

#define leave_out(importer, key, ...) remarks_add(&(importer)->report->left_out, (key), __VA_ARGS__)

/* Reports each child of `map` that is not among the space-separated `known`. */
void steam_report_unknown(struct steam_importer *importer, struct span key,
                          const struct steam_node *map, const char *known);

/* Writes one entry of the catalog. */
playlog_result steam_import_achievement(struct steam_importer *importer,
                                        const struct steam_node *entry);

/* Writes the entry's `stat` and `threshold`, if its progress can be such a rule. */
void steam_import_progress(struct steam_importer *importer, struct span key,
                           const struct steam_node *progress);

/* Reports how a game is to report a stat, and what of its declaration has no counterpart. */
void steam_import_stat(struct steam_importer *importer, const struct steam_node *stat);

/* Copies an icon into the title and writes the entry's `picture`, if the icon is there. */
playlog_result steam_import_icon(struct steam_importer *importer, struct span key,
                                 struct span icon);

#endif
