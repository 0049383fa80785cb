/* The keyring of a build without libsecret, which never answers. */
#include "io/net/system/secrets.h"

bool keyring_read(const char *key, struct buffer *text)
{
    (void)key;
    (void)text;
    return false;
}

bool keyring_write(const char *key, const char *label, const char *text)
{
    (void)key;
    (void)label;
    (void)text;
    return false;
}
