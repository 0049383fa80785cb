/* Checks a title before it ships. `playlog check` and `playlog-admin provision` both ask this. */
#ifndef IO_FILES_TITLE_CHECK_H
#define IO_FILES_TITLE_CHECK_H

#include "io/files/title.h"

struct title_check {
    struct title_files files; /* It is empty if they could not be read. */
    uint32_t achievements;
    uint32_t pictures;
    uint32_t boards;
    ARRAY(playlog_error) faults;
};

/*
 * Reads the title, and finds all that would keep it from working offline or on playlogd. Free the
 * check in any case. Errors: PLAYLOG_NO_MEMORY.
 */
playlog_result title_check(const char *directory, struct title_check *check, playlog_error *error);
void title_check_free(struct title_check *check);

/* Adds a fault that the caller has found. */
playlog_result title_check_add(struct title_check *check, const playlog_error *fault,
                               playlog_error *error);

/*
 * Checks that a file can be a title's picture. Unless `png` is NULL, it also appends to that the
 * file that a server is to have, converted and scaled if need be. Errors: as picture_read.
 */
playlog_result title_prepare_picture(struct span file, struct buffer *png, playlog_error *error);

/* Remarks on what a server of CNA's would refuse or lack, with the keys that it concerns. */
void title_find_cna_refusals(const char *directory, const struct title_files *files,
                             struct remarks *refusals);

#endif
