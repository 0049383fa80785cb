/*
 * One run of an import. Bad input is listed in the report and passed over. A result other than
 * PLAYLOG_OK ends the run, and is explained in the client's error.
 */
#ifndef ENGINE_CNA_IMPORTER_H
#define ENGINE_CNA_IMPORTER_H

#include "engine/client/client.h"
#include "engine/cna/claims.h"
#include "engine/cna/report.h"
#include "io/json/reader.h"

/* The achievements or the leaderboards of the source. */
struct folder {
    struct path path;
    struct listing files;
    struct claims claims;
};

struct importer {
    playlog_client *client;
    playlog_cna_options options;
    struct path default_root;
    struct import_report report;
    struct folder awards;
    struct folder boards;
    struct keyed_index subjects; /* of the files so far: gamertags, and boards' keys by mode */

    /* Where it is reading. */
    struct path file;
    uint32_t entry;    /* counted from 1 */
    struct names seen; /* the keys or gamertags of the file's earlier records */

    /* Room for the current row's columns. */
    struct column_set *column_set;
    struct buffer encoded_columns;

    /* What has been submitted, and is not yet in stored state. */
    uint32_t unsettled_events;
    size_t unsettled_bytes;
};

/* importer.c */

void importer_free(struct importer *importer);

/* Lists a problem of the current file or entry. The message gets that place put before it. */
PRINTF_LIKE(3, 4)
void importer_skip(struct importer *importer, playlog_cna_loss loss, const char *format, ...);

/* Lists the current file as unreadable, unless the error is one that must end the run. */
playlog_result importer_skip_file(struct importer *importer, const playlog_error *error);

/* Lists a folder's files. One that is missing has none. */
playlog_result importer_open_folder(struct importer *importer, const char *name,
                                    struct folder *folder);

/* Makes this the current file. */
playlog_result importer_enter(struct importer *importer, const char *directory, const char *name);

/* Leaves `name` as it is if nothing claims the stem. False if the file must be skipped. */
bool importer_recover_name(struct importer *importer, const struct claims *claims, struct span stem,
                           struct span *name);

/* Reads the current file. `*records` is its array `member`, or NULL if the file is skipped. */
playlog_result importer_read(struct importer *importer, const char *member,
                             struct json_document *document, const struct json **records);

/* Each reads a member of the current record. False if the record must be skipped. */
bool importer_get_name(struct importer *importer, const struct json *record, const char *member,
                       struct span *name);
bool importer_get_integer(struct importer *importer, const struct json *record, const char *member,
                          int64_t *integer);

/* Of a file's valid records with one name, the first counts and the others are skipped. */
playlog_result importer_check_first(struct importer *importer, struct span name, bool *is_first);

/* Comes before a file's records, so that stored state has all that earlier files said of it. */
playlog_result importer_begin_subject(struct importer *importer, struct span name, int32_t mode);

/* `text_size` counts the bytes of the event's keys and columns. */
playlog_result importer_submit(struct importer *importer, struct input *input, size_t text_size);

playlog_result importer_settle(struct importer *importer);

/* import_profiles.c */

playlog_result import_profiles(struct importer *importer);

/* import_boards.c */

playlog_result import_boards(struct importer *importer);

/* import_columns.c */

/* Sets `encoded` to the valid ones of a row's columns. It lasts until the next call. */
playlog_result import_columns(struct importer *importer, const struct json *columns,
                              struct span *encoded);

/* import_awards.c */

/* From then on, gamertags may be offered to `importer->awards.claims`. */
void expect_award_files(struct importer *importer);

playlog_result import_awards(struct importer *importer);

#endif
