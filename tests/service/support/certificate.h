/* A throwaway certificate for a server on loopback. It needs no test framework. */
#ifndef TESTS_SERVICE_SUPPORT_CERTIFICATE_H
#define TESTS_SERVICE_SUPPORT_CERTIFICATE_H

#include <stdbool.h>

/* Writes a new EC key, and a certificate that it signed for localhost, 127.0.0.1 and ::1. */
bool certificate_write(const char *certificate_path, const char *key_path);

#endif
