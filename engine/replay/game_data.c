#include "engine/replay/game_data.h"

#include "io/log/files/data_tape.h"

struct data_loader {
    const char *store;
    struct data_request request;
    struct data_run *run;
    playlog_error *error;
    struct tape_folder folder;
    struct buffer content;
    struct event_buffer segment;
    bool is_done; /* The run has all that is wanted. */
    bool has_gap; /* The tape goes on, but not with the run's next record. */
};

static const struct tape_file *file_at(const struct data_loader *loader, uint32_t place)
{
    return &loader->folder.files.items[place].it;
}

/* A file that is missing, damaged or torn only leaves a gap. */
static playlog_result tolerate(playlog_result result)
{
    return result == PLAYLOG_NO_MEMORY ? result : PLAYLOG_OK;
}

static playlog_result add(struct data_loader *loader, const struct event_buffer_entry *entry)
{
    loader->run->last_update = entry->event.update;
    return event_buffer_add(&loader->run->entries, entry) ? PLAYLOG_OK
                                                          : fail_no_memory(loader->error);
}

static playlog_result read_checkpoint(struct data_loader *loader, const struct tape_file *file,
                                      struct event *event)
{
    struct path path;
    TRY(tape_file_path(loader->store, file, &path, loader->error));
    return checkpoint_read(path.text, &loader->content, event, loader->error);
}

/* Replaces the record that holds a save's place with the save. */
static playlog_result read_save(struct data_loader *loader, struct event_buffer_entry *entry)
{
    for (uint32_t i = 0; i < loader->folder.files.count; i++) {
        const struct tape_file *file = file_at(loader, i);
        bool is_save = file->kind == TAPE_FILE_SAVE || file->kind == TAPE_FILE_BUSY_SAVE;
        if (is_save && file->records == entry->number)
            return read_checkpoint(loader, file, &entry->event);
    }
    return PLAYLOG_NOT_FOUND;
}

static playlog_result take_record(struct data_loader *loader, struct event_buffer_entry entry)
{
    loader->has_gap = entry.number != loader->run->entries.last_number + 1;
    if (loader->has_gap) return PLAYLOG_OK;
    loader->is_done = data_place(&entry.event) >= loader->request.before;
    if (loader->is_done) return PLAYLOG_OK;
    playlog_result result =
        entry.event.type == EVENT_checkpoint ? read_save(loader, &entry) : PLAYLOG_OK;
    loader->has_gap = result != PLAYLOG_OK;
    return loader->has_gap ? tolerate(result) : add(loader, &entry);
}

static playlog_result take_segment(struct data_loader *loader, const struct tape_file *file)
{
    struct path path;
    TRY(tape_file_path(loader->store, file, &path, loader->error));
    event_buffer_free(&loader->segment);
    playlog_result result = tape_read_file(path.text, &loader->segment, loader->error);
    loader->has_gap = result != PLAYLOG_OK;
    TRY(tolerate(result));
    struct event_buffer_reader reader = event_buffer_reader_of(&loader->segment);
    for (const struct event_buffer_entry *entry;
         !loader->has_gap && !loader->is_done &&
         (entry = event_buffer_seek(&reader, loader->run->entries.last_number + 1));)
        TRY(take_record(loader, *entry));
    return PLAYLOG_OK;
}

/* Extends the run as far as the tape is unbroken. */
static playlog_result take_segments(struct data_loader *loader)
{
    const struct event_buffer *entries = &loader->run->entries;
    uint32_t first = 0;
    for (uint32_t i = 0; i < loader->folder.files.count; i++) {
        const struct tape_file *file = file_at(loader, i);
        if (file->kind == TAPE_FILE_DATA && file->records <= entries->last_number) first = i;
    }
    loader->has_gap = false;
    for (uint32_t i = first; i < loader->folder.files.count && !loader->is_done; i++) {
        const struct tape_file *file = file_at(loader, i);
        if (file->kind != TAPE_FILE_DATA) continue;
        loader->has_gap = file->records > entries->last_number;
        if (loader->has_gap) break;
        TRY(take_segment(loader, file));
    }
    return PLAYLOG_OK;
}

/* Begins the run anew at a file, if a replay can start there. */
static playlog_result try_start(struct data_loader *loader, uint32_t place, bool *has_started)
{
    const struct tape_file *file = file_at(loader, place);
    struct event_buffer_entry entry = {.number = file->records};
    *has_started = false;
    if (!tape_file_is_start(file) || file->sequence >= loader->request.before) return PLAYLOG_OK;
    playlog_result result = read_checkpoint(loader, file, &entry.event);
    if (result != PLAYLOG_OK) return tolerate(result);
    *has_started = true;
    entry.event.checkpoint.is_loaded = false;
    event_buffer_free(&loader->run->entries);
    return add(loader, &entry);
}

static playlog_result load_from_store(struct data_loader *loader)
{
    struct data_run *run = loader->run;
    TRY(tape_folder_list(loader->store, &loader->request.session, &loader->folder, loader->error));
    uint32_t count = loader->folder.files.count;
    bool has_started = false;
    for (uint32_t i = count; loader->request.from_checkpoint && !has_started && i-- > 0;)
        TRY(try_start(loader, i, &has_started));
    TRY(take_segments(loader));

    /* The end of a session matters most, so after a gap the run starts at the next checkpoint. */
    for (uint32_t i = 0; i < count && !loader->is_done; i++) {
        if (file_at(loader, i)->records <= run->entries.last_number) continue;
        TRY(try_start(loader, i, &has_started));
        if (!has_started) continue;
        run->has_lost_start = true;
        TRY(take_segments(loader));
    }
    run->is_cut_short =
        !loader->is_done && (loader->has_gap || run->entries.last_number < loader->request.records);
    return PLAYLOG_OK;
}

/* A bundle has one run already. */
static playlog_result load_from_bundle(struct data_loader *loader, const struct excerpt *excerpt)
{
    struct event_buffer_reader reader = event_buffer_reader_of(&excerpt->tapes[TAPE_DATA]);
    if (!session_id_equal(&excerpt->session, &loader->request.session))
        reader = (struct event_buffer_reader){0};
    const struct event_buffer_entry *entry = event_buffer_seek(&reader, 0);
    for (; entry && data_place(&entry->event) < loader->request.before;
         entry = event_buffer_seek(&reader, entry->number + 1))
        TRY(add(loader, entry));
    loader->run->is_cut_short = !entry && (excerpt->lacks_data || loader->run->entries.last_number <
                                                                      loader->request.records);
    return PLAYLOG_OK;
}

playlog_result data_run_load(struct log *log, struct data_request request, struct data_run *run,
                             playlog_error *error)
{
    struct data_loader loader = {log_directory(log), request, run, .error = error};
    const struct excerpt *excerpt = log_excerpt(log);
    playlog_result result = excerpt ? load_from_bundle(&loader, excerpt) : load_from_store(&loader);
    tape_folder_free(&loader.folder);
    buffer_free(&loader.content);
    event_buffer_free(&loader.segment);
    return result;
}
