#include "io/steam/importer.h"

enum {
    SOURCE_SIZE_MAX = 32 << 20,
    INDENT = 2,
    GAME_NAME_SIZE_MAX = 255,
};

void steam_report_free(struct steam_report *report)
{
    names_free(&report->languages);
    remarks_free(&report->left_out);
    remarks_free(&report->stats);
}

void steam_report_unknown(struct steam_importer *importer, struct span key,
                          const struct steam_node *map, const char *known)
{
    FOR_EACH_CHILD (child, map) {
        if (!steam_is_any_of(child->name, known))
            leave_out(importer, key, "the member %s", json_quote(child->name).text);
    }
}

static playlog_result import_list(struct steam_importer *importer, const struct steam_node *list)
{
    FOR_EACH_CHILD (entry, list)
        TRY(steam_import_achievement(importer, entry));
    return PLAYLOG_OK;
}

/* Returns the map that describes the game: the Web API's, the schema's, or else the root. */
static const struct steam_node *find_game(const struct steam_node *root)
{
    const struct steam_node *first = steam_next(root, NULL);
    if (steam_child(root, "game")) return steam_child(root, "game");
    return first && first->name.size > 0 && steam_child(first, "stats") ? first : root;
}

/* This comes first, as an achievement may precede the stat that it counts. */
static playlog_result note_stats(struct steam_importer *importer, const struct steam_node *stats)
{
    importer->declares_stats = stats != NULL;
    FOR_EACH_CHILD (stat, stats) {
        struct span name = steam_text(steam_child(stat, "name"));
        if (!steam_child(stat, "bits") && is_valid_key(name) &&
            !names_intern(&importer->stats, name))
            return fail_no_memory(importer->error);
    }
    return PLAYLOG_OK;
}

static playlog_result import_game(struct steam_importer *importer, const struct steam_node *game)
{
    const struct steam_node *first = steam_next(game, NULL);
    if (first && first->name.size == 0) return import_list(importer, game);

    const struct steam_node *lists = steam_child(game, "availableGameStats");
    if (!lists) lists = game;
    const struct steam_node *stats = steam_child(lists, "stats");
    TRY(note_stats(importer, stats));
    TRY(import_list(importer, steam_child(lists, "achievements")));
    FOR_EACH_CHILD (stat, stats) {
        const struct steam_node *bits = steam_child(stat, "bits");
        if (bits)
            TRY(import_list(importer, bits));
        else
            steam_import_stat(importer, stat);
    }
    return PLAYLOG_OK;
}

/* Writes a file of the title, unless that is there already. */
static playlog_result write_new(const struct steam_importer *importer, const char *name,
                                struct buffer *text)
{
    struct path path;
    playlog_error *error = importer->error;
    put_byte(text, '\n');
    if (text->failed) return fail_no_memory(error);
    TRY(path_format(&path, error, "%s/GamerServices", importer->title_directory));
    TRY(directory_create(path.text, error));
    TRY(path_format(&path, error, "%s/GamerServices/%s", importer->title_directory, name));
    if (file_status(path.text).kind != FILE_MISSING) return PLAYLOG_OK;
    return file_replace(path.text, buffer_span(text), SYNCED, error);
}

/* Many schemas have Valve's placeholder for a name. */
static playlog_result write_game_name(struct steam_importer *importer, struct span name)
{
    if (name.size == 0 || span_find(name, span_of("ValveTestApp")) == 0) return PLAYLOG_OK;
    if (name.size > GAME_NAME_SIZE_MAX || !is_valid_key(name)) {
        leave_out(importer, name, "the game's name, which is too long or is not UTF-8");
        return PLAYLOG_OK;
    }
    struct buffer text = {0};
    struct json_writer json = json_writer_of(&text, INDENT);
    json_begin_object(&json);
    json_put_string(json_key(&json, "title"), name);
    json_end_object(&json);
    playlog_result result = write_new(importer, "Guide.json", &text);
    buffer_free(&text);
    return result;
}

static playlog_result write_title(struct steam_importer *importer, const struct steam_node *root)
{
    const struct steam_report *report = importer->report;
    const struct steam_node *game = find_game(root);
    playlog_error *error = importer->error;
    json_begin_array(&importer->catalog);
    TRY(import_game(importer, game));
    json_end_array(&importer->catalog);
    for (const struct steam_node *other = steam_next(root, game); game != root && other;
         other = steam_next(root, other))
        leave_out(importer, other->name, "what follows the first game");

    if (report->left_out.failed || report->stats.failed) return fail_no_memory(error);
    if (report->achievements == 0)
        return fail(error, PLAYLOG_MALFORMED_MESSAGE,
                    "%s has no achievements in a form of Steam's, each with its key as \"name\"",
                    importer->path);
    if (importer->catalog.out->size >= TITLE_FILE_SIZE_MAX)
        return fail(error, PLAYLOG_LIMIT_EXCEEDED, "the catalog would have more than %d bytes",
                    TITLE_FILE_SIZE_MAX);
    TRY(write_game_name(importer, steam_text(steam_child(game, "gamename"))));
    return write_new(importer, "Achievements.json", importer->catalog.out);
}

static playlog_result import_file(struct steam_importer *importer, struct span file)
{
    struct steam_tree tree;
    struct buffer catalog = {0};
    importer->catalog = json_writer_of(&catalog, INDENT);
    playlog_result result = steam_tree_parse(file, importer->path, &tree, importer->error);
    if (result == PLAYLOG_OK) result = write_title(importer, tree.nodes.items);
    importer->catalog.out = NULL;
    steam_tree_free(&tree);
    names_free(&importer->keys);
    names_free(&importer->stats);
    buffer_free(&catalog);
    return result;
}

playlog_result steam_import(const char *path, const char *title_directory,
                            struct steam_report *report, playlog_error *error)
{
    *report = (struct steam_report){0};
    struct path catalog;
    TRY(path_format(&catalog, error, "%s/GamerServices/Achievements.json", title_directory));
    if (file_status(catalog.text).kind != FILE_MISSING)
        return fail(error, PLAYLOG_INVALID_OPERATION,
                    "%s exists already; move it away, or name another directory", catalog.text);

    struct steam_importer importer = {path, .title_directory = title_directory, .report = report,
                                      .error = error};
    TRY(path_make_absolute(path, &importer.source_directory, error));
    path_go_up(&importer.source_directory);
    struct buffer file = {0};
    playlog_result result = file_read(path, SOURCE_SIZE_MAX, &file, error);
    if (result == PLAYLOG_OK) result = import_file(&importer, buffer_span(&file));
    buffer_free(&file);
    return result;
}
