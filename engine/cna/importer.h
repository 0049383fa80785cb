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

/* The source's folder of achievements, or of leaderboards. */
struct source_folder {
    struct path path;
    struct listing files;
    struct claims claims;
};

struct importer {
    playlog_client *client;
    playlog_cna_options options;
    struct path default_root;
    struct import_report report;
    struct source_folder awards;
    struct source_folder boards;
    struct keyed_index subjects; /* of the files so far: gamertags, and boards' keys by mode */

    bool has_sought_erasure;
    playlog_ticks erased_at; /* An imported gamer was last erased then. It is 0 if none was. */

    /* The place that is being read. */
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

static inline struct session *importer_session(const struct importer *importer)
{
    return &importer->client->session;
}

static inline playlog_error *importer_error(const struct importer *importer)
{
    return &importer->client->error;
}

void importer_free(struct importer *importer);

/* Lists a problem of the current file or entry, and puts that place before the message. */
PRINTF_LIKE(3, 4)
void importer_skip(struct importer *importer, playlog_cna_loss loss, const char *format, ...);

/* Lists the current file as unreadable, unless the error is one that must end the run. */
playlog_result importer_skip_file(struct importer *importer, const playlog_error *error);

/* Lists a folder's files. One that is missing has none. */
playlog_result importer_open_folder(struct importer *importer, const char *name,
                                    struct source_folder *folder);

/* Makes this the current file. */
playlog_result importer_enter(struct importer *importer, const char *directory, const char *name);

/*
 * Sets `name` to the known name that has this stem, if there is one. Returns false if the file must
 * be skipped.
 */
bool importer_recover_name(struct importer *importer, const struct claims *claims, struct span stem,
                           struct span *name);

/* Reads the current file. `*records` is its array `member`, or NULL if the file is skipped. */
playlog_result importer_read(struct importer *importer, const char *member, uint32_t deferred_depth,
                             struct json_document *document, const struct json **records);

/* Each reads a member of the current record, and returns false if the record must be skipped. */
bool importer_get_name(struct importer *importer, const struct json *record, const char *member,
                       struct span *name);
bool importer_get_integer(struct importer *importer, const struct json *record, const char *member,
                          int64_t *integer);

/* Sets `is_first` unless the file has had a valid record with this name; a repeat is skipped. */
playlog_result importer_check_first(struct importer *importer, struct span name, bool *is_first);

/*
 * Starts on a file's records. If an earlier file had the same gamer or board, this waits until
 * stored state has what that file said.
 */
playlog_result importer_begin_subject(struct importer *importer, struct span name, int32_t mode);

/*
 * Sets `is_allowed` unless the current file is older than the erasure of an imported gamer. Their
 * name is gone, so whatever such a file has and the store lacks may be theirs; it is skipped.
 */
playlog_result importer_check_erasure(struct importer *importer, playlog_cna_loss loss,
                                      bool *is_allowed);

/* Submits an event, and settles a full batch. `text_size` counts its keys and columns. */
playlog_result importer_submit(struct importer *importer, struct input *input, size_t text_size);

/* Waits until stored state has all that was submitted. */
playlog_result importer_settle(struct importer *importer);

/* Each imports one kind of file, and has a source file of that name. */
playlog_result import_profiles(struct importer *importer);
playlog_result import_boards(struct importer *importer);
playlog_result import_awards(struct importer *importer);

/* Sets `encoded` to those of a row's columns that are valid. It lasts until the next call. */
playlog_result import_columns(struct importer *importer, const struct json *columns,
                              struct span *encoded);

/* Lists the stems of the award files, so that gamertags can then be offered to their claims. */
void expect_award_files(struct importer *importer);

#endif
