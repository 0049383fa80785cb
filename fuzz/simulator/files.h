/* What cloud sync, restores and clean-up tools do to a store that is open. None may lose anything.
 */
#ifndef FUZZ_SIMULATOR_FILES_H
#define FUZZ_SIMULATOR_FILES_H

#include "events/util/dice.h"
#include "io/log/log.h"

enum file_change {
    FILE_SWAPPED,
    FILE_OVERWRITTEN,
    FILE_DELETED,
    LOCK_FILE_DELETED,
    FOLDER_DELETED, /* It comes last, for a caller that needs the tapes. */
    FILE_CHANGES,
};

/* Keeps a copy of the data file beside the store's folder. */
void copy_store_file(const struct log *log);

/* The file that comes in is that copy, or a new one. The lock file may go as well. */
void change_store_files(struct log *log, enum file_change change, struct dice *dice);

#endif
