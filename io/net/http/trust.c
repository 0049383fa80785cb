#include "io/net/http/trust.h"

#include "io/file.h"

enum {
    BUNDLE_SIZE_MAX = 16 << 20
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

static playlog_result read_bundle(const char *bundle, struct buffer *out, playlog_error *error)
{
    playlog_result result = file_read(bundle, BUNDLE_SIZE_MAX, out, error);
    if (result == PLAYLOG_NO_MEMORY) return result;
    if (result != PLAYLOG_OK)
        return fail(error, PLAYLOG_INVALID_CONFIGURATION, "the CA bundle cannot be used: %s",
                    error->message);
    if (span_find(buffer_span(out), span_of("CERTIFICATE-----")) != SIZE_MAX) return PLAYLOG_OK;
    return fail(error, PLAYLOG_INVALID_CONFIGURATION,
                "the CA bundle %s holds no certificate in PEM form", bundle);
}

playlog_result trust_read(struct trust *trust, const char *bundle, playlog_error *error)
{
    if (bundle[0]) TRY(read_bundle(bundle, &trust->certificates, error));
    trust->has_two_sides = SYSTEM_IS_WINDOWS && bundle[0];
    CURL *handle = libcurl.easy_init();
    if (!handle) return fail_no_memory(error);
    char *system_file = NULL;
    char *system_folder = NULL;
    libcurl.easy_getinfo(handle, CURLINFO_CAINFO, &system_file);
    libcurl.easy_getinfo(handle, CURLINFO_CAPATH, &system_folder);
    trust->has_system_folder = is_hashed_folder(system_folder);

    /* Certificates that are given replace the system's file, though not its folder. */
    if (bundle[0] && system_file && !trust->has_system_folder) {
        playlog_error ignored;
        put_byte(&trust->certificates, '\n');
        file_read(system_file, BUNDLE_SIZE_MAX, &trust->certificates, &ignored);
    }
    libcurl.easy_cleanup(handle);
    return trust->certificates.failed ? fail_no_memory(error) : PLAYLOG_OK;
}

void trust_free(struct trust *trust)
{
    buffer_free(&trust->certificates);
}

bool trust_apply(const struct trust *trust, CURL *handle)
{
    if (trust->has_system_folder) libcurl.easy_setopt(handle, CURLOPT_CAINFO, (char *)NULL);
    if (trust->certificates.size == 0) return true;
    struct curl_blob blob = {trust->certificates.data, trust->certificates.size, CURL_BLOB_NOCOPY};
    struct curl_blob *used = trust->is_on_system_side ? NULL : &blob;
    return libcurl.easy_setopt(handle, CURLOPT_CAINFO_BLOB, used) == CURLE_OK;
}
