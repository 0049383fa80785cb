/*
 * The events of boards that ask for proof. events/schema/events.h says how they are declared, and
 * docs/proofs.md what they are for. A rating goes by its identity, as in events/schema/sync.h.
 */
#ifndef EVENTS_SCHEMA_PROOF_H
#define EVENTS_SCHEMA_PROOF_H

/* clang-format off */
#define PROOF_EVENTS(EVENT, FIELD)                                                                 \
    /* A title's file asks for proof from the ratings that would enter this board's `top` rows. */ \
    EVENT(370, board_proof, CORE, PART, STORED, FIELD(text, key) FIELD(u32, top))                  \
    /* That holds in all modes of the board, for the ratings after the position `since`. */        \
    EVENT(371, proof_rule, SERVER, DERIVED, STORED,                                                \
          FIELD(flag, gone) FIELD(u32, title) FIELD(key, key) FIELD(u32, top) FIELD(u64, since)    \
          FIELD(flag, shows_pending))                                                              \
    /* A rating's recording has come, and has this verdict from that version of the game.          \
     * `recording` and `ghost` are the ids of uploads. No text here comes from a player. */        \
    EVENT(372, proof, SERVER, DERIVED, STORED,                                                     \
          FIELD(flag, gone) FIELD(u32, title) FIELD(gamer, gamer) FIELD(bytes, session)            \
          FIELD(u64, sequence) FIELD(verdict, verdict) FIELD(text, reason)                         \
          FIELD(text, game_version) FIELD(text, recording) FIELD(text, ghost))                     \
    /* The fold keeps this row for each rating that is, or may yet be, a gamer's row on such a     \
     * board. `rated_as` is the key that the game gave, and `standing` a claim_standing. */        \
    EVENT(373, claim, SERVER, DERIVED, STORED,                                                     \
          FIELD(u32, title) FIELD(gamer, gamer) FIELD(bytes, session) FIELD(u64, sequence)         \
          FIELD(key, board) FIELD(i32, mode) FIELD(u32, season) FIELD(key, rated_as)               \
          FIELD(i64, rating) FIELD(columns, columns) FIELD(u32, standing))                         \
    /* The next rank of a page is proven, or else pending. */                                      \
    EVENT(374, proof_row, ROW, INPUT, SESSION, FIELD(flag, is_proven) FIELD(text, ghost))          \
    /* The reader has this rating, which the page's board does not show until it is proven. */     \
    EVENT(375, withheld_row, ROW, INPUT, SESSION, FIELD(i64, rating))
/* clang-format on */

#endif
