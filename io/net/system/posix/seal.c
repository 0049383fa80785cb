/* POSIX has no key outside the keyring, so only the file's mode protects the secret. */
#include "io/net/system/secrets.h"

const char sealed_extension[] = "json";

bool seal(struct span secret, struct buffer *out)
{
    put_bytes(out, secret.data, secret.size);
    return !out->failed;
}

bool unseal(struct span sealed, struct buffer *out)
{
    return seal(sealed, out);
}
