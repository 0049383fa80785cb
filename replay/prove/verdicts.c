#include "replay/prove/verdicts.h"

#include "io/system.h"
#include "projections/service/claims.h"
#include "service/rules/uploads.h"

enum {
    /* The limit keeps a recording of a version that nobody has from being shown for good. */
    DAYS_TO_AWAIT_OWN_BUILD = 1
};

struct recorded_verdict {
    const struct claim_event *claim;
    struct event proof;
    struct span ghost;
    enum wire_code code;
};

static struct event revocation_of_claim(const struct claim_event *claim)
{
    struct event event = {.type = EVENT_rating_revocation};
    event.rating_revocation =
        (struct rating_revocation_event){claim->gamer,
                                         claim->rated_as,
                                         claim->mode,
                                         claim->rating,
                                         claim->session,
                                         claim->sequence,
                                         .reason = span_of("refuted by its recording")};
    return event;
}

/* Returns the proof of the gamer's lesser run, whose ghost this claim's replaces, or NULL. */
static const struct proof_event *replaced_proof(const struct service *service,
                                                const struct claim_event *claim)
{
    const struct claim_event *it = NULL;
    FOR_EACH_ROW (it, claims_of_row(service->tables, claim)) {
        if (it->standing == CLAIM_PROVEN && better_claim(service, it, claim) == claim)
            return proof_of_claim(service->tables, it);
    }
    return NULL;
}

static bool put_parts(const struct service *service, const struct recorded_verdict *it,
                      struct encoder *parts)
{
    struct event second = revocation_of_claim(it->claim);
    if (!encoder_put(parts, &it->proof)) return false;
    if (it->proof.proof.verdict == VERDICT_REFUTED) return encoder_put(parts, &second);
    const struct proof_event *replaced = replaced_proof(service, it->claim);
    if (it->proof.proof.verdict != VERDICT_PROVEN || !replaced) return true;
    second = row_as_event(TABLE_proof, replaced);
    return encoder_put(parts, &second);
}

static struct request_context *begin(struct executor *executor, const char *operation,
                                     uint32_t title, struct raw_arguments raw)
{
    executor_begin_command(executor, operation, title);
    read_arguments(&executor->reader, &executor->context, &raw);
    return &executor->context;
}

static void record_in_transaction(struct executor *executor, void *context)
{
    struct recorded_verdict *it = context;
    struct encoder parts = {0};
    executor->has_failed |= !put_parts(executor->state.service, it, &parts);
    struct raw_arguments raw = {.parts = buffer_span(&parts.bytes)};
    arguments_add(&begin(executor, "admin.verdict", it->claim->title, raw)->arguments, ARG_size,
                  (struct argument_event){.number = (int64_t)it->ghost.size});
    it->code = executor_run_request(executor);

    for (struct reader ghost = reader_of(it->ghost); ghost.left > 0 && it->code == CODE_OK;) {
        raw.bytes =
            get_bytes(&ghost, ghost.left < PROTOCOL_PIECE_SIZE ? ghost.left : PROTOCOL_PIECE_SIZE);
        begin(executor, "admin.ghost-piece", it->claim->title, raw);
        it->code = executor_run_request(executor);
    }
    buffer_free(&parts.bytes);
}

/* A recording stays pending through the passes of other versions. */
static bool awaits_own_build(const struct tables *tables, const struct proof_event *proof,
                             const struct judgement *judgement)
{
    const struct upload_event *recording = FIND_ROW(tables, upload, .id = proof->recording);
    return judgement->evidence.kind == EVIDENCE_OTHER_VERSION && recording &&
           !upload_has_expired(tables, recording, clock_now(), DAYS_TO_AWAIT_OWN_BUILD);
}

playlog_result record_verdict(struct executor *executor, const struct claim_event *claim,
                              const struct proof_event *proof, const struct judgement *judgement,
                              playlog_error *error)
{
    struct recorded_verdict it = {claim, .proof = {.type = EVENT_proof, .proof = *proof}};
    it.proof.proof.verdict = judgement->verdict;
    it.proof.proof.reason = span_of(judgement->reason);
    it.proof.proof.game_version = judgement->evidence.game_version;
    if (judgement->verdict == VERDICT_PROVEN) it.ghost = judgement->evidence.ghost;
    /* A recording that stays undecided is tried in every run, which must not grow the log. */
    if (proof->verdict == VERDICT_UNDECIDED && judgement->verdict == VERDICT_UNDECIDED)
        return PLAYLOG_OK;
    if (awaits_own_build(executor_tables(executor), proof, judgement)) return PLAYLOG_OK;
    TRY(executor_transact_retrying(executor, record_in_transaction, &it, error));
    if (it.code == CODE_OK) return PLAYLOG_OK;
    return fail(error, PLAYLOG_NOT_FOUND, "the store has just changed, and refuses that with %s",
                code_name(it.code));
}
