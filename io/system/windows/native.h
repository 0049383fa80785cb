/* These are defined without windows.h, whose macros would reach every file. */
#ifndef IO_SYSTEM_WINDOWS_NATIVE_H
#define IO_SYSTEM_WINDOWS_NATIVE_H

#include <stddef.h>

#define SYSTEM_IS_WINDOWS 1
#define PATH_SEPARATORS "/\\"
#define NOT_IN_FILE_NAMES "<>:\"|?*"

typedef void *file_handle;
#define NO_FILE_HANDLE NULL

typedef void *native_thread;
typedef void *native_mutex;     /* an SRWLOCK */
typedef void *native_condition; /* a CONDITION_VARIABLE */

typedef struct {
    native_mutex mutex;
    native_condition is_free;
    int holders; /* -1 while it is owned */
} native_shared_lock;

#define NATIVE_MUTEX_INITIALIZER NULL

#endif
