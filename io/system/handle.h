/* Open files, as the system has them. Others may read, write, rename or delete one meanwhile. */
#ifndef IO_SYSTEM_HANDLE_H
#define IO_SYSTEM_HANDLE_H

#include "events/util/bytes.h"
#include "io/system/failure.h"
#include "io/system/file_status.h"
#include "io/system/native.h"

enum opening {
    OPEN_TO_READ,  /* never waits, so a named pipe in a file's place cannot hang the game */
    OPEN_TO_WRITE, /* the same, and to read */
    OPEN_NEW,      /* private to the user; EEXIST if the name is taken */
    OPEN_STREAM,   /* to read what may be a pipe */
};

/* No child process inherits the handle. */
int handle_open(const char *path, enum opening opening, file_handle *handle);
int handle_close(file_handle handle);

int handle_status(file_handle handle, struct file_status *status);

/* `*got` is less than `size` only at the end of the file. */
int handle_read_at(file_handle handle, uint64_t offset, void *to, size_t size, size_t *got);
int handle_write_at(file_handle handle, uint64_t offset, struct span bytes);
int handle_write(file_handle handle, struct span bytes);
int handle_flush(file_handle handle);

enum locking {
    LOCK_OR_WAIT,  /* exclusive, of an empty file, in the way that CNA locks one */
    LOCK_OR_FAIL,  /* the same, but EAGAIN if it is held */
    LOCK_READABLE, /* exclusive, of a file that others may go on reading */
    LOCK_PROBE,    /* shared; EAGAIN if any of the others is held */
};

/* The lock ends with the handle. */
int handle_lock(file_handle handle, enum locking locking);

/* Waits for, or gives up, one of the locks that are behind a `struct file_turn`. */
void handle_take_turn(file_handle handle, uint8_t queue);
void handle_yield_turn(file_handle handle, uint8_t queue);

/* Lengthens the file, reserves the disk space, and maps it. `offset` is a multiple of 64 KiB. */
int handle_map(file_handle handle, uint64_t offset, size_t size, char **data);
void handle_unmap(char *data, size_t size);

size_t memory_page_size(void);

/* Takes whole pages of a file's shared mapping out of the resident set. */
void memory_let_go(const char *pages, size_t size);

#endif
