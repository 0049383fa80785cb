/* The command prove: it chooses the recordings to replay, and reports the verdicts. */
#include "io/system/program/interrupt.h"
#include "projections/service/claims.h"
#include "replay/commands.h"
#include "replay/output/output.h"
#include "replay/prove/verdicts.h"
#include "replay/store/reading.h"
#include "service/corrections/served.h"
#include "service/uploads/reading.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    DEFAULT_TIMEOUT_SECONDS = 30,
    DEFAULT_MEMORY_MIB = 4096,
};

struct candidate {
    const struct claim_event *claim;
    const struct proof_event *proof;
    int64_t merit;
    bool is_put_off;
};

struct prover {
    struct build build;
    struct executor executor;
    uint32_t title;
    struct tables *copies; /* The candidates' rows are here, as each verdict changes the state's. */
    ARRAY(struct candidate) candidates;
    enum {
        BUILD_UNTRIED,
        BUILD_SOUND,  /* It proves again a run of its version, or there is none to try. */
        BUILD_FAULTY, /* It fails on a run that its version has proven before. */
    } standing;
    uint32_t counts[VERDICT_UNDECIDED + 1];
    playlog_error *error;
};

static const struct upload_event *recording_of(const struct tables *tables,
                                               const struct proof_event *proof)
{
    return FIND_ROW(tables, upload, .id = proof->recording);
}

static const void *copy_row(struct tables *copies, enum table_id table, const void *row)
{
    struct event event = row_as_event(table, row);
    return tables_put(copies, &event) ? table_find(copies, table, row) : NULL;
}

/* The best go first, since their proofs raise the bar over the others. Second tries go last. */
static int compare_candidates(const void *left, const void *right)
{
    const struct candidate *a = left;
    const struct candidate *b = right;
    int order = (a->proof->verdict != VERDICT_PENDING) - (b->proof->verdict != VERDICT_PENDING);
    return order ? order : (a->merit < b->merit) - (a->merit > b->merit);
}

static bool needs_verdict(const struct tables *tables, const struct proof_event *proof)
{
    const struct claim_event *claim = claim_of_proof(tables, proof);
    return claim && claim->standing == CLAIM_NEEDS_PROOF && recording_of(tables, proof);
}

static bool list_candidates(struct prover *prover)
{
    const struct service *service = prover->executor.state.service;
    const struct proof_event *proof = NULL;
    FOR_EACH_ROW (proof, ALL_ROWS(service->tables, proof)) {
        if (proof->title != prover->title || !needs_verdict(service->tables, proof)) continue;
        const struct claim_event *claim = claim_of_proof(service->tables, proof);
        struct candidate it = {copy_row(prover->copies, TABLE_claim, claim),
                               copy_row(prover->copies, TABLE_proof, proof),
                               .merit = claim_merit(service, claim)};
        if (!it.claim || !it.proof || !array_reserve(&prover->candidates, 1)) return false;
        array_push(&prover->candidates, it);
    }
    if (prover->candidates.count > 1)
        qsort(prover->candidates.items, prover->candidates.count, sizeof(struct candidate),
              compare_candidates);
    return true;
}

/* Errors: PLAYLOG_NOT_AVAILABLE if the recording cannot be read, and those of judge_claim. */
static playlog_result replay_claim(struct prover *prover, const struct claim_event *claim,
                                   const struct proof_event *proof, struct judgement *judgement)
{
    const struct executor *executor = &prover->executor;
    const struct tables *tables = executor_tables(executor);
    struct buffer recording = {0};
    playlog_result result =
        upload_read(executor->log, tables, recording_of(tables, proof), &recording, prover->error);
    if (result == PLAYLOG_OK)
        result =
            judge_claim(&prover->build, claim, names_get(&executor->state.gamers, claim->gamer),
                        buffer_span(&recording), judgement, prover->error);
    else if (result != PLAYLOG_NO_MEMORY)
        result = PLAYLOG_NOT_AVAILABLE;
    buffer_free(&recording);
    return result;
}

/* A build may have changed and kept its version, so it refutes nothing until it has been tried. */
static playlog_result try_build(struct prover *prover, struct span game_version)
{
    const struct tables *tables = executor_tables(&prover->executor);
    const struct proof_event *latest = NULL;
    const struct proof_event *it = NULL;
    FOR_EACH_ROW (it, ALL_ROWS(tables, proof)) {
        if (it->title == prover->title && it->verdict == VERDICT_PROVEN &&
            span_equal(it->game_version, game_version) && claim_of_proof(tables, it) &&
            recording_of(tables, it))
            latest = it;
    }
    prover->standing = BUILD_SOUND;
    if (!latest) return PLAYLOG_OK;
    struct judgement again = {0};
    playlog_result result = replay_claim(prover, claim_of_proof(tables, latest), latest, &again);
    if (again.verdict != VERDICT_PROVEN) prover->standing = BUILD_FAULTY;
    buffer_free(&again.bytes);
    return result;
}

static void show_verdict(const struct prover *prover, const struct claim_event *claim,
                         const struct judgement *it)
{
    static const enum output_style styles[] = {
        [VERDICT_PROVEN] = GOOD, [VERDICT_REFUTED] = BAD, [VERDICT_UNDECIDED] = NOTABLE};
    struct span gamertag = names_get(&prover->executor.state.gamers, claim->gamer);
    print(styles[it->verdict], "%-9s", verdict_words.words[it->verdict]);
    print(PLAIN, "  %.*s  %.*s", SPAN_PRINT(gamertag), SPAN_PRINT(claim->board));
    if (claim->mode != 0) print(PLAIN, ", mode %" PRId32, claim->mode);
    print_line(PLAIN, "  %" PRId64 "%s%s", claim->rating, it->reason[0] ? ": " : "", it->reason);
    for (const char *line = it->detail.message; *line;) {
        int size = (int)strcspn(line, "\n");
        print_line(FAINT, "           %.*s", size, line);
        line += size + (line[size] != '\0');
    }
    output_flush();

    begin_object(NULL);
    emit(string, "gamertag", gamertag);
    emit(string, "board", claim->board);
    emit(int, "mode", claim->mode);
    emit(int, "rating", claim->rating);
    emit(text, "verdict", verdict_words.words[it->verdict]);
    emit(text, "reason", it->reason);
    emit(text, "detail", it->detail.message);
    end_object();
}

static playlog_result decide_candidate(struct prover *prover, const struct candidate *candidate,
                                       struct judgement *it)
{
    TRY(replay_claim(prover, candidate->claim, candidate->proof, it));
    if (it->verdict == VERDICT_REFUTED && prover->standing == BUILD_UNTRIED)
        TRY(try_build(prover, it->evidence.game_version));
    if (it->verdict == VERDICT_REFUTED && prover->standing == BUILD_FAULTY) {
        it->verdict = VERDICT_UNDECIDED;
        it->reason = "the build fails on a proven run too";
    }
    playlog_result result =
        record_verdict(&prover->executor, candidate->claim, candidate->proof, it, prover->error);
    if (result != PLAYLOG_OK) return result == PLAYLOG_NOT_FOUND ? PLAYLOG_NOT_AVAILABLE : result;
    prover->counts[it->verdict]++;
    show_verdict(prover, candidate->claim, it);
    return PLAYLOG_OK;
}

/* One account's endless recordings must not hold up everyone else's. */
static void put_off_others_of(struct prover *prover, gamer_id gamer)
{
    for (uint32_t i = 0; i < prover->candidates.count; i++) {
        struct candidate *it = &prover->candidates.items[i];
        it->is_put_off |= it->claim->gamer == gamer;
    }
}

static playlog_result decide_all(struct prover *prover)
{
    for (uint32_t i = 0; i < prover->candidates.count; i++) {
        const struct candidate *candidate = &prover->candidates.items[i];
        if (candidate->is_put_off ||
            !needs_verdict(executor_tables(&prover->executor), candidate->proof))
            continue;
        struct judgement judgement = {0};
        playlog_result result = decide_candidate(prover, candidate, &judgement);
        buffer_free(&judgement.bytes);
        if (judgement.has_timed_out && judgement.verdict == VERDICT_UNDECIDED)
            put_off_others_of(prover, candidate->claim->gamer);
        if (result == PLAYLOG_NOT_AVAILABLE)
            report_warning(prover->error->message);
        else
            TRY(result);
    }
    if (prover->standing != BUILD_FAULTY) return PLAYLOG_OK;
    return fail(prover->error, PLAYLOG_INVALID_OPERATION,
                "%s fails on a run that the same version of the game has proven, so it has refuted "
                "nothing; give the build that players have",
                prover->build.command[0]);
}

static playlog_result prove(struct prover *prover, const struct options *options)
{
    TRY(state_find_title(&prover->executor.state, options->game, &prover->title, prover->error));
    prover->copies = tables_create();
    if (!prover->copies || !list_candidates(prover)) return fail_no_memory(prover->error);

    interrupt_catch(); /* No recording may be left behind in a scratch directory. */
    begin_object(NULL);
    begin_array("verdicts");
    playlog_result result = decide_all(prover);
    end_array();
    const uint32_t *counts = prover->counts;
    for (enum proof_verdict verdict = VERDICT_PROVEN; verdict <= VERDICT_UNDECIDED; verdict++)
        emit(uint, verdict_words.words[verdict], counts[verdict]);
    end_object();
    print_line(BOLD, "%" PRIu32 " proven, %" PRIu32 " refuted, %" PRIu32 " undecided",
               counts[VERDICT_PROVEN], counts[VERDICT_REFUTED], counts[VERDICT_UNDECIDED]);
    return result;
}

playlog_result command_prove(const struct invocation *call, playlog_error *error)
{
    const struct options *options = &call->options;
    struct locations locations;
    struct path store;
    TRY(store_locate(options, &locations, error));
    TRY(path_make_absolute(locations.store.text, &store, error));
    struct prover prover = {.error = error};
    prover.build = (struct build){call->arguments, store.text,
                                  options->timeout ? options->timeout : DEFAULT_TIMEOUT_SECONDS,
                                  options->memory ? options->memory : DEFAULT_MEMORY_MIB};
    playlog_result result = open_executor(&prover.executor, store.text, error);
    if (result == PLAYLOG_OK) result = prove(&prover, options);
    executor_close(&prover.executor);
    tables_free(prover.copies);
    free(prover.candidates.items);
    return result;
}
