/* Takes the recordings of ratings, and the verdicts on them. */
#include "service/rules/progress/proofs.h"

#include "service/rules/uploads.h"

/* Returns the key of the proof that an upload is for. Its session is kept in `session`. */
static struct proof_event proof_key(uint32_t title, gamer_id gamer, struct span subject,
                                    struct session_id *session)
{
    *session = session_id_of_hex((struct span){subject.data, PROTOCOL_ID_DIGITS});
    struct span digits = {subject.data + PROTOCOL_ID_DIGITS, RUN_SUBJECT_SIZE - PROTOCOL_ID_DIGITS};
    return (struct proof_event){.title = title,
                                .gamer = gamer,
                                .session = session_id_span(session),
                                .sequence = number_of_hex(digits)};
}

enum wire_code check_recording(struct request_context *context, struct span subject)
{
    if (subject.size < RUN_SUBJECT_SIZE ||
        !is_lower_hex((struct span){subject.data, RUN_SUBJECT_SIZE}) || !is_storable_key(subject))
        return CODE_INVALID_ARGUMENT;
    struct session_id session;
    struct proof_event key = proof_key(context->title, context->caller, subject, &session);
    const struct claim_event *claim = claim_of_proof(context->tables, &key);
    return board_input(context, claim && is_recording_wanted(context, claim)) ? CODE_OK
                                                                              : CODE_NOT_FOUND;
}

/* A rating has one recording, so a verdict cannot be escaped by sending another. */
void take_recording(struct request_context *context, const struct upload_event *upload)
{
    struct session_id session;
    struct proof_event proof = proof_key(upload->title, upload->gamer, upload->subject, &session);
    proof.recording = upload->id;
    if (!table_find(context->tables, TABLE_proof, &proof)) PUT_BODY(context, proof, proof);
}

void lose_recording(struct request_context *context, const struct upload_event *upload)
{
    struct session_id session;
    struct proof_event key = proof_key(upload->title, upload->gamer, upload->subject, &session);
    const struct proof_event *proof = table_find(context->tables, TABLE_proof, &key);
    if (proof && span_equal(proof->recording, upload->id) && !verdict_is_final(proof->verdict))
        REMOVE(context, proof, proof);
}

/* Returns the row that a part of an operator's request names, or NULL. */
static const struct proof_event *named_proof(const struct request_context *context, uint32_t index)
{
    if (index >= COUNT_IN(context, definitions)) return NULL;
    const struct event *part = &ITEMS_OF(context, definitions)[index];
    return part->type == EVENT_proof ? table_find(context->tables, TABLE_proof, &part->proof)
                                     : NULL;
}

static void delete_upload_if_kept(struct request_context *context, struct span id)
{
    const struct upload_event *upload = FIND_ROW(context->tables, upload, .id = id);
    if (upload) delete_upload(context, upload);
}

static void revoke_refuted(struct request_context *context)
{
    const struct event *part = &ITEMS_OF(context, definitions)[1];
    if (COUNT_IN(context, definitions) > 1 && part->type == EVENT_rating_revocation &&
        !boards_is_revoked(&title_of(context)->boards, &part->rating_revocation))
        PUT_BODY(context, rating_revocation, part->rating_revocation);
}

/*
 * The first part is the proof with its verdict. The second is the revocation of a refuted rating,
 * or the proof that a proven one replaces. A ghost of `size` bytes follows, in pieces.
 */
enum wire_code handle_admin_verdict(struct request_context *context)
{
    const struct proof_event *old = named_proof(context, 0);
    const struct upload_event *recording =
        old ? FIND_ROW(context->tables, upload, .id = old->recording) : NULL;
    if (!recording || old->title != context->title) return CODE_INVALID_STATE;
    const struct claim_event *claim = claim_of_proof(context->tables, old);
    if (!board_input(context, claim && claim->standing == CLAIM_NEEDS_PROOF))
        return CODE_INVALID_STATE;
    struct proof_event proof = ITEMS_OF(context, definitions)[0].proof;
    if (proof.gone || !span_equal(proof.recording, old->recording)) return CODE_INVALID_STATE;

    const struct proof_event *replaced = named_proof(context, 1);
    if (replaced) {
        delete_upload_if_kept(context, replaced->ghost);
        delete_upload_if_kept(context, replaced->recording);
    }
    delete_upload_if_kept(context, old->ghost); /* A salvage may bring a proven rating back. */
    struct id ghost = draw_id(context);
    if (NUMBER_OF(context, size) > 0) {
        proof.ghost = id_span(&ghost);
        add_upload(context, (struct upload_event){.id = proof.ghost,
                                                  .gamer = proof.gamer,
                                                  .kind = UPLOAD_GHOST,
                                                  .size = COUNT_IN(context, size),
                                                  .is_kept = true,
                                                  .is_shared = true});
    }
    PUT_BODY(context, proof, proof);
    revoke_refuted(context);
    return CODE_OK;
}

enum wire_code handle_admin_ghost_piece(struct request_context *context)
{
    const struct proof_event *proof = named_proof(context, 0);
    const struct upload_event *ghost =
        proof ? FIND_ROW(context->tables, upload, .id = proof->ghost) : NULL;
    if (!ghost || upload_is_complete(context->tables, ghost)) return CODE_INVALID_STATE;
    add_upload_piece(context, ghost, ARG_bytes);
    return CODE_OK;
}
