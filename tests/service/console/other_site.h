/* Another web site, on loopback, which has one page. */
#ifndef TESTS_SERVICE_CONSOLE_OTHER_SITE_H
#define TESTS_SERVICE_CONSOLE_OTHER_SITE_H

#include <stdint.h>

/* Serves the page from a process that ends with the test, and returns its port. */
uint16_t other_site_start(const char *page);
void other_site_stop(void); /* It may never have started. */

#endif
