/* Writes a title's files from Steam's description of a game's achievements. */
#ifndef IO_STEAM_IMPORT_H
#define IO_STEAM_IMPORT_H

#include "io/files/remarks.h"

struct steam_report {
    uint32_t achievements;
    uint32_t secrets;
    uint32_t rules;
    uint32_t pictures;
    struct names languages;  /* of the translations */
    struct remarks left_out; /* about the keys of achievements, or the names of stats */
    struct remarks stats;    /* how the game is to report each */
};

/*
 * Reads a binary schema or a JSON list, and the icons beside it. It replaces no file. Free the
 * report in any case. Errors: PLAYLOG_NOT_FOUND, PLAYLOG_MALFORMED_MESSAGE, PLAYLOG_LIMIT_EXCEEDED,
 * PLAYLOG_INVALID_OPERATION (the title has a catalog), PLAYLOG_STORAGE.
 */
playlog_result steam_import(const char *path, const char *title_directory,
                            struct steam_report *report, playlog_error *error);
void steam_report_free(struct steam_report *report);

#endif
