#include "engine/recovery/salvage.h"

#include "engine/corrections/forget.h"
#include "engine/recovery/chain.h"
#include "engine/recovery/recovered_names.h"
#include "engine/replay/excerpt.h"
#include "io/files/roster.h"
#include "io/log/append.h"
#include "io/log/erasure/redact_log.h"

#include <stdlib.h>

struct salvage_job {
    const char *source;
    struct salvage_report *report;
    playlog_error *error;
    struct salvage_scan scan;
    struct chain chain;
    struct recovered_names names;

    struct log *log;
    struct batch batch;
    struct encoder events;
    uint64_t last_merged;   /* The last commit that came from another copy is at this position. */
    struct buffer redacted; /* the hashes of the redacted commits */
    struct state state;
};

/* Appends the encoded events as a commit of no session, which also introduces so many gamers. */
static playlog_result append_filler(struct salvage_job *job, uint32_t new_gamers)
{
    struct log_head head;
    TRY(log_read_head(job->log, &head, job->error));
    struct commit filler = {.count = job->events.count,
                            .stamp = head.stamp,
                            .first_gamer = new_gamers > 0 ? head.gamers + 1 : 0,
                            .events = buffer_span(&job->events.bytes)};
    if (!recovered_names_introduce(&job->names, &filler, new_gamers))
        return fail_no_memory(job->error);
    return log_copy(job->log, &filler, 1, job->error);
}

/* Introduces gamers whose own commits are lost, since later commits refer to them. */
static playlog_result introduce_gamers(struct salvage_job *job, uint32_t count)
{
    if (count > COMMIT_BYTES_MAX / NAME_HASH_SIZE)
        return fail(job->error, PLAYLOG_LIMIT_EXCEEDED,
                    "too many gamers were introduced in a lost part of %s", job->source);
    const struct event omitted = {.type = EVENT_omitted, .omitted.lost = true};
    encoder_reset(&job->events);
    if (!encoder_put(&job->events, &omitted)) return fail_no_memory(job->error);
    return append_filler(job, count);
}

static playlog_result bridge_gap(struct salvage_job *job, uint64_t through, gamer_id gamers)
{
    struct log_head head;
    TRY(log_read_head(job->log, &head, job->error));
    if (head.position >= through) return PLAYLOG_OK;
    if (gamers > head.gamers) TRY(introduce_gamers(job, gamers - head.gamers));
    return fill_log(job->log, through, true, job->error);
}

static playlog_result copy_fragment(struct salvage_job *job, struct fragment *fragment)
{
    playlog_error *error = job->error;
    if (fragment_unpack(fragment, &job->batch) != PLAYLOG_OK) return fail_no_memory(error);
    struct commit *commits = job->batch.commits.items;
    uint32_t count = job->batch.commits.count;

    for (uint32_t i = 0, written = 0; i < count; i++) {
        uint32_t new_gamers = commit_new_gamers(&commits[i]);
        if (commits[i].is_redacted) put_redacted_hash(&job->redacted, &commits[i]);
        if (commits[i].is_merged) job->last_merged = commits[i].position;
        if (new_gamers > 0 && !recovered_names_introduce(&job->names, &commits[i], new_gamers))
            return fail_no_memory(error);
        /* A commit's names last only until the next lookup, so it ends the group to be copied. */
        if (new_gamers == 0 && i + 1 < count) continue;
        TRY(log_copy(job->log, commits + written, i + 1 - written, error));
        written = i + 1;
    }
    return log_pack(job->log, false, error);
}

static bool may_have_lost_merge(const struct salvage_job *job)
{
    const struct salvage_report *report = job->report;
    return job->last_merged > job->state.merged_through && report->lost.count > 0 &&
           report->lost.items[report->lost.count - 1].last > job->last_merged;
}

/* Folds the new log. A game's facts each stand alone, but a server's need their title. */
static playlog_result load_rebuilt(struct salvage_job *job)
{
    struct history history = {.log = job->log};
    playlog_result result = history_load(&history, LOG_END, &job->state, job->error);
    if (result != PLAYLOG_DAMAGED || !job->state.service) return result;
    return fail(job->error, PLAYLOG_DAMAGED,
                "the store %s has lost the creation of a title, without which the rest means "
                "nothing; restore a backup",
                job->source);
}

static playlog_result repair_server(struct salvage_job *job)
{
    struct server_repair repair = {&job->scan, &job->state, &job->events, &job->report->lost_notes};
    TRY(server_repair_notes(&repair, job->log, job->error));
    if (job->report->lost_events == 0) return PLAYLOG_OK;
    if (!server_repair_rows(&repair)) return fail_no_memory(job->error);
    return server_repair_cursors(&repair, job->log, job->error);
}

/* A server's repair may be too large for one commit. */
static playlog_result append_in_pieces(struct salvage_job *job)
{
    struct buffer whole = job->events.bytes;
    job->events = (struct encoder){0};
    playlog_result result = PLAYLOG_OK;
    struct decoder decoder = decoder_of(buffer_span(&whole));
    for (struct event event; result == PLAYLOG_OK && decoder_next(&decoder, &event);) {
        if (!encoder_put(&job->events, &event)) {
            result = fail_no_memory(job->error);
        } else if (job->events.bytes.size >= BATCH_BYTES || decoder.reader.left == 0) {
            result = append_filler(job, 0);
            encoder_reset(&job->events);
        }
    }
    buffer_free(&whole);
    return result;
}

/* Records again a lost merge, whose commits remain, or a lost erasure, whose name is blank. */
static playlog_result repeat_lost_corrections(struct salvage_job *job)
{
    playlog_error *error = job->error;
    struct encoder *events = &job->events;
    TRY(load_rebuilt(job));

    encoder_reset(events);
    if (job->state.service) TRY(repair_server(job));
    bool has_memory =
        !may_have_lost_merge(job) || encoder_put(events, &(struct event){.type = EVENT_merge});
    for (uint32_t i = 0; has_memory && i < job->names.blank.count; i++) {
        struct event erasure = {.type = EVENT_erasure, .erasure = {job->names.blank.items[i]}};
        if (!state_is_erased(&job->state, erasure.erasure.gamer))
            has_memory = encoder_put(events, &erasure);
    }
    state_free(&job->state);
    if (!has_memory) return fail_no_memory(error);
    return append_in_pieces(job);
}

/* The events that vouched for redacted commits may be among those that were lost. */
static playlog_result vouch_for_redacted(struct salvage_job *job)
{
    const struct salvage_report *report = job->report;
    if (job->redacted.failed) return fail_no_memory(job->error);
    if (report->lost_events == 0 && report->is_end_certain) return PLAYLOG_OK;
    for (struct reader hashes = reader_of(buffer_span(&job->redacted)); hashes.left > 0;) {
        struct span some =
            get_bytes(&hashes, hashes.left < BATCH_BYTES ? hashes.left : BATCH_BYTES);
        struct event event = {.type = EVENT_redaction, .redaction = {1, job->chain.end, some}};
        encoder_reset(&job->events);
        if (!encoder_put(&job->events, &event)) return fail_no_memory(job->error);
        TRY(append_filler(job, 0));
    }
    return PLAYLOG_OK;
}

static playlog_result rebuild(struct log *log, void *context, playlog_error *error)
{
    struct salvage_job *job = context;
    struct chain *chain = &job->chain;
    job->log = log;
    for (uint32_t i = 0; i < chain->fragments.count; i++) {
        struct fragment *fragment = &chain->fragments.items[i];
        TRY(bridge_gap(job, fragment->frame->first - 1, fragment->gamers_before));
        TRY(copy_fragment(job, fragment));
    }
    TRY(bridge_gap(job, chain->end, chain->gamers));
    TRY(repeat_lost_corrections(job));
    TRY(vouch_for_redacted(job));
    TRY(verify_log(log, NULL, &job->report->result, error));
    return roster_copy_between_stores(job->source, log_directory(log), error);
}

/* Finishes erasures, since an erased gamer's only intact row may predate the erasure. */
static playlog_result finish(const char *directory, playlog_error *error)
{
    struct log *log = NULL;
    struct erasures erasures = {0};
    TRY(log_open(directory, LOG_EXISTING, &log, error));
    playlog_result result = finish_erasures(log, &erasures, error);
    log_close(log);
    return result;
}

static playlog_result list_losses(const struct chain *chain, struct salvage_report *report,
                                  playlog_error *error)
{
    uint64_t next = 1;
    for (uint32_t i = 0; i <= chain->fragments.count; i++) {
        bool is_end = i == chain->fragments.count;
        uint64_t resumes = is_end ? chain->end + 1 : chain->fragments.items[i].frame->first;
        if (resumes > next) {
            if (!array_reserve(&report->lost, 1)) return fail_no_memory(error);
            array_push(&report->lost, (struct lost_range){next, resumes - 1});
            report->lost_events += resumes - next;
        }
        if (!is_end) next = chain->fragments.items[i].last_position + 1;
    }
    report->recovered_events = chain->end - report->lost_events;
    return PLAYLOG_OK;
}

static playlog_result salvage(struct salvage_job *job, const char *directory)
{
    playlog_error *error = job->error;
    const struct salvage_scan *scan = &job->scan;
    TRY(salvage_scan_read(job->source, &job->scan, error));
    TRY(chain_recover(scan, &job->chain, error));
    TRY(list_losses(&job->chain, job->report, error));
    job->report->is_end_certain = scan->is_head_certain;
    if (!directory) return PLAYLOG_OK;

    bool was_empty = scan->is_head_certain && scan->head.position == 0;
    if (job->chain.fragments.count == 0 && !was_empty)
        return fail(error, PLAYLOG_DAMAGED, "no commit in the store %s is intact", job->source);
    if (!recovered_names_gather(scan, &job->names)) return fail_no_memory(error);
    TRY(log_create(directory, rebuild, job, error));
    job->report->lost_names = job->names.placeholders;
    return finish(directory, error);
}

playlog_result salvage_store(const char *source, const char *directory,
                             struct salvage_report *report, playlog_error *error)
{
    *report = (struct salvage_report){0};
    struct salvage_job job = {.source = source, .report = report, .error = error};
    playlog_result result = salvage(&job, directory);
    salvage_scan_free(&job.scan);
    free(job.chain.fragments.items);
    recovered_names_free(&job.names);
    batch_free(&job.batch);
    buffer_free(&job.events.bytes);
    buffer_free(&job.redacted);
    state_free(&job.state);
    return result;
}

void salvage_report_free(struct salvage_report *report)
{
    free(report->lost.items);
    names_free(&report->lost_notes.without_username);
    names_free(&report->lost_notes.without_password);
}
