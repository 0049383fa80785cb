#include "engine/replay/evidence.h"

void evidence_put(struct buffer *out, const struct evidence *evidence)
{
    put_varint(out, evidence->kind);
    put_span(out, evidence->game_version);
    put_span(out, evidence->detail);
    put_bytes(out, &evidence->session, sizeof evidence->session);
    put_span(out, evidence->gamertag);
    put_span(out, evidence->board);
    put_signed(out, evidence->mode);
    put_signed(out, evidence->rating);
    put_span(out, evidence->columns);
    put_span(out, evidence->ghost);
}

bool evidence_get(struct span bytes, struct evidence *evidence)
{
    struct reader in = reader_of(bytes);
    evidence->kind = (enum evidence_kind)get_bounded(&in, EVIDENCE_KINDS - 1);
    evidence->game_version = get_span(&in);
    evidence->detail = get_span(&in);
    get_copy(&in, &evidence->session, sizeof evidence->session);
    evidence->gamertag = get_span(&in);
    evidence->board = get_span(&in);
    evidence->mode = (int32_t)get_signed(&in);
    evidence->rating = get_signed(&in);
    evidence->columns = get_span(&in);
    evidence->ghost = get_span(&in);
    return !in.failed && is_storable_key(evidence->game_version);
}
