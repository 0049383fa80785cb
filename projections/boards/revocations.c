/* Ratings that have been withdrawn. */
#include "projections/boards/boards.h"

/* A key holds the target's fields in fixed places, and then its board. */
enum {
    FIXED_SIZE = 4 + 4 + 8 + 8 + SESSION_ID_SIZE
};

struct revocation_key {
    char bytes[FIXED_SIZE + PLAYLOG_KEY_MAX];
};

static struct span encode_key(const struct rating_revocation_event *target,
                              struct revocation_key *key)
{
    /* The key is large enough that this buffer never grows. */
    struct buffer out = buffer_over(key->bytes, sizeof key->bytes);
    struct session_id session = {{0}};
    struct reader given = reader_of(target->target_session);
    get_copy(&given, &session, sizeof session);
    put_fixed(&out, target->gamer, 4);
    put_fixed(&out, (uint32_t)target->mode, 4);
    put_fixed(&out, (uint64_t)target->rating, 8);
    put_fixed(&out, target->target_sequence, 8);
    put_bytes(&out, &session, sizeof session);
    put_bytes(&out, target->board.data, target->board.size);
    return buffer_span(&out);
}

struct rating_revocation_event revocation_of(struct span key, int32_t mode,
                                             const struct submission *submission)
{
    return (struct rating_revocation_event){submission->gamer,
                                            key,
                                            mode,
                                            submission->rating,
                                            submission->session,
                                            .target_sequence = submission->sequence};
}

bool boards_is_revoked(const struct boards *boards, const struct rating_revocation_event *target)
{
    if (boards->is_revoked.count == 0) return false;
    struct revocation_key key;
    uint32_t number = names_find(&boards->revocations, encode_key(target, &key));
    return number > 0 && boards->is_revoked.items[number - 1];
}

bool boards_restore_revocation(struct boards *boards, struct span key, bool is_revoked)
{
    if (!array_reserve(&boards->is_revoked, 1)) return false;
    uint32_t number = names_intern(&boards->revocations, key);
    if (number == 0) return false;
    boards->is_revoked.count = names_count(&boards->revocations);
    boards->is_revoked.items[number - 1] = is_revoked;
    return true;
}

bool boards_revoke(struct boards *boards, const struct rating_revocation_event *revocation)
{
    if (boards->has_hindsight) return true;
    struct revocation_key key;
    if (!boards_restore_revocation(boards, encode_key(revocation, &key), !revocation->undoes))
        return false;
    boards->needs_history = true;
    return true;
}
