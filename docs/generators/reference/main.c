/*
 * usage: write-reference DIRECTORY HEADER_FOLDER...
 * Replaces the Markdown files in DIRECTORY with a page for each header, and one of the Guide's
 * texts.
 */
#include "docs/generators/reference/pages.h"

#include <errno.h>
#include <stdlib.h>

static playlog_result remove_pages(const char *directory, playlog_error *error)
{
    struct listing listing;
    playlog_result result = directory_list(directory, &listing, error);
    for (uint32_t i = 0; i < listing.names.count && result == PLAYLOG_OK; i++) {
        const char *extension = strrchr(listing.names.items[i], '.');
        if (!extension || strcmp(extension, ".md") != 0) continue;
        struct path path;
        result = path_format(&path, error, "%s/%s", directory, listing.names.items[i]);
        if (result == PLAYLOG_OK) file_remove(path.text);
    }
    listing_free(&listing);
    return result;
}

/* Without a header, it is the page of the Guide's texts. */
static playlog_result write_page(const char *directory, const char *name,
                                 const struct headers *headers, const struct header *header,
                                 playlog_error *error)
{
    bool is_contents = strcmp(name, "playlog") == 0;
    struct path path;
    TRY(path_format(&path, error, "%s/%s.md", directory, is_contents ? "README" : name));
    struct page page = {.file = fopen(path.text, "wb"), .headers = headers};
    if (!page.file) return fail_system(error, errno, "create", path.text);
    if (!header)
        put_texts_page(&page);
    else if (is_contents)
        put_contents_page(&page, header);
    else
        put_header_page(&page, header);
    bool has_failed = ferror(page.file);
    if (fclose(page.file) != 0 || has_failed) return fail_system(error, errno, "write", path.text);
    return PLAYLOG_OK;
}

static playlog_result run(char **arguments, int count, playlog_error *error)
{
    static struct headers headers;
    if (count < 2)
        return fail(error, PLAYLOG_INVALID_ARGUMENT,
                    "usage: write-reference DIRECTORY HEADER_FOLDER...");
    for (int i = 1; i < count; i++)
        TRY(headers_read(&headers, arguments[i], error));
    TRY(remove_pages(arguments[0], error));
    for (uint32_t i = 0; i < headers.list.count; i++) {
        const struct header *header = &headers.list.items[i];
        TRY(write_page(arguments[0], header->name, &headers, header, error));
    }
    return write_page(arguments[0], "texts", &headers, NULL, error);
}

int main(int count, char **arguments)
{
    playlog_error error;
    if (run(arguments + 1, count - 1, &error) == PLAYLOG_OK) return EXIT_SUCCESS;
    (void)fprintf(stderr, "%s\n", error.message);
    return EXIT_FAILURE;
}
