/* Reads the pictures and other files that a title names by a relative path. */
#include "io/files/characters.h"
#include "io/files/title.h"
#include "io/json/writer.h"

enum {
    PICTURE_PATH_MAX = 256
};

static bool is_relative_path(struct span path)
{
    if (path.size == 0 || path.size > PICTURE_PATH_MAX || is_one_of(path.data[0], "/\\"))
        return false;
    if (memchr(path.data, ':', path.size) || memchr(path.data, '\0', path.size)) return false;
    if (span_find(path, span_of("..")) == SIZE_MAX) return true;

    struct splitter segments = splitter_of(path, "/\\");
    for (struct span segment; split_next(&segments, &segment);) {
        if (span_equal(segment, span_of(".."))) return false;
    }
    return true;
}

bool is_picture_path(struct span path)
{
    static const char *const suffixes[] = {".png", ".jpg", ".jpeg"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        struct span suffix = span_of(suffixes[i]);
        if (path.size < suffix.size) continue;
        struct span ending = {path.data + path.size - suffix.size, suffix.size};
        if (span_equal_ignoring_case(ending, suffix)) return is_relative_path(path);
    }
    return false;
}

/* Both paths are resolved, so only the root directory ends in a slash. */
static bool is_inside(const struct path *file, const struct path *directory)
{
    size_t size = strlen(directory->text);
    if (strncmp(file->text, directory->text, size) != 0) return false;
    return file->text[size] == '/' || directory->text[size - 1] == '/';
}

playlog_result title_read_picture(const char *directory, struct span picture, struct buffer *file,
                                  playlog_error *error)
{
    if (picture.size == 0) return fail(error, PLAYLOG_NOT_FOUND, "the catalog names no picture");
    if (!is_picture_path(picture))
        return fail(error, PLAYLOG_INVALID_TITLE, "the picture %s is not " PICTURE_PATH_RULE,
                    json_quote(picture).text);
    return title_read_asset(directory, picture, PICTURE_SIZE_MAX, file, error);
}

playlog_result title_read_asset(const char *directory, struct span relative, size_t size_max,
                                struct buffer *content, playlog_error *error)
{
    if (!is_relative_path(relative))
        return fail(error, PLAYLOG_INVALID_TITLE,
                    "%s is not a relative path of up to 256 bytes with no colon or \"..\"",
                    json_quote(relative).text);
    struct path title;
    struct path named;
    TRY(path_resolve(directory, &title, error));
    TRY(path_format(&named, error, "%s/%.*s", title.text, SPAN_PRINT(relative)));
    for (char *at = named.text + strlen(title.text); *at; at++) {
        if (*at == '\\') *at = '/';
    }

    struct path file;
    TRY(path_resolve(named.text, &file, error));
    if (!is_inside(&file, &title))
        return fail(error, PLAYLOG_INVALID_TITLE,
                    "a link leads %s out of %s; put the file itself there",
                    json_quote(relative).text, title.text);
    return file_read(file.text, size_max, content, error);
}
