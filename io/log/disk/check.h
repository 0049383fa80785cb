/* LMDB trusts its file, so these checks come before it follows any pointer. For io/log/ only. */
#ifndef IO_LOG_DISK_CHECK_H
#define IO_LOG_DISK_CHECK_H

#include "io/lmdb/data_file.h"
#include "io/log/disk/environment.h"

/* Before mdb_env_open. Errors: PLAYLOG_DAMAGED, PLAYLOG_NEWER_FORMAT, PLAYLOG_STORAGE. */
playlog_result check_before_opening(const struct log *log, struct data_file *file,
                                    playlog_error *error);

/* After it. Other processes may be writing. Errors: as above. */
playlog_result check_pages(struct environment *environment, struct data_file *file,
                           playlog_error *error);

/* The head of the newer meta page, if both agree with their heads on which that is. */
playlog_result find_newest_head(struct data_file *file, struct log_head *head,
                                playlog_error *error);

/* Makes a result of io/lmdb/ into one of the store's. */
playlog_result name_the_store(const struct log *log, playlog_result result, playlog_error *error);

#endif
