/* Each system implements these for open files, which others may still change, rename or delete. */
#ifndef IO_SYSTEM_HANDLE_H
#define IO_SYSTEM_HANDLE_H

#include "io/file.h"
#include "io/system/failure.h"

enum open_mode {
    OPEN_TO_READ,  /* It never waits, so a named pipe in a file's place cannot hang the game. */
    OPEN_TO_WRITE, /* It never waits either, and the file can be read too. */
    OPEN_NEW,      /* It creates a private file, and gives EEXIST if the name is taken. */
    OPEN_STREAM,   /* It is for reading what may be a pipe. */
};

/*
 * Points each closed standard stream at the null device. Otherwise the next file would take its
 * number, and what the game prints would overwrite that file.
 */
void standard_handles_reserve(void);

/* Opens a file. No child process inherits the handle. */
int handle_open(const char *path, enum open_mode mode, file_handle *handle);
int handle_close(file_handle handle);

int handle_status(file_handle handle, struct file_status *status);

/* These read or write all that they are asked to. `*got` is less than `size` only at the end. */
int handle_read_at(file_handle handle, uint64_t offset, void *to, size_t size, size_t *got);
int handle_write_at(file_handle handle, uint64_t offset, struct span bytes);
int handle_write(file_handle handle, struct span bytes);
int handle_flush(file_handle handle);

enum lock_mode {
    LOCK_OR_WAIT,  /* exclusive, of an empty file, in the way that CNA locks one */
    LOCK_OR_FAIL,  /* the same, but EAGAIN if it is held */
    LOCK_READABLE, /* exclusive, of a file that others may go on reading */
    LOCK_PROBE,    /* shared; EAGAIN if any of the others is held */
};

/* Locks a file until the handle is closed. */
int handle_lock(file_handle handle, enum lock_mode mode);

/* Waits for, or releases, the lock on one of 256 bytes past all content. It ignores failures. */
void handle_lock_byte(file_handle handle, uint8_t number, bool is_locked);

/* Lengthens the file, reserves the disk space, and maps it. */
int handle_map(file_handle handle, size_t size, char **data);

/* Maps the start of a file for reading. A mapping of either kind outlasts the handle. */
int handle_map_to_read(file_handle handle, size_t size, char **data);
void handle_unmap(char *data, size_t size);

size_t memory_page_size(void);

/* Takes whole pages of a file's shared mapping out of the resident set. */
void memory_let_go(const char *pages, size_t size);

#endif
