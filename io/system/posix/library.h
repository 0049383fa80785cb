/*
 * Libraries that are loaded when first needed. Linking libcurl and libsecret would make every
 * game load some forty libraries at start-up, offline or not.
 */
#ifndef IO_SYSTEM_POSIX_LIBRARY_H
#define IO_SYSTEM_POSIX_LIBRARY_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __APPLE__
#define LIBRARY_FILE(name, version) "lib" name "." version ".dylib"
#else
#define LIBRARY_FILE(name, version) "lib" name ".so." version
#endif

struct import {
    const char *name;
    void *pointer; /* the address of the function pointer to set */
};

/* Loads a library for good, as it may start threads. Returns whether it has every import. */
bool library_import(const char *file_name, const struct import *imports, size_t count);

#endif
