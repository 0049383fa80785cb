/* A web site on loopback. */
#ifndef TESTS_SERVICE_CONSOLE_OTHER_SITE_H
#define TESTS_SERVICE_CONSOLE_OTHER_SITE_H

#include <stdint.h>

/* Serves the page from a process that ends with the test, and returns its port. */
uint16_t other_site_start(const char *page);

/* Does the same with the files of a folder. */
uint16_t other_site_serve(const char *folder);

void other_site_stop(void); /* It may never have started. */

#endif
