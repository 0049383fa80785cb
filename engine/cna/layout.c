#include "engine/cna/layout.h"

#include "events/vocabulary.h"
#include "io/files/characters.h"
#include "io/json/number.h"

#include <assert.h>

static enum file_kind kind_under(const char *root, const char *name)
{
    struct path path;
    playlog_error too_long;
    if (path_format(&path, &too_long, "%s/%s", root, name) != PLAYLOG_OK) return FILE_MISSING;
    return file_status(path.text).kind;
}

bool cna_is_root(const char *root)
{
    return kind_under(root, CNA_SERVICES_FOLDER) == FILE_DIRECTORY ||
           kind_under(root, CNA_PROFILES_FILE) != FILE_MISSING;
}

void cna_stem_of(struct span name, struct stem *stem)
{
    assert(name.size <= PLAYLOG_KEY_MAX);
    if (name.size == 0) name = span_of(CNA_EMPTY_NAME);
    for (size_t i = 0; i < name.size; i++) {
        stem->text[i] = name.data[i];
        if (!is_identifier((struct span){&name.data[i], 1})) stem->text[i] = '_';
    }
    stem->text[name.size] = '\0';
}

bool cna_split_extension(const char *file_name, struct span *base)
{
    const char *extension = strrchr(file_name, '.');
    if (!extension || strcmp(extension, CNA_EXTENSION) != 0) return false;
    *base = (struct span){file_name, (size_t)(extension - file_name)};
    return true;
}

static bool read_mode(struct span text, int32_t *mode)
{
    size_t sign_size = text.size > 0 && text.data[0] == '-';
    struct span digits = {text.data + sign_size, text.size - sign_size};
    int64_t number = 0;
    if (!is_made_of(digits, ASCII_DIGITS, 1, SIZE_MAX)) return false;
    if (!number_to_int(text, &number) || number < INT32_MIN || number > INT32_MAX) return false;
    *mode = (int32_t)number;
    return true;
}

bool cna_split_mode(struct span base, struct span *stem, int32_t *mode)
{
    /* A key may have underscores of its own, so the mode follows the last one. */
    size_t mode_start = base.size;
    while (mode_start > 0 && base.data[mode_start - 1] != '_')
        mode_start--;
    if (mode_start <= 1) return false;
    *stem = (struct span){base.data, mode_start - 1};
    return read_mode((struct span){base.data + mode_start, base.size - mode_start}, mode);
}
