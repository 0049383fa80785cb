/* libcurl checks the certificate, and is told where the authorities are. */
#include "io/net/http/trust.h"

#include <stdlib.h>

struct trust {
    struct buffer certificates; /* Empty without a bundle. */
    bool has_system_folder;
};

/*
 * OpenSSL parses the whole of the system's bundle for each connection, which would stall the relay
 * for a tenth of a second. In a folder of hashed names it reads only the certificate that it needs.
 */
static bool is_hashed_folder(const char *folder)
{
    struct listing listing;
    playlog_error ignored;
    if (!folder || directory_list(folder, &listing, &ignored) != PLAYLOG_OK) return false;
    bool is_hashed = false;
    for (uint32_t i = 0; i < listing.names.count && !is_hashed; i++) {
        const char *name = listing.names.items[i];
        is_hashed = strspn(name, "0123456789abcdef") == 8 && strcmp(name + 8, ".0") == 0;
    }
    listing_free(&listing);
    return is_hashed;
}

playlog_result trust_create(const struct configuration *configuration, struct buffer *bundle,
                            struct trust **trust, playlog_error *error)
{
    (void)configuration;
    struct trust *made = calloc(1, sizeof *made);
    if (!made) return fail_no_memory(error);
    *trust = made;
    made->certificates = *bundle;
    *bundle = (struct buffer){0};

    CURL *handle = libcurl.easy_init();
    if (!handle) return fail_no_memory(error);
    char *system_file = NULL;
    char *system_folder = NULL;
    libcurl.easy_getinfo(handle, CURLINFO_CAINFO, &system_file);
    libcurl.easy_getinfo(handle, CURLINFO_CAPATH, &system_folder);
    made->has_system_folder = is_hashed_folder(system_folder);

    /* Certificates that are given replace the system's file, though not its folder. */
    if (made->certificates.size > 0 && system_file && !made->has_system_folder) {
        playlog_error ignored;
        put_byte(&made->certificates, '\n');
        file_read(system_file, BUNDLE_SIZE_MAX, &made->certificates, &ignored);
    }
    libcurl.easy_cleanup(handle);
    return made->certificates.failed ? fail_no_memory(error) : PLAYLOG_OK;
}

void trust_free(struct trust *trust)
{
    if (trust) buffer_free(&trust->certificates);
    free(trust);
}

bool trust_apply(struct inspection *inspection)
{
    const struct trust *trust = inspection->trust;
    CURL *handle = inspection->handle;
    if (trust->has_system_folder) libcurl.easy_setopt(handle, CURLOPT_CAINFO, (char *)NULL);
    if (trust->certificates.size == 0) return true;
    struct curl_blob blob = {trust->certificates.data, trust->certificates.size, CURL_BLOB_NOCOPY};
    return libcurl.easy_setopt(handle, CURLOPT_CAINFO_BLOB, &blob) == CURLE_OK;
}
