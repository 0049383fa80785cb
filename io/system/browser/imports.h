/* These are what C needs of the page. imports.js defines them. */
#ifndef IO_SYSTEM_BROWSER_IMPORTS_H
#define IO_SYSTEM_BROWSER_IMPORTS_H

#include "io/system/native.h"

#include <stdbool.h>
#include <stddef.h>

/* These give milliseconds since 1970, and since the page was opened. */
double browser_wall_ms(void);
double browser_steady_ms(void);

/* Has the browser download a file, which its user could not reach otherwise. */
void browser_download(const char *path);

/* Writes the text as engine/names/fold.h describes, and returns that size. */
size_t browser_fold(const char *text, size_t size, char *folded, size_t size_max);

/* Suspends for so long. */
void browser_pause(double milliseconds);

/* The first makes this memory the file's content. The second leaves the file a copy of it. */
void browser_map(file_handle handle, char *data, size_t size);
void browser_unmap(const char *data);

/* Tells whether this tab or a running other has the file mapped. */
bool browser_is_mapped(file_handle handle);

#endif
