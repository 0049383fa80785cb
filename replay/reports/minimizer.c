#include "replay/reports/minimizer.h"

#include "io/simulation/simulation.h"
#include "io/system/program/interrupt.h"

#include <stdlib.h>

struct minimizer {
    struct minimizing how;
    struct minimized *best;
    playlog_error *error;
    struct path scratch;
    bool *candidate;
    struct buffer file;
    ARRAY(uint32_t) units; /* where each run of steps that may go as one starts; then their end */
};

void minimized_free(struct minimized *result)
{
    steps_free(&result->steps);
    free(result->keep);
}

static uint32_t count_inputs(const struct minimized *best)
{
    uint32_t count = 0;
    for (uint32_t step = 0; step < best->steps.all.count; step++)
        count += minimized_has_input(best, step);
    return count;
}

/* Tries the candidate, which becomes the best if it fails. */
static playlog_result try_candidate(struct minimizer *minimizer, bool *fails)
{
    struct minimized *best = minimizer->best;
    struct minimizing *how = &minimizer->how;
    playlog_error *error = minimizer->error;
    *fails = false;
    best->is_stopped =
        interrupt_is_pending() || (how->deadline_ns && system_steady_ns() >= how->deadline_ns);
    if (best->is_stopped) return PLAYLOG_OK;

    struct path path;
    TRY(path_format(&path, error, "%s/candidate.playlog", minimizer->scratch.text));
    buffer_rewind(&minimizer->file, 0);
    TRY(steps_rerun(&best->steps, minimizer->candidate, &minimizer->file, error));
    file_remove(path.text); /* To replace a file, some file systems flush the new one. */
    TRY(file_replace(path.text, buffer_span(&minimizer->file), UNSYNCED, error));
    best->trials++;
    TRY(how->try(how->context, path.text, fails, error));

    /* An interrupt ends the command too, which must not pass for its failure. */
    best->is_stopped = interrupt_is_pending();
    *fails = *fails && !best->is_stopped;
    if (!*fails) return PLAYLOG_OK;
    TRY(file_replace(how->output, buffer_span(&minimizer->file), SYNCED, error));
    memcpy(best->keep, minimizer->candidate, best->steps.all.count * sizeof(bool));
    best->kept = count_inputs(best);
    best->is_saved = true;
    return PLAYLOG_OK;
}

static void list_units(struct minimizer *minimizer, bool by_update)
{
    const struct minimized *best = minimizer->best;
    const struct step *steps = best->steps.all.items;
    minimizer->units.count = 0;
    for (uint32_t step = 0; step < best->steps.all.count; step++) {
        uint32_t count = minimizer->units.count;
        bool joins_last = by_update && count > 0 &&
                          steps[minimizer->units.items[count - 1]].update == steps[step].update;
        if (minimized_has_input(best, step) && !joins_last) array_push(&minimizer->units, step);
    }
    array_push(&minimizer->units, best->steps.all.count);
}

/* Tries to do without each run of `size` units in turn. */
static playlog_result sweep(struct minimizer *minimizer, uint32_t size, bool overlaps)
{
    const struct minimized *best = minimizer->best;
    uint32_t units = minimizer->units.count - 1;
    for (uint32_t first = 0; first < units && !best->is_stopped;) {
        uint32_t end = units - first > size ? first + size : units;
        memcpy(minimizer->candidate, best->keep, best->steps.all.count * sizeof(bool));
        for (uint32_t step = minimizer->units.items[first]; step < minimizer->units.items[end];
             step++)
            minimizer->candidate[step] = false;
        bool fails = false;
        TRY(try_candidate(minimizer, &fails));
        first = fails || !overlaps ? end : first + 1;
    }
    return PLAYLOG_OK;
}

static playlog_result shrink(struct minimizer *minimizer, bool by_update)
{
    /* Short runs are tried at every offset, as steps that cancel out can only go together. */
    enum {
        SHORT_RUN = 4
    };
    list_units(minimizer, by_update);
    for (uint32_t size = minimizer->units.count - 1; size > 0;
         size = size > SHORT_RUN ? (size + 1) / 2 : size - 1) {
        TRY(sweep(minimizer, size, size <= SHORT_RUN));
        list_units(minimizer, by_update);
    }
    return PLAYLOG_OK;
}

static playlog_result search(struct minimizer *minimizer)
{
    struct minimized *best = minimizer->best;
    uint32_t count = best->steps.all.count;
    best->keep = calloc(count + 1, sizeof(bool));
    minimizer->candidate = calloc(count + 1, sizeof(bool));
    if (!best->keep || !minimizer->candidate || !array_reserve(&minimizer->units, count + 1))
        return fail_no_memory(minimizer->error);
    memset(best->keep, true, count);
    memset(minimizer->candidate, true, count);
    best->inputs = best->kept = count_inputs(best);

    bool fails = false;
    TRY(try_candidate(minimizer, &fails));
    /* Whole updates go first, as a game's calls can go only with the data that led to them. */
    for (uint32_t before = UINT32_MAX; fails && best->kept < before;) {
        before = best->kept;
        TRY(shrink(minimizer, true));
        TRY(shrink(minimizer, false));
    }
    return PLAYLOG_OK;
}

playlog_result minimize_bundle(struct log *bundle, struct minimizing how, struct minimized *result,
                               playlog_error *error)
{
    *result = (struct minimized){0};
    struct minimizer minimizer = {how, result, .error = error};
    TRY(steps_read(bundle, &result->steps, error));
    TRY(directory_create_scratch(&minimizer.scratch, error));
    playlog_result outcome = search(&minimizer);
    directory_remove_tree(minimizer.scratch.text);
    free(minimizer.candidate);
    free(minimizer.units.items);
    buffer_free(&minimizer.file);
    return outcome;
}
