#ifndef IO_SYSTEM_POSIX_NATIVE_H
#define IO_SYSTEM_POSIX_NATIVE_H

#include <pthread.h>

#define SYSTEM_IS_WINDOWS 0
#define PATH_SEPARATORS "/"
#define NOT_IN_FILE_NAMES ""

typedef int file_handle;
#define NO_FILE_HANDLE (-1)

typedef pthread_t native_thread;
typedef pthread_mutex_t native_mutex;
typedef pthread_cond_t native_condition;
typedef pthread_rwlock_t native_shared_lock;

#define NATIVE_MUTEX_INITIALIZER PTHREAD_MUTEX_INITIALIZER

#endif
