#ifndef IO_SYSTEM_POSIX_STATUS_H
#define IO_SYSTEM_POSIX_STATUS_H

#include "io/system.h"
#include "io/system/file_status.h"

#include <sys/stat.h>

static inline struct file_status status_of(const struct stat *status)
{
    enum file_kind kind = S_ISDIR(status->st_mode) ? FILE_DIRECTORY : FILE_OTHER;
    return (struct file_status){
        .kind = S_ISREG(status->st_mode) ? FILE_REGULAR : kind,
        .size = (uint64_t)status->st_size,
        .modified = ticks_of_unix_time(status->st_mtime),
    };
}

#endif
