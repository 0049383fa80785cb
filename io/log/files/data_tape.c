#include "io/log/files/data_tape.h"

#define CHECKPOINT_MAGIC "PLCP"

void data_tape_open(struct data_tape *tape, const struct path *store,
                    const struct session_id *session, uint64_t budget)
{
    *tape = (struct data_tape){.is_open = true, .session = *session};
    tape_packer_open(&tape->packer, store, budget);
}

/* Returns whether there was one. */
static bool close_segment(struct data_tape *tape)
{
    bool was_open = tape->segment.file.data != NULL;
    tape_close(&tape->segment, true);
    tape->segment = (struct tape){0};
    return was_open;
}

void data_tape_close(struct data_tape *tape)
{
    if (!tape->is_open) return;
    tape_packer_close(&tape->packer, close_segment(tape) ? &tape->segment_file : NULL);
    tape->is_open = false;
}

static playlog_result begin_segment(struct data_tape *tape, uint64_t sequence, playlog_error *error)
{
    if (close_segment(tape)) {
        tape_packer_add(&tape->packer, (struct packing){.file = tape->segment_file});
        if (tape_packer_is_full(&tape->packer))
            return fail(error, PLAYLOG_LIMIT_EXCEEDED,
                        "the game's own data has filled the tape budget, so a replay of this "
                        "session ends here, unless it starts at a later checkpoint");
    }
    tape->segment_file = (struct tape_file){TAPE_FILE_DATA, tape->session, ++tape->serial,
                                            tape->records - 1, sequence};
    return tape_create_file(&tape->segment, tape->packer.store.text, &tape->segment_file, error);
}

static playlog_result record(struct data_tape *tape, const struct event *event, uint64_t sequence,
                             playlog_error *error)
{
    tape->records++;
    if (tape->is_stopped || tape_record(&tape->segment, tape->records, event, NULL))
        return PLAYLOG_OK;
    playlog_result result = begin_segment(tape, sequence, error);
    if (result == PLAYLOG_OK && !tape_record(&tape->segment, tape->records, event, NULL))
        result = fail_no_memory(error);
    tape->is_stopped = result != PLAYLOG_OK;
    return result;
}

playlog_result data_tape_record(struct data_tape *tape, const struct event *event,
                                playlog_error *error)
{
    if (!tape->is_open) {
        tape->records++;
        return PLAYLOG_OK;
    }
    return record(tape, event, event->game_data.after, error);
}

/* The record holds the save's place among the data, and the file has its content. */
static playlog_result record_loading(struct data_tape *tape, struct event event,
                                     playlog_error *error)
{
    event.checkpoint.client = (struct span){0};
    event.checkpoint.state = (struct span){0};
    return record(tape, &event, event.checkpoint.after, error);
}

static bool encode_checkpoint(const struct event *event, struct buffer *content)
{
    put_text(content, CHECKPOINT_MAGIC);
    put_fixed(content, FORMAT_VERSION, 2);
    struct encoder encoder = {.bytes = *content};
    bool has_memory = !content->failed && encoder_put(&encoder, event);
    *content = encoder.bytes;
    return has_memory;
}

static playlog_result write_unpacked(const struct data_tape *tape, const struct packing *packing,
                                     playlog_error *error)
{
    struct path path;
    TRY(tape_file_path(tape->packer.store.text, &packing->file, &path, error));
    return file_replace(path.text, buffer_span(&packing->content), UNSYNCED, error);
}

playlog_result data_tape_checkpoint(struct data_tape *tape, const struct event *event,
                                    bool can_start, playlog_error *error)
{
    const struct checkpoint_event *it = &event->checkpoint;
    if (!tape->is_open || tape->is_wiped) {
        tape->records += it->is_loaded;
        return PLAYLOG_OK;
    }
    playlog_result recorded = it->is_loaded ? record_loading(tape, *event, error) : PLAYLOG_OK;
    if (tape->is_stopped && !can_start) return recorded;

    enum tape_file_kind save = can_start ? TAPE_FILE_SAVE : TAPE_FILE_BUSY_SAVE;
    struct packing packing = {{it->is_loaded ? save : TAPE_FILE_CHECKPOINT, tape->session,
                               ++tape->serial, tape->records, it->after},
                              tape_packer_take_buffer(&tape->packer)};
    playlog_result result =
        encode_checkpoint(event, &packing.content) ? PLAYLOG_OK : fail_no_memory(error);
    if (result == PLAYLOG_OK && it->is_loaded) result = write_unpacked(tape, &packing, error);
    if (result != PLAYLOG_OK || it->is_loaded) buffer_free(&packing.content);
    TRY(result);

    if (tape->is_stopped && close_segment(tape))
        tape_packer_add(&tape->packer, (struct packing){.file = tape->segment_file});
    tape->is_stopped = false;
    tape_packer_add(&tape->packer, packing);
    return tape_packer_take_failure(&tape->packer, error);
}

void data_tape_copy_events(struct data_tape *tape, const struct tape *events, uint64_t sequence)
{
    if (!tape->is_open || tape->is_wiped) return;
    struct packing packing = {
        .file = {TAPE_FILE_LOST, tape->session, ++tape->serial, tape->records, sequence}};
    put_bytes(&packing.content, events->file.data, events->file.size);
    if (packing.content.size > 0) tape_packer_add(&tape->packer, packing);
}

void data_tape_await(struct data_tape *tape)
{
    if (tape->is_open) tape_packer_await(&tape->packer);
}

void data_tape_wipe(struct data_tape *tape)
{
    if (!tape->is_open) return;
    close_segment(tape);
    tape_packer_await(&tape->packer);
    tape_folder_remove_data(tape->packer.store.text, &tape->session);
    tape->is_wiped = true;
    tape->is_stopped = true;
}

playlog_result checkpoint_read(const char *path, struct buffer *content, struct event *event,
                               playlog_error *error)
{
    buffer_rewind(content, 0);
    TRY(tape_file_read(path, content, error));
    struct decoder decoder = decoder_of(buffer_span(content));
    struct span magic = get_bytes(&decoder.reader, sizeof CHECKPOINT_MAGIC - 1);
    bool is_known = span_equal(magic, span_of(CHECKPOINT_MAGIC)) &&
                    get_fixed(&decoder.reader, 2) <= FORMAT_VERSION;
    if (is_known && decoder_next(&decoder, event) && event->type == EVENT_checkpoint)
        return PLAYLOG_OK;
    return fail(error, PLAYLOG_DAMAGED, "%s is not a whole checkpoint", path);
}
