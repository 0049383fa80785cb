/* Copies the icons that lie beside Steam's file into the title. It downloads none. */
#include "io/digest.h"
#include "io/files/characters.h"
#include "io/files/title/check.h"
#include "io/picture/picture.h"
#include "io/steam/importer.h"

#define PICTURES_FOLDER "GamerServices/pictures"

/* Returns the last name of a path or a URL. */
static struct span file_name_of(struct span icon)
{
    struct span name = icon;
    struct splitter parts = splitter_of(icon, "?");
    split_next(&parts, &name);
    struct splitter segments = splitter_of(name, "/\\");
    for (struct span segment; split_next(&segments, &segment);)
        name = segment;
    return name;
}

/* Reads the icon from where the list says, or else by its name from where people keep icons. */
static playlog_result read_icon(const struct steam_importer *importer, struct span icon,
                                struct buffer *file, playlog_error *fault)
{
    static const char *const folders[] = {"", "icons/", "images/", "img/", "achievement_images/"};
    const char *directory = importer->source_directory.text;
    if (title_read_asset(directory, icon, PICTURE_SIZE_MAX, file, fault) == PLAYLOG_OK)
        return PLAYLOG_OK;
    playlog_result result = PLAYLOG_NOT_FOUND;
    for (size_t i = 0; i < COUNT_OF(folders) && result == PLAYLOG_NOT_FOUND; i++) {
        struct path path;
        TRY(path_format(&path, fault, "%s%.*s", folders[i], SPAN_PRINT(file_name_of(icon))));
        result = title_read_asset(directory, span_of(path.text), PICTURE_SIZE_MAX, file, fault);
    }
    return result;
}

/* Returns whether a picture's path in the title is free, or has this very file. */
static bool is_free_for(const struct steam_importer *importer, const struct path *picture,
                        struct span file)
{
    struct buffer present = {0};
    playlog_error ignored;
    playlog_result result =
        title_read_picture(importer->title_directory, span_of(picture->text), &present, &ignored);
    bool is_same = result == PLAYLOG_OK && span_equal(buffer_span(&present), file);
    buffer_free(&present);
    return is_same || result == PLAYLOG_NOT_FOUND;
}

/* An icon keeps its name if that is plain and free. Otherwise it is named by its hash. */
static playlog_result copy_icon(struct steam_importer *importer, struct span name, struct span file)
{
    playlog_error *error = importer->error;
    struct path picture;
    TRY(path_format(&picture, error, PICTURES_FOLDER "/%.*s", SPAN_PRINT(name)));
    if (!is_identifier(name) || !is_free_for(importer, &picture, file)) {
        struct digest digest = digest_of(file);
        TRY(path_format(&picture, error, PICTURES_FOLDER "/%.32s.%s", digest_hex(&digest).text,
                        is_png(file) ? "png" : "jpg"));
    }
    struct path target;
    TRY(path_format(&target, error, "%s/" PICTURES_FOLDER, importer->title_directory));
    if (importer->report->pictures++ == 0) TRY(directory_create(target.text, error));
    TRY(path_format(&target, error, "%s/%s", importer->title_directory, picture.text));
    json_put_text(json_key(&importer->catalog, "picture"), picture.text);
    return file_replace(target.text, file, UNSYNCED, error);
}

playlog_result steam_import_icon(struct steam_importer *importer, struct span key, struct span icon)
{
    if (file_name_of(icon).size == 0) return PLAYLOG_OK;
    struct buffer file = {0};
    playlog_error fault;
    playlog_result result = read_icon(importer, icon, &file, &fault);
    if (result == PLAYLOG_OK) result = title_prepare_picture(buffer_span(&file), NULL, &fault);
    bool is_usable = result == PLAYLOG_OK;
    if (is_usable)
        result = copy_icon(importer, file_name_of(icon), buffer_span(&file));
    else if (result == PLAYLOG_NOT_FOUND)
        leave_out(importer, key, "icons whose files are not beside the list");
    else
        leave_out(importer, key, "an icon, as %s", fault.message);
    buffer_free(&file);
    return is_usable ? result : PLAYLOG_OK;
}
