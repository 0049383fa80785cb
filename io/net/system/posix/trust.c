/* libcurl checks the certificate, and is told where the authorities are. */
#include "io/net/http/trust.h"

#include "io/system/posix/kernel.h"

#include <stdlib.h>

struct trust {
    /* A bundle replaces libcurl's file, so that file is appended. Without one this is empty. */
    struct buffer certificates;
    size_t bundle_size;
    const char *system_file; /* It is libcurl's own text, or NULL if there is no such file. */
    bool has_system_folder;
    /* This names a copy of them if libcurl needs a file, as with GnuTLS. Otherwise it is empty. */
    char file_name[32];
    file_handle file;
};

static struct curl_blob blob_of(const struct trust *trust, size_t size)
{
    return (struct curl_blob){trust->certificates.data, size, CURL_BLOB_NOCOPY};
}

/* The file is in memory, so that no other user can change it, and a crash leaves nothing behind. */
static playlog_result put_in_file(struct trust *trust, playlog_error *error)
{
    int failure =
        kernel_create_memory_file(&trust->file, trust->file_name, sizeof trust->file_name);
    if (!failure) failure = handle_write(trust->file, buffer_span(&trust->certificates));
    return failure ? fail_system(error, failure, "copy", "the CA bundle") : PLAYLOG_OK;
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
    if (system_file && file_status(system_file).kind != FILE_MISSING)
        made->system_file = system_file;
    made->has_system_folder =
        system_folder && libcurl.easy_setopt(handle, CURLOPT_CAPATH, system_folder) == CURLE_OK;

    made->bundle_size = made->certificates.size;
    if (made->bundle_size > 0 && made->system_file) {
        playlog_error ignored;
        put_byte(&made->certificates, '\n');
        file_read(system_file, BUNDLE_SIZE_MAX, &made->certificates, &ignored);
    }

    struct curl_blob blob = blob_of(made, made->certificates.size);
    bool takes_blob = libcurl.easy_setopt(handle, CURLOPT_CAINFO_BLOB, &blob) == CURLE_OK;
    libcurl.easy_cleanup(handle);
    if (made->certificates.failed) return fail_no_memory(error);
    return blob.len == 0 || takes_blob ? PLAYLOG_OK : put_in_file(made, error);
}

void trust_free(struct trust *trust)
{
    if (trust->file_name[0]) handle_close(trust->file);
    buffer_free(&trust->certificates);
    free(trust);
}

/*
 * OpenSSL parses the whole of the system's file for each connection, which would stall the relay
 * for a tenth of a second. In the folder it reads only the certificate that it needs. So the folder
 * is tried alone first, and then all that libcurl would use by itself.
 */
playlog_result trust_apply(struct certificate_check *check, playlog_error *error)
{
    const struct trust *trust = check->trust;
    CURL *handle = check->handle;
    if (trust->file_name[0]) return LIBCURL_SET(handle, CURLOPT_CAINFO, trust->file_name, error);
    bool is_quick = trust->has_system_folder && !check->needs_all_authorities;
    check->has_left_some_out = is_quick && trust->system_file;
    if (trust->has_system_folder)
        TRY(LIBCURL_SET(handle, CURLOPT_CAINFO, is_quick ? NULL : trust->system_file, error));
    struct curl_blob blob =
        blob_of(trust, is_quick ? trust->bundle_size : trust->certificates.size);
    return blob.len == 0 ? PLAYLOG_OK : LIBCURL_SET(handle, CURLOPT_CAINFO_BLOB, &blob, error);
}
