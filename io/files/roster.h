/* Reads and edits the roster, profiles.json: the local profiles that a user's games all share. */
#ifndef IO_FILES_ROSTER_H
#define IO_FILES_ROSTER_H

#include "events/roster.h"
#include "io/file.h"
#include "io/files/remarks.h"

#define ROSTER_FILE "profiles.json"

/*
 * Reads the roster. It is empty if the file is missing, and after a failure.
 * Errors: PLAYLOG_DAMAGED (not a roster), PLAYLOG_STORAGE.
 */
playlog_result roster_read(const char *path, struct roster *roster, playlog_error *error);

/* Reads it likewise, and objects to each profile and setting that is passed over. */
playlog_result roster_review(const char *path, struct roster *roster, struct remarks *objections,
                             playlog_error *error);

/*
 * Durably adds a profile; or if it is there, in any case of letters, writes only the settings that
 * `changed` has a SETTING_BIT, the DISPLAY_NAME_BIT or the AVATAR_BIT for. All else is kept.
 * Errors: PLAYLOG_LIMIT_EXCEEDED (full), PLAYLOG_DAMAGED (left untouched), PLAYLOG_STORAGE,
 * PLAYLOG_INVALID_GAMERTAG.
 */
playlog_result roster_save(const char *path, const struct profile *profile, uint32_t changed,
                           playlog_error *error);

/*
 * Durably copies, whole, the profiles of `source_path` that `path` lacks. If there are none, or no
 * such file, nothing is written.
 * Errors: PLAYLOG_LIMIT_EXCEEDED (any that `added_count` counts were added), PLAYLOG_DAMAGED
 * (either file), PLAYLOG_STORAGE.
 */
playlog_result roster_merge(const char *path, const char *source_path, uint32_t *added_count,
                            playlog_error *error);

/*
 * Durably removes each entry of this name, in any case of letters. All else in the file is kept.
 * Errors: PLAYLOG_DAMAGED (left untouched), PLAYLOG_STORAGE.
 */
playlog_result roster_remove(const char *path, struct span gamertag, bool *removed,
                             playlog_error *error);

typedef bool roster_filter(struct span gamertag, const void *context);

/*
 * Durably lists an erasure's id in the roster. If that was not there yet, it also removes the
 * profiles that `is_erased` selects, which may be NULL. Errors: as roster_remove.
 */
playlog_result roster_note_erasure(const char *path, const char *id, roster_filter *is_erased,
                                   const void *context, playlog_error *error);

/* Gives the path that the roster has if it sits in this directory. */
playlog_result roster_path_in_store(const char *store, struct path *path, playlog_error *error);

/* Durably copies a store's own roster, if it has one, or merges it into the one that `to` has. */
playlog_result roster_copy_between_stores(const char *from, const char *to, playlog_error *error);

#endif
