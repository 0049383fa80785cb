#include "io/lan/discovery.h"

#include "events/util/rate.h"
#include "io/system.h"

#include <sodium.h>

/* The digit is the version of all that machines send each other on a LAN. */
#define QUERY_MAGIC "playlog1?"
#define ANSWER_MAGIC "playlog1!"

enum {
    MAGIC_SIZE = sizeof QUERY_MAGIC - 1,
    ANSWER_HEAD_SIZE = MAGIC_SIZE + 8 + 2 + 4 + PROTOCOL_ID_SIZE,
};

_Static_assert(ANSWER_HEAD_SIZE + LISTING_SIZE_MAX <= QUERY_SIZE, "an answer amplifies nothing");
_Static_assert(SECRET_SIZE == crypto_shorthash_KEYBYTES, "the secret is a key of SipHash");

struct discovery_packet query_encode(lan_title title, uint64_t echo)
{
    struct discovery_packet query = {.size = QUERY_SIZE};
    struct buffer out = buffer_over(query.bytes, sizeof query.bytes);
    put_text(&out, QUERY_MAGIC);
    put_fixed(&out, title, 8);
    put_fixed(&out, echo, 8);
    return query;
}

bool answer_read(struct span bytes, struct host_answer *answer)
{
    struct reader reader = reader_of(bytes);
    if (!span_equal(get_bytes(&reader, MAGIC_SIZE), span_of(ANSWER_MAGIC))) return false;
    *answer = (struct host_answer){.echo = get_fixed(&reader, 8)};
    answer->port = (uint16_t)get_fixed(&reader, 2);
    answer->cookie = (uint32_t)get_fixed(&reader, 4);
    get_copy(&reader, &answer->machine, sizeof answer->machine);
    answer->listing = reader_rest(&reader);
    return !reader.failed && reader.left <= LISTING_SIZE_MAX && machine_id_is_set(&answer->machine);
}

/* The result is never 0, which stands for none. */
static uint32_t keyed_hash(const struct responder *responder, const void *bytes, size_t size)
{
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, bytes, size, responder->secret);
    uint32_t number = (uint32_t)load_eight(hash);
    return number ? number : 1;
}

uint32_t responder_cookie(const struct responder *responder, uint32_t ip)
{
    return keyed_hash(responder, &ip, sizeof ip);
}

uint32_t responder_token(const struct responder *responder, const struct machine_id *one,
                         const struct machine_id *other)
{
    bool is_in_order = memcmp(one, other, sizeof *one) < 0;
    const struct machine_id pair[] = {is_in_order ? *one : *other, is_in_order ? *other : *one};
    return keyed_hash(responder, pair, sizeof pair);
}

struct discovery_packet responder_answer(struct responder *responder, struct span query,
                                         uint32_t ip, int64_t now_ns)
{
    struct discovery_packet answer = {0};
    struct reader reader = reader_of(query);
    if (query.size != QUERY_SIZE ||
        !span_equal(get_bytes(&reader, MAGIC_SIZE), span_of(QUERY_MAGIC)) ||
        get_fixed(&reader, 8) != responder->title)
        return answer;
    uint32_t cookie = responder_cookie(responder, ip);
    if (!rate_allows(&responder->paid_ns[cookie % ANSWER_BUCKETS], now_ns,
                     SECOND_NS / ANSWERS_A_SECOND, ANSWER_BURST))
        return answer;

    struct buffer out = buffer_over(answer.bytes, sizeof answer.bytes);
    put_text(&out, ANSWER_MAGIC);
    put_fixed(&out, get_fixed(&reader, 8), 8);
    put_fixed(&out, responder->port, 2);
    put_fixed(&out, cookie, 4);
    put_bytes(&out, &responder->machine, sizeof responder->machine);
    put_bytes(&out, responder->listing, responder->listing_size);
    answer.size = out.size;
    return answer;
}
