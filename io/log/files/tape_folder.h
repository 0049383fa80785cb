/* The files in a store's `tapes` folder: their names, and which of them go when space runs out. */
#ifndef IO_LOG_FILES_TAPE_FOLDER_H
#define IO_LOG_FILES_TAPE_FOLDER_H

#include "io/digest.h"
#include "io/file.h"
#include "io/system/browser.h"

enum {
    TAPE_SIZE = 512 << 10, /* A tape of events has this size, and so has a new segment of data. */
    /* A page reads all of its store's files as it opens, and keeps them in memory. */
    TAPE_BUDGET_DEFAULT = (SYSTEM_IS_BROWSER ? 8 : 64) << 20
};

enum tape_file_kind {
    TAPE_FILE_EVENTS,
    TAPE_FILE_DATA,       /* a segment of the data tape */
    TAPE_FILE_CHECKPOINT, /* A replay can start here. */
    TAPE_FILE_SAVE,       /* The same, and a replay that starts earlier needs it too. */
    TAPE_FILE_BUSY_SAVE,  /* It is a save at which no replay can start. */
    TAPE_FILE_LOST,       /* It is a copy of the tape of events, with some that the log lacks. */
    TAPE_FILE_OTHER,      /* such as one that is still being written */
};

struct tape_file {
    enum tape_file_kind kind;
    struct session_id session;
    uint32_t serial;   /* A session numbers its files from 1. Release one's single one has 0. */
    uint64_t records;  /* The data tape had so many records when the file was begun. */
    uint64_t sequence; /* The session had so many events then. */
};

static inline bool tape_file_is_start(const struct tape_file *file)
{
    return file->kind == TAPE_FILE_CHECKPOINT || file->kind == TAPE_FILE_SAVE;
}

playlog_result tape_file_path(const char *store, const struct tape_file *file, struct path *path,
                              playlog_error *error);

/* Appends a file's content, which it unpacks if need be. Errors: as file_read; PLAYLOG_DAMAGED. */
playlog_result tape_file_read(const char *path, struct buffer *content, playlog_error *error);

/* Writes a file packed, in place of any that has the name. */
playlog_result tape_file_pack(const char *path, struct span content, playlog_error *error);

struct tape_folder {
    struct path directory;
    struct listing listing;
    ARRAY(struct listed_tape_file {
        struct tape_file it;
        const char *name;
    })
    files; /* Each session's stand together, in order of serial. */
};

/* Lists one session's files, or with NULL everyone's. Free the folder in any case. */
playlog_result tape_folder_list(const char *store, const struct session_id *only,
                                struct tape_folder *folder, playlog_error *error);
void tape_folder_free(struct tape_folder *folder);

/*
 * Deletes the files of whole sessions until a new tape fits in the budget, oldest first. Those of
 * crashes go only to make room for later crashes. Those of the last crash and of running sessions
 * stay. So do those of held sessions, which count against a limit of their own.
 */
playlog_result tape_folder_make_room(const char *store, uint64_t budget, playlog_error *error);

/*
 * Deletes what later checkpoints make needless of a session's files up to a serial, until they fit
 * in the budget. Returns whether they do. The largest checkpoint does not count, so any has room.
 */
bool tape_folder_trim(const char *store, const struct session_id *session, uint32_t last_serial,
                      uint64_t budget);

/* Returns how much room a session's files take, which is 0 if it has none. */
uint64_t tape_folder_measure(const char *store, const struct session_id *session);

/* Deletes a session's data and checkpoints. */
void tape_folder_remove_data(const char *store, const struct session_id *session);

#endif
