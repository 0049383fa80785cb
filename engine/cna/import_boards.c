/* Leaderboard files: one for each key and mode, named after both. */
#include "engine/cna/importer.h"
#include "engine/cna/layout.h"
#include "io/json/writer.h"
#include "io/system.h"

#include <inttypes.h>

enum {
    RECENT_POLICY_VERSION = 1,
    ROWS_DEPTH = 2 /* The array of rows is a member of the file's object. */
};

#define STAMP_SECONDS_MAX \
    ((PLAYLOG_TICKS_MAX - PLAYLOG_TICKS_UNIX_EPOCH) / PLAYLOG_TICKS_PER_SECOND)

/* Whether rows say when they were written, which only those of CNA's Recent boards do. */
enum stamping {
    STAMPS_IGNORED,
    STAMPS_OPTIONAL,
    STAMPS_REQUIRED,
};

struct board_file {
    struct span key;
    int32_t mode;
    enum stamping stamping;
    playlog_ticks modified;
};

static bool read_stamping(struct importer *importer, const struct json *root,
                          struct board_file *file)
{
    if (!is_recent_board(file->key)) return true;
    const struct json *member = json_member(root, "recentPolicyVersion");
    file->stamping = member ? STAMPS_REQUIRED : STAMPS_OPTIONAL;
    int64_t version = 0;
    if (!member || (json_get_int(member, &version) && version == RECENT_POLICY_VERSION))
        return true;
    importer_skip(importer, PLAYLOG_CNA_FILE,
                  "\"recentPolicyVersion\" is not %d, the only one that is known",
                  RECENT_POLICY_VERSION);
    return false;
}

static bool read_time(struct importer *importer, const struct board_file *file,
                      const struct json *row, playlog_ticks *written)
{
    *written = file->modified;
    if (file->stamping == STAMPS_IGNORED) return true;
    const struct json *stamp = json_member(row, "writtenUtcSeconds");
    if (file->stamping == STAMPS_OPTIONAL && !stamp) return true;

    int64_t seconds = 0;
    if (json_get_plain_int(stamp, &seconds) && seconds >= 0 && seconds <= STAMP_SECONDS_MAX) {
        *written = ticks_of_unix_time(seconds);
        return true;
    }
    importer_skip(importer, PLAYLOG_CNA_RECORD,
                  "it needs \"writtenUtcSeconds\" in plain digits, from 0 to %" PRId64,
                  STAMP_SECONDS_MAX);
    return false;
}

/* Fills in the event, except its gamer and columns. Returns false if the row must be skipped. */
static bool read_row(struct importer *importer, const struct board_file *file,
                     const struct json *row, struct input *input)
{
    struct imported_rating_event *it = &input->event.imported_rating;
    it->board = file->key;
    it->mode = file->mode;
    if (!importer_get_name(importer, row, "gamertag", &input->gamertag)) return false;
    /* In the store, an empty name means that its gamer has been erased. */
    if (input->gamertag.size == 0) input->gamertag = span_of(CNA_EMPTY_NAME);
    claims_offer(&importer->awards.claims, input->gamertag);
    return importer_get_integer(importer, row, "rating", &it->rating) &&
           read_time(importer, file, row, &it->written_ticks);
}

static playlog_result submit_if_new(struct importer *importer, struct input *input)
{
    struct session *session = importer_session(importer);
    struct boards *boards = &session->stored.boards;
    struct imported_rating_event *it = &input->event.imported_rating;
    it->gamer = session_gamer(session, input->gamertag);
    struct submission submission = {.gamer = it->gamer, .rating = it->rating, .imported = true};
    struct outcome outcome =
        boards_consider(boards, it->board, it->mode, it->written_ticks, &submission);

    playlog_cna_counts *counts = &importer->report.totals.ratings;
    if (outcome.changed) {
        bool is_allowed = false;
        TRY(importer_check_erasure(importer, PLAYLOG_CNA_RECORD, &is_allowed));
        if (!is_allowed) return PLAYLOG_OK;
        counts->added++;
        return importer_submit(importer, input, it->board.size + it->columns.size);
    }
    struct rating_revocation_event revocation = revocation_of(it->board, it->mode, &submission);
    if (outcome.result == PLAYLOG_OUT_OF_RANGE) {
        struct board_rule rule = boards_rule(boards, it->board, it->mode);
        importer_skip(importer, PLAYLOG_CNA_RECORD,
                      "the rating %" PRId64 " of %s is outside the board's bounds, %" PRId64
                      " to %" PRId64,
                      it->rating, json_quote(input->gamertag).text, rule.minimum, rule.maximum);
    } else if (outcome.rating == it->rating && !boards_is_revoked(boards, &revocation)) {
        counts->present++;
    } else {
        counts->kept++;
    }
    return PLAYLOG_OK;
}

static playlog_result import_row(struct importer *importer, const struct board_file *file,
                                 const struct json *row)
{
    struct input input = {.event.type = EVENT_imported_rating};
    if (!read_row(importer, file, row, &input)) return PLAYLOG_OK;
    bool is_first = false;
    TRY(importer_check_first(importer, input.gamertag, &is_first));
    if (!is_first) return PLAYLOG_OK;

    TRY(import_columns(importer, json_member(row, "columns"),
                       &input.event.imported_rating.columns));
    return submit_if_new(importer, &input);
}

/* Rows are imported in the file's order, which therefore settles ties. */
static playlog_result import_rows(struct importer *importer, const struct board_file *file,
                                  struct json_document *document, const struct json *rows)
{
    importer->report.totals.files_read++;
    TRY(importer_begin_subject(importer, file->key, file->mode));
    if (!names_expect(&importer->seen, json_count(rows)))
        return fail_no_memory(importer_error(importer));
    for (const struct json *item = json_first(rows); item; item = json_next(item)) {
        const struct json *row = json_load(document, item);
        if (!row) return fail_no_memory(importer_error(importer));
        importer->entry++;
        TRY(import_row(importer, file, row));
    }
    return PLAYLOG_OK;
}

static playlog_result import_file(struct importer *importer, const char *file_name)
{
    struct span base;
    if (!cna_split_extension(file_name, &base)) return PLAYLOG_OK;
    TRY(importer_enter(importer, importer->boards.path.text, file_name));
    struct board_file file = {.modified = file_status(importer->file.text).modified};
    if (!cna_split_mode(base, &file.key, &file.mode)) {
        importer_skip(importer, PLAYLOG_CNA_FILE,
                      "the file's name is not KEY_MODE.json, where MODE is a 32-bit integer");
        return PLAYLOG_OK;
    }
    if (!importer_recover_name(importer, &importer->boards.claims, file.key, &file.key))
        return PLAYLOG_OK;

    struct json_document document;
    const struct json *rows = NULL;
    playlog_result result = importer_read(importer, "entries", ROWS_DEPTH, &document, &rows);
    if (rows && read_stamping(importer, document.root, &file))
        result = import_rows(importer, &file, &document, rows);
    json_document_free(&document);
    return result;
}

static void claim_files(struct source_folder *folder, const struct session *session)
{
    for (uint32_t i = 0; i < folder->files.names.count; i++) {
        struct span base;
        struct span stem;
        int32_t mode = 0;
        if (cna_split_extension(folder->files.names.items[i], &base) &&
            cna_split_mode(base, &stem, &mode))
            claims_expect(&folder->claims, stem);
    }
    claims_offer_all(&folder->claims, &session->rules.keys);
    claims_offer_all(&folder->claims, &session->stored.boards.keys);
    claims_offer_all(&folder->claims, &session->stored.boards.renames.formers);
}

playlog_result import_boards(struct importer *importer)
{
    struct source_folder *folder = &importer->boards;
    claim_files(folder, importer_session(importer));
    if (folder->claims.failed) return fail_no_memory(importer_error(importer));
    for (uint32_t i = 0; i < folder->files.names.count; i++)
        TRY(import_file(importer, folder->files.names.items[i]));
    return PLAYLOG_OK;
}
