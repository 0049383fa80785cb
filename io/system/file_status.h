/* What the system says of a file or a directory. */
#ifndef IO_SYSTEM_FILE_STATUS_H
#define IO_SYSTEM_FILE_STATUS_H

#include <playlog/values.h>
#include <stdint.h>

enum file_kind {
    FILE_MISSING,
    FILE_REGULAR,
    FILE_DIRECTORY,
    FILE_OTHER,
};

struct file_status {
    enum file_kind kind;
    uint64_t size;
    playlog_ticks modified;
};

#endif
