#include "projections/service/siphash.h"

static uint64_t rotate(uint64_t word, int bits)
{
    return word << bits | word >> (64 - bits);
}

static inline void run_rounds(uint64_t state[4], int rounds)
{
    for (int round = 0; round < rounds; round++) {
        state[0] += state[1];
        state[2] += state[3];
        state[1] = rotate(state[1], 13) ^ state[0];
        state[3] = rotate(state[3], 16) ^ state[2];
        state[0] = rotate(state[0], 32) + state[3];
        state[2] += state[1];
        state[1] = rotate(state[1], 17) ^ state[2];
        state[3] = rotate(state[3], 21) ^ state[0];
        state[2] = rotate(state[2], 32);
    }
}

static inline void add_word(uint64_t state[4], uint64_t word)
{
    state[3] ^= word;
    run_rounds(state, 2);
    state[0] ^= word;
}

uint64_t siphash(uint64_t key_low, uint64_t key_high, struct span bytes)
{
    uint64_t state[4] = {
        key_low ^ UINT64_C(0x736f6d6570736575),
        key_high ^ UINT64_C(0x646f72616e646f6d),
        key_low ^ UINT64_C(0x6c7967656e657261),
        key_high ^ UINT64_C(0x7465646279746573),
    };
    const uint8_t *at = (const uint8_t *)bytes.data;
    size_t left = bytes.size;
    for (; left >= sizeof *state; left -= sizeof *state, at += sizeof *state)
        add_word(state, load_eight(at));
    add_word(state, (uint64_t)bytes.size << 56 | load_fixed(at, left));
    state[2] ^= 0xff;
    run_rounds(state, 4);
    return state[0] ^ state[1] ^ state[2] ^ state[3];
}
