/* One seed's run: requests, and between them all that can befall a server. */
#include "fuzz/server/world.h"
#include "fuzz/simulator/files.h"
#include "io/log/changes.h"
#include "io/log/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct world world;
struct model model;
struct coverage coverage;

static void must(playlog_result result)
{
    require(result == PLAYLOG_OK, "%s", world.box.error.message);
}

struct log_head read_head(void)
{
    struct log_head head;
    must(log_read_head(world.box.log, &head, &world.box.error));
    return head;
}

static struct server_request serve_one(struct server_request queued)
{
    box_serve(&world.box, &queued, NULL, NULL);
    server_request_free(&queued);
    return queued;
}

/* Lets the server catch up with the log and the clock, and get over a failed commit. */
static void settle(void)
{
    for (uint32_t tries = 0;
         !serve_one((struct server_request){.kind = REQUEST_STATISTICS}).statistics.is_ready;) {
        require(world.is_troubled && ++tries < 3, "the server does not become ready");
        world.steady_ns += INT64_C(2000000000);
    }
    world.is_troubled = false;
    check_members(executor_tables(&world.box.dispatcher.executor));
}

static void step_clock(void)
{
    static const int64_t leaps[] = {LEASE_LENGTH + 1, 900, AN_HOUR, A_DAY, A_WEEK, FAMILY_SECONDS};
    int64_t seconds = roll_between(&world.dice, 1, 20);
    if (one_in(&world.dice, 12)) seconds = leaps[roll_below(&world.dice, COUNT_OF(leaps))];
    if (world.is_traced) printf("%u: %" PRId64 " s pass\n", world.step, seconds);
    /* A running server looks at its clock often, so that it takes no silence for downtime. */
    const int64_t stride = 7 * (int64_t)AN_HOUR;
    for (int64_t left = seconds; left > 0; left -= stride) {
        world.now += left < stride ? left : stride;
        settle();
    }
    require(seconds <= LEASE_LENGTH ||
                ALL_ROWS(executor_tables(&world.box.dispatcher.executor), match).count == 0,
            "a match has outlived its leases");
}

/* An unsure commit holds only one request, because its effects show before its response. */
static void step_fault(void)
{
    bool is_unsure = one_in(&world.dice, 3);
    world.fault = is_unsure ? FAULT_UNSURE : FAULT_LOST;
    step_batch(is_unsure ? 1 : 6);
    world.fault = FAULT_NONE;
    if (one_in(&world.dice, 2)) step_batch(4);
}

static void step_restart(void)
{
    struct server_box *box = &world.box;
    if (!log_excerpt(box->log) && one_in(&world.dice, 2)) {
        struct history history = {.log = box->log, .uses_snapshots = true};
        must(history_save_snapshot(&history, &box->dispatcher.executor.state, &box->error));
        coverage.snapshots++;
    }
    bool has_crashed = one_in(&world.dice, 2);
    if (world.is_traced) printf("%u: %s\n", world.step, has_crashed ? "crash" : "restart");
    must(box_restart(box, has_crashed));
    coverage.crashes += has_crashed;
    coverage.restarts += !has_crashed;
    world.grant = 0;
}

/* The model stays as it is. Whoever comes first must notice: a request, the operator or a check. */
static void step_change_files(void)
{
    struct log *log = world.box.log;
    if (log_excerpt(log)) return;
    if (one_in(&world.dice, 3)) {
        copy_store_file(log);
        return;
    }
    struct log_head before = read_head();
    enum file_change change = roll_below(&world.dice, FILE_CHANGES);
    if (world.is_traced) printf("%u: the files change in way %d\n", world.step, change);
    change_store_files(log, change, &world.dice);
    if (one_in(&world.dice, 2))
        step_batch(4);
    else if (one_in(&world.dice, 2))
        step_operator();
    settle();

    struct path data;
    must(path_format(&data, &world.box.error, "%s/" DATA_FILE, log_directory(log)));
    require(file_status(data.text).kind == FILE_REGULAR, "the data file is not written again");
    require(read_head().position >= before.position, "the log has become shorter");
    coverage.changed_files++;
}

static void lose_token(struct player *player)
{
    memset(player->token, '0', PROTOCOL_HASH_DIGITS);
    player->token_ends = 0;
}

/* Access tokens expire by the clock. Those that it ended while it was ahead must work again. */
static void step_wrong_clock(void)
{
    /* A short jump cannot be told from downtime, if a restart is in it or has had as much. */
    bool is_short = one_in(&world.dice, 2) && world.box.dispatcher.clock.downtime < CLOCK_JUMP_MIN;
    int64_t error = is_short ? roll_between(&world.dice, 1, 30) << roll_between(&world.dice, 7, 16)
                             : roll_between(&world.dice, 1, 30) * A_YEAR;
    world.clock_error = one_in(&world.dice, 2) ? error : -error;
    if (world.is_traced) printf("%u: %" PRId64 " s wrong\n", world.step, world.clock_error);
    struct player before[ACCOUNTS * TITLES];
    for (uint32_t i = 0; i < COUNT_OF(before); i++) {
        struct player *player = &model.accounts[i / TITLES].in[i % TITLES];
        before[i] = *player;
        if (world.clock_error > 0) lose_token(player);
    }
    for (int64_t left = roll_between(&world.dice, 1, 6); left > 0; left--) {
        if (!is_short && one_in(&world.dice, 8)) step_restart();
        step_batch(4);
    }
    for (uint32_t i = 0; i < COUNT_OF(before); i++) {
        struct player *player = &model.accounts[i / TITLES].in[i % TITLES];
        if (world.clock_error > 0 && player->token_ends == 0) {
            memcpy(player->token, before[i].token, sizeof player->token);
            player->token_ends = before[i].token_ends;
        } else if (world.clock_error < 0 && strcmp(player->token, before[i].token) != 0) {
            lose_token(player);
        }
    }
    world.clock_error = 0;
    coverage.wrong_clocks++;
}

static void step_relay(void)
{
    if (world.grant != 0) {
        serve_one((struct server_request){.kind = REQUEST_CHECK_GRANT, .grant = world.grant});
        serve_one((struct server_request){.kind = REQUEST_END_GRANT, .grant = world.grant});
    }
    uint32_t title = one_in(&world.dice, 8) ? !world.ticket_title : world.ticket_title;
    struct server_request queued = {.kind = REQUEST_REDEEM};
    (void)snprintf(queued.game, sizeof queued.game, "%s", title_ids[title]);
    memcpy(queued.secret, world.ticket, sizeof world.ticket);
    queued = serve_one(queued);
    world.grant = queued.grant;
    if (queued.code == CODE_NOT_AUTHORIZED) return;
    require(queued.code == CODE_OK, "a redemption gave %s", code_name(queued.code));
    require(title == world.ticket_title, "a ticket was redeemed in another title");
    require(!world.is_ticket_spent, "a ticket was redeemed twice");
    world.is_ticket_spent = true;
    put_match_at_risk(title, world.ticket_match); /* The grant's end will cut a lease short. */
    coverage.redemptions++;
}

static bool holds(struct span bytes, struct span wanted)
{
    return span_find(bytes, wanted) < bytes.size;
}

static void check_secrecy(void)
{
    struct scan scan = scan_after(world.box.log, 0);
    struct buffer all = {0};
    for (const struct commit *commit = NULL;;) {
        must(scan_next(&scan, &commit, &world.box.error));
        if (!commit) break;
        put_bytes(&all, commit->events.data, commit->events.size);
    }
    struct span events = buffer_span(&all);
    require(holds(events, span_of(title_ids[0])), "the search cannot see into commits");
    require(!holds(events, span_of(PRIVATE_MARK)), "a commit holds private text");
    require(!holds(events, span_of("$argon2")), "a commit holds a verifier");
    require(!holds(events, span_of("Gamer0-")), "a commit holds a gamertag");
    for (size_t at = 0, digits = 0; at < events.size; at++) {
        digits = is_lower_hex((struct span){events.data + at, 1}) ? digits + 1 : 0;
        if (digits < PROTOCOL_HASH_DIGITS) continue;
        struct span run = {events.data + at + 1 - PROTOCOL_HASH_DIGITS, PROTOCOL_HASH_DIGITS};
        require(!names_find(&world.secrets, run), "a commit holds a token or a ticket");
    }
    buffer_free(&all);
    scan_free(&scan);
}

static void audit(void)
{
    const char *fault = box_audit(&world.box);
    require(!fault, "%s", fault);
    coverage.audits++;
}

static void step(void)
{
    uint32_t chance = roll_below(&world.dice, 200);
    if (chance < 2)
        step_restart();
    else if (chance < 5)
        step_fault();
    else if (chance < 12)
        step_operator();
    else if (chance < 22)
        step_relay();
    else if (chance < 34)
        step_clock();
    else if (chance < 48)
        step_retry();
    else if (chance < 50)
        step_wrong_clock();
    else if (chance < 56)
        step_change_files();
    else
        step_batch((uint32_t)roll_between(&world.dice, 1, 8));
    settle();
}

static void free_world(void)
{
    box_close(&world.box);
    forget_requests();
    names_free(&world.secrets);
    free(model.epochs.items);
    free(model.ratings.items);
    for (uint32_t i = 0; i < ACCOUNTS; i++)
        free(model.accounts[i].party_invitations.items);
}

struct digest run_seed(uint64_t seed, uint32_t steps, bool is_traced)
{
    bool is_on_disk = seed % 3 == 0;
    struct path scratch;
    /* Two runs of one seed at once must not draw the same directory. */
    world.entropy.state = (uint64_t)getpid();
    if (is_on_disk) must(directory_create_scratch(&scratch, &world.box.error));
    world = (struct world){seed, 0, is_traced, {seed}, {~seed}, .now = 1800000000};
    model = (struct model){0};
    struct log *log = NULL;
    if (is_on_disk) {
        struct path store;
        must(path_format(&store, &world.box.error, "%s/store", scratch.text));
        must(log_open(store.text, LOG_CREATE, &log, &world.box.error));
    } else {
        must(log_open_memory("simulated", 0, &log, &world.box.error));
    }
    must(box_open(&world.box, log));
    provision();
    settle();
    for (world.step = 1; world.step <= steps; world.step++) {
        step();
        if (world.step % 250 == 0 || world.step == steps) audit();
    }
    check_secrecy();
    struct digest hash = read_head().hash;
    free_world();
    if (is_on_disk) directory_remove_tree(scratch.text);
    return hash;
}
