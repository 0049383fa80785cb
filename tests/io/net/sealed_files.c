#include "tests/io/net/sealed_files.h"

#include "io/net/system/secrets.h"
#include "tests/support/values.h"

const char *sealed_file_in(const char *folder)
{
    const char *path = NULL;
    struct listing listing;
    playlog_error error;
    directory_list(folder, &listing, &error);
    for (uint32_t i = 0; i < listing.names.count; i++) {
        const char *name = listing.names.items[i];
        if (strstr(name, text(".%s", sealed_extension))) path = text("%s/%s", folder, name);
    }
    listing_free(&listing);
    return path;
}

const char *read_sealed(const char *path)
{
    struct buffer sealed = {0};
    struct buffer content = {0};
    playlog_error error;
    cr_assert(path, "no credentials are kept in a file");
    assert_ok(file_read(path, SIZE_MAX, &sealed, &error));
    cr_assert(unseal(buffer_span(&sealed), &content));
    const char *kept = text("%.*s", (int)content.size, content.data);
    buffer_free(&sealed);
    buffer_free(&content);
    return kept;
}

void write_sealed(const char *path, const char *content)
{
    struct buffer sealed = {0};
    cr_assert(seal(span_of(content), &sealed));
    write_file(path, buffer_span(&sealed));
    buffer_free(&sealed);
}
