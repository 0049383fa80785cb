#include "io/log/notes.h"

#include "io/log/transaction.h"
#include "io/system.h"

#include <inttypes.h>

/* A note's body is its salt and its text. In the list, a deletion has an empty body. */
struct note_change {
    uint64_t number;
    struct span body;
};

static bool next_change(struct reader *list, struct note_change *change)
{
    if (list->left == 0) return false;
    change->number = get_varint(list);
    change->body = get_span(list);
    return !list->failed;
}

static struct name_entry split_body(struct span body)
{
    struct reader reader = reader_of(body);
    struct span salt = get_bytes(&reader, NAME_SALT_SIZE);
    return (struct name_entry){salt, reader_rest(&reader)};
}

static void hash_note(struct name_entry note, char digits[NOTE_HASH_DIGITS])
{
    uint8_t hash[NAME_HASH_SIZE];
    name_hash(note, hash);
    hex_encode(hash, sizeof hash, digits);
}

static bool has_hash(struct span body, struct span hash)
{
    char actual[NOTE_HASH_DIGITS];
    if (body.size < NAME_SALT_SIZE) return false;
    hash_note(split_body(body), actual);
    return span_equal(hash, (struct span){actual, sizeof actual});
}

void notes_add(struct note_changes *changes, uint64_t number, struct span text,
               char hash[NOTE_HASH_DIGITS])
{
    char salt[NAME_SALT_SIZE];
    random_bytes(salt, sizeof salt);
    hash_note((struct name_entry){{salt, sizeof salt}, text}, hash);
    put_varint(&changes->list, number);
    put_varint(&changes->list, sizeof salt + text.size);
    put_bytes(&changes->list, salt, sizeof salt);
    put_bytes(&changes->list, text.data, text.size);
}

void notes_delete(struct note_changes *changes, uint64_t number)
{
    put_varint(&changes->list, number);
    put_varint(&changes->list, 0);
}

bool notes_restore(struct note_changes *changes, uint64_t number, struct span body,
                   struct span hash)
{
    if (!has_hash(body, hash)) return false;
    put_varint(&changes->list, number);
    put_span(&changes->list, body);
    return true;
}

static playlog_result write_change(struct transaction *transaction, struct note_change change)
{
    if (change.body.size > 0) {
        frame_of_body(&transaction->frame, FRAME_NOTE, change.number, change.body);
        return record_put(transaction, RECORD_NOTE, change.number);
    }
    struct record record;
    TRY(record_seek(transaction, RECORD_NOTE, change.number, &record));
    bool is_there = record.kind == RECORD_NOTE && record.number == change.number;
    return is_there ? record_delete(transaction) : PLAYLOG_OK;
}

playlog_result notes_write(struct transaction *transaction, const struct note_changes *changes)
{
    if (changes->list.failed) return fail_no_memory(transaction->error);
    struct reader list = reader_of(buffer_span(&changes->list));
    for (struct note_change change; next_change(&list, &change);)
        TRY(write_change(transaction, change));
    return PLAYLOG_OK;
}

static playlog_result write_only_notes(struct transaction *transaction, void *changes)
{
    return notes_write(transaction, changes);
}

playlog_result log_write_notes(struct log *log, struct note_changes *changes, playlog_error *error)
{
    return log_writing(log, write_only_notes, changes, error);
}

static playlog_result read_body(struct transaction *transaction, uint64_t number, struct span *body)
{
    struct record record;
    struct frame frame;
    TRY(record_seek(transaction, RECORD_NOTE, number, &record));
    if (record.kind != RECORD_NOTE || record.number != number)
        return fail(transaction->error, PLAYLOG_NOT_FOUND,
                    "note %" PRIu64 " is missing from the store %s", number,
                    log_directory(transaction->log));
    TRY(record_open(transaction, &record, &frame));
    *body = frame.body;
    if (frame.kind == FRAME_NOTE && frame.first == number && body->size >= NAME_SALT_SIZE)
        return PLAYLOG_OK;
    return fail_damaged(transaction->log, transaction->error, "note %" PRIu64 " is malformed",
                        number);
}

playlog_result note_read(struct transaction *transaction, const struct note_changes *unwritten,
                         uint64_t number, struct span *text)
{
    struct note_change change = {0};
    struct reader list = {0};
    if (unwritten && number > transaction->head.position)
        list = reader_of(buffer_span(&unwritten->list));
    while (change.number != number && next_change(&list, &change))
        continue;
    if (change.number != number) TRY(read_body(transaction, number, &change.body));
    *text = text_in_note(change.body);
    return PLAYLOG_OK;
}

struct wanted_note {
    uint64_t number;
    struct buffer *out;
    bool with_salt;
};

static playlog_result copy_note(struct transaction *transaction, void *context)
{
    const struct wanted_note *wanted = context;
    struct span body;
    TRY(read_body(transaction, wanted->number, &body));
    struct span part = wanted->with_salt ? body : text_in_note(body);
    put_bytes(wanted->out, part.data, part.size);
    return wanted->out->failed ? fail_no_memory(transaction->error) : PLAYLOG_OK;
}

playlog_result log_read_note(struct log *log, uint64_t number, struct buffer *body,
                             playlog_error *error)
{
    return log_inspect(log, copy_note, &(struct wanted_note){number, body, true}, error);
}

playlog_result append_note(struct log *log, uint64_t number, struct buffer *text,
                           playlog_error *error)
{
    return log_inspect(log, copy_note, &(struct wanted_note){number, text, false}, error);
}

struct span text_in_note(struct span body)
{
    return split_body(body).name;
}

struct expected_note {
    uint64_t number;
    struct span hash;
};

static playlog_result check_note(struct transaction *transaction, void *context)
{
    const struct expected_note *expected = context;
    struct span body;
    TRY(read_body(transaction, expected->number, &body));
    if (has_hash(body, expected->hash)) return PLAYLOG_OK;
    return fail_damaged(transaction->log, transaction->error, "note %" PRIu64 " was altered",
                        expected->number);
}

playlog_result log_check_note(struct log *log, uint64_t number, struct span hash,
                              playlog_error *error)
{
    return log_inspect(log, check_note, &(struct expected_note){number, hash}, error);
}
