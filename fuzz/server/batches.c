/* Sends requests, and checks what must hold for any response. */
#include "fuzz/server/world.h"

#include <stdio.h>

enum {
    BATCH_MAX = 8
};

static struct remembered *slot_of(uint32_t serial)
{
    return &world.remembered[serial % REMEMBERED];
}

void forget_requests(void)
{
    for (uint32_t i = 0; i < REMEMBERED; i++) {
        buffer_free(&world.remembered[i].answer);
        world.remembered[i] = (struct remembered){0};
    }
}

static void remember(const struct request *request)
{
    struct remembered *slot = slot_of(request->serial);
    slot->request = *request;
    buffer_rewind(&slot->answer, 0);
    put_bytes(&slot->answer, request->queued.response.data, request->queued.response.size);
}

static bool gives_secret(const struct move *move)
{
    return move->validator == validate_sign_in || move->validator == validate_ticket;
}

static bool needs_token(const struct move *move)
{
    return move->validator != validate_sign_in && strcmp(move->operation, "hello") != 0;
}

/* Returns whether the request got as far as its handler. */
static bool was_admitted(struct request *request)
{
    const struct server_request *queued = &request->queued;
    if (world.is_traced)
        printf("%u> %.*s\n%u< %.*s\n", world.step, SPAN_PRINT(buffer_span(&queued->body)),
               world.step, SPAN_PRINT(buffer_span(&queued->response)));
    request->code = queued->code;
    coverage.codes[request->move - moves][queued->code]++;
    if (queued->code == CODE_INTERNAL_ERROR) {
        require(world.is_troubled, "%s failed for no reason", request->move->operation);
        return false;
    }
    if (!needs_token(request->move)) return true;
    if (request->has_dead_token) return expect(request, CODE_UNAUTHENTICATED);
    if (queued->code != CODE_UNAUTHENTICATED) return true;

    /* A sign-out whose commit was unsure is served again, and finds its own work done. */
    if (world.is_troubled && request->move->validator == validate_sign_out)
        validate_sign_out(request);

    /* Only what was decided since it was written can have ended its token. */
    const struct player *player = player_of(request, request->caller);
    require(player->token_ends <= world.now ||
                span_find(buffer_span(&queued->body), span_of(player->token)) >= queued->body.size,
            "a live token was refused");
    return false;
}

/* After an unsure commit, the server finds its own record of a secret that no client received. */
static bool has_lost_secret(const struct request *request)
{
    if (!world.is_troubled || !gives_secret(request->move)) return false;
    if (request->code != CODE_DUPLICATE_REQUEST && request->code != CODE_UNAUTHENTICATED)
        return false;
    if (strcmp(request->move->operation, "auth.refresh") == 0) validate_sign_out(request);
    return true;
}

static void validate_answer(void *context, struct server_request *queued)
{
    (void)context;
    struct request *request = queued->owner;
    const struct move *move = request->move;
    if (!was_admitted(request) || has_lost_secret(request)) return;

    struct json_document answer;
    require(wire_parse(buffer_span(&queued->response), &answer) == CODE_OK, "an answer is no JSON");
    request->result = field(answer.root, "result");
    require(request->code != CODE_DUPLICATE_REQUEST, "a new id was taken for an old one");
    require(request->code == CODE_OK || json_count(request->result) == 0, "a refusal has a result");
    require(move->kind != REFUSED || request->code != CODE_OK, "%s worked", move->operation);
    if (move->validator) move->validator(request);
    if (move->kind == RECORDS) remember(request);
    json_document_free(&answer);
}

void step_batch(uint32_t size)
{
    struct request requests[BATCH_MAX];
    bool only_reads = true;
    require(size > 0 && size <= BATCH_MAX, "a batch of %u", size);
    for (uint32_t i = 0; i < size; i++) {
        requests[i] = choose_request();
        write_body(&requests[i]);
        if (i > 0) requests[i - 1].queued.next = &requests[i].queued;
        only_reads &= requests[i].move->kind == READS;
    }
    uint64_t position = read_head().position;
    box_serve(&world.box, &requests[0].queued, validate_answer, NULL);
    require(!only_reads || read_head().position == position, "a read wrote to the log");
    for (uint32_t i = 0; i < size; i++)
        server_request_free(&requests[i].queued);
}

/* Sometimes it is another account that tries the id. */
void step_retry(void)
{
    const struct remembered *first = slot_of(roll_below(&world.dice, REMEMBERED));
    struct request request = first->request;
    if (!request.move || world.now - request.first_sent >= A_DAY) return;
    if (needs_token(request.move) && one_in(&world.dice, 4)) request.caller = request.other;
    write_body(&request);

    uint64_t position = read_head().position;
    box_serve(&world.box, &request.queued, NULL, NULL);
    require(read_head().position == position, "a retried %s wrote again", request.move->operation);
    if (was_admitted(&request)) {
        bool was_secret = gives_secret(request.move) && first->request.code == CODE_OK;
        if (was_secret || request.caller != first->request.caller)
            expect(&request, CODE_DUPLICATE_REQUEST);
        else
            require(span_equal(buffer_span(&request.queued.response), buffer_span(&first->answer)),
                    "a retried %s got another answer", request.move->operation);
        coverage.retries++;
    }
    server_request_free(&request.queued);
}
