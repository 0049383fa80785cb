/* Sealing uses DPAPI, whose key belongs to the user's Windows account. */
#include "io/net/system/secrets.h"

#include "io/system.h"
#include "io/system/windows/win32.h"

#include <wincrypt.h>

const char sealed_extension[] = "dpapi";

static DATA_BLOB blob_of(struct span bytes)
{
    return (DATA_BLOB){(DWORD)bytes.size, (BYTE *)bytes.data};
}

static bool take(DATA_BLOB *made, struct buffer *out)
{
    put_bytes(out, made->pbData, made->cbData);
    memory_wipe(made->pbData, made->cbData);
    LocalFree(made->pbData);
    return !out->failed;
}

bool seal(struct span secret, struct buffer *out)
{
    DATA_BLOB given = blob_of(secret);
    DATA_BLOB made = {0};
    return CryptProtectData(&given, L"playlog", NULL, NULL, NULL, CRYPTPROTECT_UI_FORBIDDEN,
                            &made) &&
           take(&made, out);
}

bool unseal(struct span sealed, struct buffer *out)
{
    DATA_BLOB given = blob_of(sealed);
    DATA_BLOB made = {0};
    return CryptUnprotectData(&given, NULL, NULL, NULL, NULL, CRYPTPROTECT_UI_FORBIDDEN, &made) &&
           take(&made, out);
}
