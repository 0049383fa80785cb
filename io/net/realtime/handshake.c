/* Neither libsodium, libcurl nor wslay offers the SHA-1 that this needs. It guards no secret. */
#include "io/net/realtime/handshake.h"

#include "io/system.h"

#include <sodium.h>

#define KEY_SUFFIX "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"

enum {
    BLOCK_SIZE = 64,
    ROUNDS = 80,
    SHA1_WORDS = 5,
    SHA1_SIZE = 4 * SHA1_WORDS,
    PROOF_SIZE = sodium_base64_ENCODED_LEN(SHA1_SIZE, sodium_base64_VARIANT_ORIGINAL),
};

struct handshake_key handshake_new_key(void)
{
    uint8_t nonce[16];
    struct handshake_key key;
    random_bytes(nonce, sizeof nonce);
    sodium_bin2base64(key.text, sizeof key.text, nonce, sizeof nonce,
                      sodium_base64_VARIANT_ORIGINAL);
    return key;
}

static uint32_t rotate(uint32_t word, unsigned bits)
{
    return word << bits | word >> (32 - bits);
}

static uint32_t mix(size_t round, uint32_t b, uint32_t c, uint32_t d)
{
    if (round < 20) return ((b & c) | (~b & d)) + 0x5a827999U;
    if (round < 40) return (b ^ c ^ d) + 0x6ed9eba1U;
    if (round < 60) return ((b & c) | (b & d) | (c & d)) + 0x8f1bbcdcU;
    return (b ^ c ^ d) + 0xca62c1d6U;
}

static void sha1_add_block(uint32_t hash[SHA1_WORDS], const uint8_t block[BLOCK_SIZE])
{
    uint32_t words[ROUNDS] = {0};
    for (size_t i = 0; i < BLOCK_SIZE; i++)
        words[i / 4] = words[i / 4] << 8 | block[i];
    for (size_t i = BLOCK_SIZE / 4; i < ROUNDS; i++)
        words[i] = rotate(words[i - 3] ^ words[i - 8] ^ words[i - 14] ^ words[i - 16], 1);

    uint32_t state[SHA1_WORDS];
    memcpy(state, hash, sizeof state);
    for (size_t round = 0; round < ROUNDS; round++) {
        uint32_t next = rotate(state[0], 5) + mix(round, state[1], state[2], state[3]) + state[4] +
                        words[round];
        state[1] = rotate(state[1], 30);
        memmove(&state[1], &state[0], sizeof state - sizeof state[0]);
        state[0] = next;
    }
    for (size_t i = 0; i < SHA1_WORDS; i++)
        hash[i] += state[i];
}

static void write_proof(const struct handshake_key *key, char proof[PROOF_SIZE])
{
    /* Padded, the key and its suffix make two blocks, which end in their length in bits. */
    const size_t size = HANDSHAKE_KEY_SIZE + sizeof KEY_SUFFIX - 1;
    uint8_t padded[2 * BLOCK_SIZE] = {0};
    memcpy(padded, key->text, HANDSHAKE_KEY_SIZE);
    memcpy(padded + HANDSHAKE_KEY_SIZE, KEY_SUFFIX, sizeof KEY_SUFFIX);
    padded[size] = 0x80;
    padded[sizeof padded - 2] = (uint8_t)(8 * size >> 8);
    padded[sizeof padded - 1] = (uint8_t)(8 * size);

    uint32_t hash[SHA1_WORDS] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};
    sha1_add_block(hash, padded);
    sha1_add_block(hash, padded + BLOCK_SIZE);
    uint8_t bytes[SHA1_SIZE];
    for (size_t i = 0; i < SHA1_SIZE; i++)
        bytes[i] = (uint8_t)(hash[i / 4] >> (24 - 8 * (i % 4)));
    sodium_bin2base64(proof, PROOF_SIZE, bytes, sizeof bytes, sodium_base64_VARIANT_ORIGINAL);
}

static bool is_blank(char letter)
{
    return letter == ' ' || letter == '\t';
}

/* `opening` is a line break, a field's name and its colon. Empty if there is no such field. */
static struct span find_field(struct span head, struct span opening)
{
    for (size_t at = 0; at + opening.size <= head.size; at++) {
        if (!span_equal_ignoring_case((struct span){head.data + at, opening.size}, opening))
            continue;
        size_t start = at + opening.size;
        while (start < head.size && is_blank(head.data[start]))
            start++;
        size_t end = start;
        while (end < head.size && head.data[end] != '\r' && !is_blank(head.data[end]))
            end++;
        return (struct span){head.data + start, end - start};
    }
    return span_of("");
}

bool handshake_is_accepted(struct span head, const struct handshake_key *key)
{
    char proof[PROOF_SIZE];
    write_proof(key, proof);
    return span_find(head, span_of("HTTP/1.1 101 ")) == 0 &&
           span_equal(find_field(head, span_of("\r\nSec-WebSocket-Accept:")), span_of(proof));
}
