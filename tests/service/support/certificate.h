/* A throwaway certificate for a server on loopback. */
#ifndef TESTS_SERVICE_SUPPORT_CERTIFICATE_H
#define TESTS_SERVICE_SUPPORT_CERTIFICATE_H

#include <stdbool.h>

#define CERTIFICATE_HOSTS "DNS:localhost,IP:127.0.0.1,IP:::1"

/* Writes a new key, and a self-signed certificate for these names. */
bool certificate_write(const char *certificate_path, const char *key_path);

#endif
