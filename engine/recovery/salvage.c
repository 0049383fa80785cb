#include "engine/recovery/salvage.h"

#include "engine/corrections/forget.h"
#include "engine/recovery/chain.h"
#include "engine/recovery/found_names.h"
#include "engine/recovery/loose_rows.h"
#include "engine/replay/excerpt.h"
#include "io/files/roster.h"
#include "io/log/append.h"
#include "io/log/disk/create.h"

#include <stdlib.h>

struct salvaging {
    const char *source;
    struct salvage_report *report;
    playlog_error *error;
    struct salvage_scan found;
    struct chain chain;
    struct found_names names;

    struct log *log;
    struct batch batch;
    struct encoder events;
    uint64_t last_merged; /* the position of the last commit that came from another copy */
    struct state state;
};

/* A commit of no session, with the events that have been encoded. */
static struct commit filler_of(const struct salvaging *salvaging, const struct log_head *head)
{
    const struct encoder *events = &salvaging->events;
    return (struct commit){
        .count = events->count, .stamp = head->stamp, .events = buffer_span(&events->bytes)};
}

/* The commits that did this are lost, and later ones are about these gamers. */
static playlog_result introduce_gamers(struct salvaging *salvaging, const struct log_head *head,
                                       uint32_t count)
{
    if (count > COMMIT_BYTES_MAX / NAME_HASH_SIZE)
        return fail(salvaging->error, PLAYLOG_LIMIT_EXCEEDED,
                    "too many gamers were introduced in a lost part of %s", salvaging->source);
    const struct event omitted = {.type = EVENT_omitted, .omitted.lost = true};
    encoder_reset(&salvaging->events);
    if (!encoder_put(&salvaging->events, &omitted)) return fail_no_memory(salvaging->error);

    struct commit filler = filler_of(salvaging, head);
    filler.first_gamer = head->gamers + 1;
    if (!found_names_introduce(&salvaging->names, &filler, count))
        return fail_no_memory(salvaging->error);
    return log_copy(salvaging->log, &filler, 1, salvaging->error);
}

static playlog_result bridge_gap(struct salvaging *salvaging, uint64_t through, gamer_id gamers)
{
    struct log_head head;
    TRY(log_read_head(salvaging->log, &head, salvaging->error));
    if (head.position >= through) return PLAYLOG_OK;
    if (gamers > head.gamers) TRY(introduce_gamers(salvaging, &head, gamers - head.gamers));
    return fill_log(salvaging->log, through, true, salvaging->error);
}

static playlog_result copy_piece(struct salvaging *salvaging, struct piece *piece)
{
    playlog_error *error = salvaging->error;
    if (piece_unpack(piece, &salvaging->batch) != PLAYLOG_OK) return fail_no_memory(error);
    struct commit *commits = salvaging->batch.commits.items;
    uint32_t count = salvaging->batch.commits.count;

    for (uint32_t i = 0, written = 0; i < count; i++) {
        uint32_t newcomers = commit_new_gamers(&commits[i]);
        if (commits[i].is_merged) salvaging->last_merged = commits[i].position;
        if (newcomers > 0 && !found_names_introduce(&salvaging->names, &commits[i], newcomers))
            return fail_no_memory(error);
        /* Names last only until the next are looked up. */
        if (newcomers == 0 && i + 1 < count) continue;
        TRY(log_copy(salvaging->log, commits + written, i + 1 - written, error));
        written = i + 1;
    }
    bool packed = false;
    return log_pack(salvaging->log, &packed, error);
}

static bool may_have_lost_merge(const struct salvaging *salvaging)
{
    const struct salvage_report *report = salvaging->report;
    return salvaging->last_merged > salvaging->state.merged_through && report->lost.count > 0 &&
           report->lost.items[report->lost.count - 1].last > salvaging->last_merged;
}

/* A game's facts each stand alone, but a server's need their title. */
static playlog_result load_rebuilt(struct salvaging *salvaging)
{
    struct history history = {.log = salvaging->log};
    playlog_result result = history_load(&history, LOG_END, &salvaging->state, salvaging->error);
    if (result != PLAYLOG_DAMAGED || !salvaging->state.service) return result;
    return fail(salvaging->error, PLAYLOG_DAMAGED,
                "the store %s has lost the creation of a title, without which the rest means "
                "nothing; restore a backup",
                salvaging->source);
}

static playlog_result mend_server(struct salvaging *salvaging)
{
    const struct state *state = &salvaging->state;
    struct encoder *events = &salvaging->events;
    struct note_losses *losses = &salvaging->report->lost_notes;
    playlog_error *error = salvaging->error;
    TRY(found_notes_copy(&salvaging->found, salvaging->log, state, events, losses, error));
    if (salvaging->report->lost_events == 0) return PLAYLOG_OK;
    return loose_rows_mend(state, events, losses) ? PLAYLOG_OK : fail_no_memory(error);
}

/* Some lost events have left their mark: a merge its commits, and an erasure its blank name. */
static playlog_result repeat_lost_corrections(struct salvaging *salvaging)
{
    playlog_error *error = salvaging->error;
    struct encoder *events = &salvaging->events;
    TRY(load_rebuilt(salvaging));

    encoder_reset(events);
    if (salvaging->state.service) TRY(mend_server(salvaging));
    bool has_memory = !may_have_lost_merge(salvaging) ||
                      encoder_put(events, &(struct event){.type = EVENT_merge});
    for (uint32_t i = 0; has_memory && i < salvaging->names.blank.count; i++) {
        struct event erasure = {.type = EVENT_erasure,
                                .erasure = {salvaging->names.blank.items[i]}};
        if (!state_is_erased(&salvaging->state, erasure.erasure.gamer))
            has_memory = encoder_put(events, &erasure);
    }
    state_free(&salvaging->state);
    if (!has_memory) return fail_no_memory(error);
    if (events->count == 0) return PLAYLOG_OK;

    struct log_head head;
    TRY(log_read_head(salvaging->log, &head, error));
    struct commit filler = filler_of(salvaging, &head);
    return log_copy(salvaging->log, &filler, 1, error);
}

static playlog_result rebuild(struct log *log, void *context, playlog_error *error)
{
    struct salvaging *salvaging = context;
    struct chain *chain = &salvaging->chain;
    salvaging->log = log;
    for (uint32_t i = 0; i < chain->pieces.count; i++) {
        struct piece *piece = &chain->pieces.items[i];
        TRY(bridge_gap(salvaging, piece->frame->first - 1, piece->gamers_before));
        TRY(copy_piece(salvaging, piece));
    }
    TRY(bridge_gap(salvaging, chain->end, chain->gamers));
    TRY(repeat_lost_corrections(salvaging));
    TRY(verify_log(log, NULL, &salvaging->report->result, error));
    return roster_copy_between_stores(salvaging->source, log_directory(log), error);
}

/* The only row of an erased gamer's that survived may be one from before the erasure. */
static playlog_result finish(const char *directory, playlog_error *error)
{
    struct log *log = NULL;
    struct erasures erasures;
    TRY(log_open(directory, LOG_EXISTING, &log, error));
    playlog_result result = finish_erasures(log, &erasures, error);
    log_close(log);
    return result;
}

static playlog_result list_losses(const struct chain *chain, struct salvage_report *report,
                                  playlog_error *error)
{
    uint64_t next = 1;
    for (uint32_t i = 0; i <= chain->pieces.count; i++) {
        bool is_end = i == chain->pieces.count;
        uint64_t resumes = is_end ? chain->end + 1 : chain->pieces.items[i].frame->first;
        if (resumes > next) {
            if (!array_reserve(&report->lost, 1)) return fail_no_memory(error);
            array_push(&report->lost, (struct lost_range){next, resumes - 1});
            report->lost_events += resumes - next;
        }
        if (!is_end) next = chain->pieces.items[i].last_position + 1;
    }
    report->recovered_events = chain->end - report->lost_events;
    return PLAYLOG_OK;
}

static playlog_result salvage(struct salvaging *salvaging, const char *directory)
{
    playlog_error *error = salvaging->error;
    const struct salvage_scan *found = &salvaging->found;
    TRY(salvage_scan_read(salvaging->source, &salvaging->found, error));
    TRY(chain_recover(found, &salvaging->chain, error));
    TRY(list_losses(&salvaging->chain, salvaging->report, error));
    salvaging->report->is_end_certain = found->is_head_certain;
    if (!directory) return PLAYLOG_OK;

    bool was_empty = found->is_head_certain && found->head.position == 0;
    if (salvaging->chain.pieces.count == 0 && !was_empty)
        return fail(error, PLAYLOG_DAMAGED, "no commit in the store %s is intact",
                    salvaging->source);
    if (!found_names_gather(found, &salvaging->names)) return fail_no_memory(error);
    TRY(log_create(directory, rebuild, salvaging, error));
    salvaging->report->lost_names = salvaging->names.placeholders;
    return finish(directory, error);
}

playlog_result salvage_store(const char *source, const char *directory,
                             struct salvage_report *report, playlog_error *error)
{
    *report = (struct salvage_report){0};
    struct salvaging salvaging = {.source = source, .report = report, .error = error};
    playlog_result result = salvage(&salvaging, directory);
    salvage_scan_free(&salvaging.found);
    free(salvaging.chain.pieces.items);
    found_names_free(&salvaging.names);
    batch_free(&salvaging.batch);
    buffer_free(&salvaging.events.bytes);
    state_free(&salvaging.state);
    return result;
}

void salvage_report_free(struct salvage_report *report)
{
    free(report->lost.items);
    note_losses_free(&report->lost_notes);
}
