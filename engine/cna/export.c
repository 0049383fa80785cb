/* All files are planned and checked before the first is written. Members go in CNA's order. */
#include "engine/cna/export.h"

#include "engine/cna/layout.h"
#include "events/util/calendar.h"
#include "io/files/roster.h"
#include "io/json/column_json.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* File systems take 255 bytes, and the temporary name that a file is written under is longer. */
enum {
    FILE_NAME_MAX = 240
};

/* A file holds a board's rows if `board` is set, and otherwise a gamer's awards. */
struct planned_file {
    struct span name; /* the true key or gamertag */
    const struct board *board;
    gamer_id gamer;
};

struct exporter {
    const struct state *state;
    const struct cna_export_options *options;
    struct cna_export_totals *totals;
    playlog_error *error;
    ARRAY(struct planned_file) files;
    struct names paths; /* one for each of the files, as the system compares them */
    struct buffer text;
};

static playlog_result find_folder(struct exporter *exporter, const struct planned_file *file,
                                  struct path *folder)
{
    return path_format(folder, exporter->error, "%s/%s", exporter->options->directory,
                       file->board ? CNA_BOARDS_FOLDER : CNA_AWARDS_FOLDER);
}

static playlog_result find_path(struct exporter *exporter, const struct planned_file *file,
                                struct path *path)
{
    struct stem stem;
    cna_stem_of(file->name, &stem);
    char mode[sizeof "_-2147483648"] = "";
    if (file->board) (void)snprintf(mode, sizeof mode, "_%" PRId32, file->board->mode);
    if (strlen(stem.text) + strlen(mode) + strlen(CNA_EXTENSION) > FILE_NAME_MAX)
        return fail(exporter->error, PLAYLOG_LIMIT_EXCEEDED,
                    "%s needs a file name of over %d bytes; nothing was written",
                    json_quote(file->name).text, FILE_NAME_MAX);

    struct path folder;
    TRY(find_folder(exporter, file, &folder));
    return path_format(path, exporter->error, "%s/%s%s" CNA_EXTENSION, folder.text, stem.text,
                       mode);
}

static void fold_case(char *text)
{
    for (; *text; text++)
        *text = ascii_lower(*text);
}

static playlog_result plan_file(struct exporter *exporter, struct planned_file file)
{
    if (!array_reserve(&exporter->files, 1)) return fail_no_memory(exporter->error);
    struct path path;
    TRY(find_path(exporter, &file, &path));
    struct path key = path;
    if (SYSTEM_IS_WINDOWS) fold_case(key.text);
    uint32_t rival = names_find(&exporter->paths, span_of(key.text));
    if (rival)
        return fail(exporter->error, PLAYLOG_INVALID_OPERATION,
                    "CNA would keep both %s and %s in %s; nothing was written",
                    json_quote(exporter->files.items[rival - 1].name).text,
                    json_quote(file.name).text, path.text);
    if (file_status(path.text).kind != FILE_MISSING)
        return fail(exporter->error, PLAYLOG_INVALID_OPERATION,
                    "%s exists, so nothing was written; move it away, or name another directory",
                    path.text);

    if (!names_add(&exporter->paths, span_of(key.text))) return fail_no_memory(exporter->error);
    array_push(&exporter->files, file);
    return PLAYLOG_OK;
}

static playlog_result plan(struct exporter *exporter)
{
    const struct state *state = exporter->state;
    for (gamer_id gamer = 1; gamer <= names_count(&state->gamers); gamer++) {
        struct planned_file file = {.name = names_get(&state->gamers, gamer), .gamer = gamer};
        if (awards_latest(&state->awards, gamer) != NO_ITEM) TRY(plan_file(exporter, file));
    }
    for (uint32_t i = 0; i < state->boards.all.count; i++) {
        const struct board *board = &state->boards.all.items[i];
        struct planned_file file = {names_get(&state->boards.keys, board->key), board, 0};
        uint32_t current = season_of_day(board->rule.season, exporter->options->today);
        if (board->season == current && board->rows.count > 0) TRY(plan_file(exporter, file));
    }
    return PLAYLOG_OK;
}

static playlog_ticks wall_clock_time(const struct cna_export_options *options,
                                     const struct award *award)
{
    if (award->local_time) return award->earned;
    /* CNA would drop an award whose time the zone has pushed out of range. */
    playlog_ticks local = options->to_local(award->earned, options->to_local_user);
    if (local < 0) return 0;
    return local < PLAYLOG_TICKS_MAX ? local : PLAYLOG_TICKS_MAX;
}

static void put_awards(struct exporter *exporter, struct json_writer *json, gamer_id gamer)
{
    const struct awards *awards = &exporter->state->awards;
    ARRAY(uint32_t) newest_first = {0};
    uint32_t number = awards_latest(awards, gamer);
    for (; number != NO_ITEM; number = awards->all.items[number].earlier) {
        if (awards->all.items[number].is_revoked) continue;
        if (array_reserve(&newest_first, 1))
            array_push(&newest_first, number);
        else
            json->out->failed = true;
    }

    for (uint32_t i = newest_first.count; i-- > 0;) {
        number = newest_first.items[i];
        json_begin_object(json);
        json_put_int(json_key(json, "earnedTicks"),
                     wall_clock_time(exporter->options, &awards->all.items[number]));
        json_put_string(json_key(json, "key"), keyed_index_key(&awards->keyed_index, number));
        json_end_object(json);
    }
    exporter->totals->awards += newest_first.count;
    free(newest_first.items);
}

static void put_columns(struct json_writer *json, struct span encoded)
{
    json_begin_array(json);
    struct reader reader = reader_of(encoded);
    for (playlog_column column; columns_next(&reader, &column);) {
        json_begin_object(json);
        json_put_text(json_key(json, "key"), column.name);
        json_put_column_members(json, &column);
        json_end_object(json);
    }
    json_end_array(json);
}

struct reached_row {
    uint64_t reached;
    uint32_t row;
};

static int compare_reached(const void *a, const void *b)
{
    uint64_t left = ((const struct reached_row *)a)->reached;
    uint64_t right = ((const struct reached_row *)b)->reached;
    return (left > right) - (left < right);
}

/*
 * Writes rows in the order in which their ratings were reached, which is how an import settles
 * ties. A Recent board gets no version and no stamps: CNA then gives each row a full week from when
 * it first reads it.
 */
static void put_rows(struct exporter *exporter, struct json_writer *json, const struct board *board)
{
    uint32_t count = board->rows.count;
    struct reached_row *order = calloc(count, sizeof *order);
    if (!order) {
        json->out->failed = true;
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        order[i] = (struct reached_row){row_at(&board->rows, i)->reached, i};
    qsort(order, count, sizeof *order, compare_reached);

    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = order[i].row;
        json_begin_object(json);
        put_columns(json_key(json, "columns"), board_columns(board, row));
        json_put_string(json_key(json, "gamertag"),
                        names_get(&exporter->state->gamers, board_gamer(board, row)));
        json_put_int(json_key(json, "rating"), board_rating(board, row));
        json_end_object(json);
    }
    exporter->totals->ratings += count;
    free(order);
}

static playlog_result write_file(struct exporter *exporter, const struct planned_file *file,
                                 const char *path)
{
    buffer_rewind(&exporter->text, 0);
    struct json_writer json = json_writer_of(&exporter->text, JSON_COMPACT);
    json_begin_object(&json);
    json_begin_array(json_key(&json, file->board ? "entries" : "achievements"));
    if (file->board)
        put_rows(exporter, &json, file->board);
    else
        put_awards(exporter, &json, file->gamer);
    json_end_array(&json);
    json_end_object(&json);
    if (exporter->text.failed) return fail_no_memory(exporter->error);

    struct path folder;
    TRY(find_folder(exporter, file, &folder));
    TRY(directory_create(folder.text, exporter->error));
    TRY(file_replace(path, buffer_span(&exporter->text), UNSYNCED, exporter->error));
    exporter->totals->files++;
    return PLAYLOG_OK;
}

static playlog_result write_all(struct exporter *exporter)
{
    const struct cna_export_options *options = exporter->options;
    playlog_error *error = exporter->error;

    /* Profiles go first, so that a damaged or full roster stops the export before any progress. */
    struct path path;
    TRY(path_format(&path, error, "%s/" CNA_PROFILES_FILE, options->directory));
    if (options->roster_file[0] != '\0')
        TRY(roster_merge(path.text, options->roster_file, &exporter->totals->profiles, error));

    /* Even the export of an empty store is a directory that can be imported. */
    TRY(path_format(&path, error, "%s/" CNA_SERVICES_FOLDER, options->directory));
    TRY(directory_create(path.text, error));
    for (uint32_t i = 0; i < exporter->files.count; i++) {
        struct path file;
        TRY(find_path(exporter, &exporter->files.items[i], &file));
        TRY(write_file(exporter, &exporter->files.items[i], file.text));
    }
    return directory_sync_tree(path.text, error);
}

playlog_result cna_export(const struct state *state, const struct cna_export_options *options,
                          struct cna_export_totals *totals, playlog_error *error)
{
    *totals = (struct cna_export_totals){0};
    if (options->directory[0] == '\0')
        return fail(error, PLAYLOG_INVALID_ARGUMENT, "the directory's name is empty");

    struct exporter exporter = {
        .state = state,
        .options = options,
        .totals = totals,
        .error = error,
    };
    playlog_result result = plan(&exporter);
    if (result == PLAYLOG_OK) result = write_all(&exporter);
    free(exporter.files.items);
    names_free(&exporter.paths);
    buffer_free(&exporter.text);
    return result;
}
