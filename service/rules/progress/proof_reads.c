/* What results say about proofs. */
#include "service/rules/progress/proofs.h"

enum {
    WANTED_MAX = 32 /* A sync's result has room for so many. */
};

/* A lesser run can wait until the verdict on a better one is known. */
bool is_recording_wanted(const struct request_context *context, const struct claim_event *claim)
{
    const struct service *service = context->state->service;
    if (claim->standing != CLAIM_NEEDS_PROOF || claim->session.size == 0 ||
        proof_of_claim(context->tables, claim))
        return false;
    const struct claim_event *other = NULL;
    FOR_EACH_ROW (other, claims_of_row(context->tables, claim)) {
        if (claim_is_pending(context->tables, other) &&
            better_claim(service, other, claim) == other)
            return false;
    }
    return true;
}

/* The newest are listed, as the recordings of old ones may be lost, and must not bar the rest. */
void result_wanted_recordings(struct request_context *context)
{
    const struct claim_event *newest[WANTED_MAX];
    uint32_t count = 0;
    const struct claim_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, claim, of_gamer, .gamer = context->caller,
                                .standing = CLAIM_NEEDS_PROOF)) {
        if (it->title == context->title && is_recording_wanted(context, it))
            newest[count++ % WANTED_MAX] = it;
    }
    if (count == 0) return;
    json_begin_array(result_key(context, "recordings"));
    for (uint32_t i = 1; i <= count && i <= WANTED_MAX; i++) {
        it = newest[(count - i) % WANTED_MAX];
        json_begin_object(&context->json);
        json_put_hex(result_key(context, "session"), it->session);
        json_put_uint(result_key(context, "sequence"), it->sequence);
        json_end_object(&context->json);
    }
    json_end_array(&context->json);
}

static struct claim_event row_of(const struct request_context *context, const struct board *rows,
                                 gamer_id gamer)
{
    return (struct claim_event){context->title, gamer,
                                .board = names_get(&title_of(context)->boards.keys, rows->key),
                                .mode = rows->mode, .season = rows->season};
}

void result_proof(struct request_context *context, const struct board *rows, uint32_t row)
{
    struct claim_event key = row_of(context, rows, board_gamer(rows, row));
    const struct proof_event *proof = proof_of_row(context->tables, &key, board_rating(rows, row));
    if (!proof) return;
    json_put_text(result_key(context, "proof"), verdict_words.words[proof->verdict]);
    if (FIND_ROW(context->tables, upload, .id = proof->ghost))
        json_put_string(result_key(context, "ghost"), proof->ghost);
}

void result_withheld_rating(struct request_context *context, const struct board *rows)
{
    if (!rows) return;
    struct claim_event key = row_of(context, rows, context->caller);
    const struct claim_event *best = NULL;
    const struct claim_event *it = NULL;
    FOR_EACH_ROW (it, claims_of_row(context->tables, &key))
        best = better_claim(context->state->service, best, it);
    uint32_t row = board_find(rows, context->caller);
    if (best && (row == NO_ITEM || board_rating(rows, row) != best->rating))
        json_put_int(result_key(context, "withheld"), best->rating);
}
