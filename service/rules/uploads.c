/* Handles `playlog.upload`, `playlog.uploadPiece` and `playlog.download`. */
#include "service/rules/uploads.h"

#include "service/rules/accounts/accounts.h"
#include "service/rules/progress/proofs.h"

enum {
    MENTIONS_MAX = 4096,
    /* An account may have this much however full its title is, so that none can shut others out. */
    ACCOUNTS_SHARE = 1 << 20,
    INCOMPLETE_DAYS = 7,
};

static struct walker pieces_of(const struct tables *tables, const struct upload_event *upload)
{
    return SOME_ROWS(tables, upload_piece, of_upload, .upload = upload->label_note);
}

bool upload_is_complete(const struct tables *tables, const struct upload_event *upload)
{
    return pieces_of(tables, upload).count == upload_piece_count(upload->size);
}

/* This goes by the running time, so that a clock that jumps ahead deletes nothing. */
bool upload_has_expired(const struct tables *tables, const struct upload_event *upload,
                        playlog_ticks now, uint32_t days)
{
    if (upload->is_kept) return false;
    if (!upload_is_complete(tables, upload) && days > INCOMPLETE_DAYS) days = INCOMPLETE_DAYS;
    playlog_ticks age = server_clock_running(tables_clock(tables), now) - row_written(upload);
    return age / PLAYLOG_TICKS_PER_SECOND >= (int64_t)days * A_DAY;
}

void delete_upload(struct request_context *context, const struct upload_event *upload)
{
    const struct upload_piece_event *piece = NULL;
    FOR_EACH_ROW (piece, pieces_of(context->tables, upload)) {
        /* These events are as short as can be, since one erasure may delete very many pieces. */
        PUT(context, note, .gone = true, .number = piece->note);
        PUT(context, upload_piece, .gone = true, .upload = piece->upload, .number = piece->number);
    }
    REMOVE_ALL(context, upload_mention, of_upload, .upload = upload->label_note);
    drop_note(context, upload->label_note);
    if (upload->kind == UPLOAD_PROOF) lose_recording(context, upload);
    REMOVE(context, upload, upload);
}

void forget_uploads(struct request_context *context, gamer_id gamer)
{
    const struct upload_mention_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, upload_mention, of_gamer, .gamer = gamer)) {
        const struct upload_event *upload =
            first_row(SOME_ROWS(context->tables, upload, by_label, .label_note = it->upload));
        if (upload) delete_upload(context, upload);
    }
}

/* Counts whole pieces, so that the number of uploads is bounded too. */
static uint64_t room_for(uint32_t size)
{
    return (uint64_t)upload_piece_count(size) * PROTOCOL_PIECE_SIZE;
}

static uint64_t room_taken(struct walker uploads)
{
    uint64_t room = 0;
    const struct upload_event *it = NULL;
    FOR_EACH_ROW (it, uploads)
        room += room_for(it->size);
    return room;
}

/* A lack of room is RATE_LIMITED, as older uploads will expire and the game should try again. */
static enum wire_code check_room(struct request_context *context)
{
    const struct tables *tables = context->tables;
    if (NUMBER_OF(context, size) > PROTOCOL_UPLOAD_SIZE_MAX) return CODE_LIMIT_EXCEEDED;
    uint64_t needed = room_for(COUNT_IN(context, size));
    uint64_t own_max = (uint64_t)LIMIT_OF(context, account_upload_mib) << 20;
    if (needed > own_max) return CODE_LIMIT_EXCEEDED;

    uint64_t own = needed + room_taken(SOME_ROWS(tables, upload, of_gamer, .title = context->title,
                                                 .gamer = context->caller));
    if (own > own_max) return CODE_RATE_LIMITED;
    if (own <= ACCOUNTS_SHARE) return CODE_OK;
    uint64_t all = needed + room_taken(SOME_ROWS(tables, upload, of_kind, .title = context->title,
                                                 .kind = COUNT_IN(context, kind)));
    return all > (uint64_t)LIMIT_OF(context, title_upload_mib) << 20 ? CODE_RATE_LIMITED : CODE_OK;
}

static bool is_callers(const struct request_context *context, const struct upload_event *upload)
{
    return upload->title == context->title && upload->gamer == context->caller;
}

static enum wire_code check_repeat(const struct request_context *context,
                                   const struct upload_event *upload)
{
    if (!is_callers(context, upload) || upload->kind != NUMBER_OF(context, kind) ||
        upload->size != NUMBER_OF(context, size) ||
        !span_equal(upload->subject, TEXT_OF(context, subject)))
        return CODE_CONFLICT;
    struct walker mentions =
        SOME_ROWS(context->tables, upload_mention, of_upload, .upload = upload->label_note);
    uint32_t count = mentions.count;
    for (uint32_t i = 0; i < COUNT_IN(context, gamertags); i++) {
        gamer_id gamer = (gamer_id)ITEMS_OF(context, gamertags)[i].argument.number;
        count += !FIND_ROW(context->tables, upload_mention, .upload = upload->label_note,
                           .gamer = gamer);
    }
    return count > MENTIONS_MAX ? CODE_LIMIT_EXCEEDED : CODE_OK;
}

/* Someone who has no account may have been erased while the bundle waited, so it is refused. */
static enum wire_code check_mentions(const struct request_context *context)
{
    const struct account_event *account = NULL;
    for (uint32_t i = 0; i < COUNT_IN(context, gamertags); i++)
        REQUIRE(find_account(context, ITEMS_OF(context, gamertags)[i].argument.number, &account));
    return CODE_OK;
}

static void mention(struct request_context *context, uint64_t upload, gamer_id gamer)
{
    if (!FIND_ROW(context->tables, upload_mention, .upload = upload, .gamer = gamer))
        PUT(context, upload_mention, .upload = upload, .gamer = gamer);
}

struct upload_event add_upload(struct request_context *context, struct upload_event upload)
{
    upload.title = context->title;
    upload.label_note = keep_note(context, ARG_label, 0);
    upload.created = context->now;
    PUT_BODY(context, upload, upload);
    mention(context, upload.label_note, upload.gamer);
    return upload;
}

void add_upload_piece(struct request_context *context, const struct upload_event *upload,
                      enum argument_name data)
{
    uint32_t number = pieces_of(context->tables, upload).count;
    uint64_t note = keep_note(context, data, 0);
    PUT(context, upload_piece, .upload = upload->label_note, .number = number, .note = note);
    if (upload->kind == UPLOAD_PROOF && upload_is_complete(context->tables, upload))
        take_recording(context, upload);
}

static enum wire_code check_new(struct request_context *context)
{
    if (NUMBER_OF(context, kind) == UPLOAD_GHOST) return CODE_INVALID_ARGUMENT;
    if (NUMBER_OF(context, kind) == UPLOAD_PROOF)
        REQUIRE(check_recording(context, TEXT_OF(context, subject)));
    return check_room(context);
}

enum wire_code handle_playlog_upload(struct request_context *context)
{
    const struct upload_event *begun =
        FIND_ROW(context->tables, upload, .id = TEXT_OF(context, upload));
    REQUIRE(check_mentions(context));
    REQUIRE(begun ? check_repeat(context, begun) : check_new(context));

    struct upload_event upload = {.id = TEXT_OF(context, upload),
                                  .gamer = context->caller,
                                  .kind = COUNT_IN(context, kind),
                                  .size = COUNT_IN(context, size),
                                  .subject = TEXT_OF(context, subject)};
    upload = begun ? *begun : add_upload(context, upload);
    for (uint32_t i = 0; i < COUNT_IN(context, gamertags); i++)
        mention(context, upload.label_note,
                (gamer_id)ITEMS_OF(context, gamertags)[i].argument.number);
    json_put_uint(result_key(context, "pieces"), pieces_of(context->tables, &upload).count);
    return CODE_OK;
}

/* Only the next piece is taken. The result tells the sender of any other where to go on. */
enum wire_code handle_playlog_upload_piece(struct request_context *context)
{
    const struct upload_event *upload =
        FIND_ROW(context->tables, upload, .id = TEXT_OF(context, upload));
    if (!upload || !is_callers(context, upload)) return CODE_NOT_FOUND;
    uint32_t number = COUNT_IN(context, piece);
    if (number >= upload_piece_count(upload->size) ||
        COUNT_IN(context, data) != upload_piece_size(upload->size, number))
        return CODE_INVALID_ARGUMENT;

    if (number == pieces_of(context->tables, upload).count)
        add_upload_piece(context, upload, ARG_data);
    json_put_uint(result_key(context, "pieces"), pieces_of(context->tables, upload).count);
    return CODE_OK;
}

enum wire_code handle_playlog_download(struct request_context *context)
{
    const struct upload_event *upload =
        FIND_ROW(context->tables, upload, .id = TEXT_OF(context, upload));
    if (!upload || upload->title != context->title || !upload_is_complete(context->tables, upload))
        return CODE_NOT_FOUND;
    if (!upload->is_shared && !is_callers(context, upload)) return CODE_NOT_FOUND;
    const struct upload_piece_event *piece =
        FIND_ROW(context->tables, upload_piece, .upload = upload->label_note,
                 .number = COUNT_IN(context, piece));
    if (!piece) return CODE_INVALID_ARGUMENT;

    struct span data = context->environment->read_note(context->owner, piece->note);
    if (data.size != upload_piece_size(upload->size, piece->number)) return CODE_INTERNAL_ERROR;
    result_gamertag(context, "gamertag", upload->gamer);
    json_put_uint(result_key(context, "size"), upload->size);
    json_put_base64(result_key(context, "data"), data);
    return CODE_OK;
}

enum wire_code handle_server_drop_upload(struct request_context *context)
{
    const struct upload_event *upload =
        FIND_ROW(context->tables, upload, .id = TEXT_OF(context, upload));
    if (!upload) return CODE_NOT_FOUND;
    delete_upload(context, upload);
    return CODE_OK;
}
