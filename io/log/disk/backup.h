/* Copying a whole log as it stands at one moment. */
#ifndef IO_LOG_DISK_BACKUP_H
#define IO_LOG_DISK_BACKUP_H

#include "io/log/log.h"

/* `copy` is empty. Every frame is checked, and the copy has no room for what was deleted. */
playlog_result log_backup(struct log *source, struct log *copy, playlog_error *error);

#endif
