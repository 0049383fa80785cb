#include "tests/bench/server/players.h"

#include "io/file.h"
#include "service/transport/text.h"
#include "tests/bench/harness/scratch.h"
#include "tests/bench/harness/trial.h"
#include "tests/bench/server/population.h"
#include "tests/bench/server/servers.h"
#include "tests/service/support/certificate.h"

#include <inttypes.h>
#include <stdlib.h>

#define CREDENTIALS "credentials"
#define BOARD "\"key\":\"" BOARD_KEY "\",\"mode\":0"

static uint32_t pick(struct players *players, uint32_t limit)
{
    return work_pick(&players->work, players->requests++ + ((uint64_t)players->run << 32), limit);
}

/* Writes a request up to the inside of `args`, which the caller fills and end_request closes. */
static void begin_request(struct players *players, const struct player_slot *slot,
                          const char *operation, struct buffer *body)
{
    put_format(body,
               "{\"v\":1,\"id\":\"%08" PRIx32 "-%" PRIu64 "\",\"game\":\"" GAME
               "\",\"op\":\"%s\",\"token\":\"%s\",\"args\":{",
               players->run, players->requests++, operation, players->signed_in[slot->gamer].token);
}

static void end_request(struct buffer *body)
{
    put_bytes(body, "}}", 2);
}

void copy_digits(char *to, size_t count, struct span body, const char *start)
{
    size_t at = span_find(body, span_of(start));
    if (at == SIZE_MAX || body.size - at < strlen(start) + count) die("an answer lacks %s", start);
    memcpy(to, body.data + at + strlen(start), count);
}

static void put_sign_in(void *context, uint32_t connection, struct buffer *body)
{
    struct players *players = context;
    struct player_slot *slot = &players->slots[connection];
    slot->gamer = (uint32_t)players->requests;
    begin_request(players, slot, "auth.login", body);
    put_format(body, "\"username\":\"%s\",\"password\":\"" PASSWORD "\"",
               gamer_name(slot->gamer).text);
    end_request(body);
}

static void take_sign_in(void *context, uint32_t connection, struct span body)
{
    struct players *players = context;
    struct credentials *credentials = &players->signed_in[players->slots[connection].gamer];
    copy_digits(credentials->id, ID_DIGITS, body, "\"userId\":\"");
    copy_digits(credentials->token, TOKEN_DIGITS, body, "\"token\":\"");
}

static struct players players_of(const struct work *work)
{
    return (struct players){
        .work = *work,
        .signed_in_count = work->gamers < SIGNED_IN_MAX ? work->gamers : SIGNED_IN_MAX,
        .run = random_number(),
    };
}

static void create_and_sign_in(const struct work *work)
{
    if (!certificate_write(CERTIFICATE, PRIVATE_KEY)) die("cannot make a certificate");
    population_create(work);
    struct players players = players_of(work);
    players.signed_in = must_allocate(players.signed_in_count, sizeof *players.signed_in);
    struct running server = playlogd_start();
    load_run(&(struct load){.port = server.port,
                            .count = players.signed_in_count,
                            .put_request = put_sign_in,
                            .take_response = take_sign_in,
                            .context = &players});
    playlogd_stop(server);

    size_t size = players.signed_in_count * sizeof *players.signed_in;
    MUST(file_replace(CREDENTIALS, (struct span){(char *)players.signed_in, size}, SYNCED,
                      &failure));
    free(players.signed_in);
}

struct players players_enter(const struct work *work)
{
    /* No row measures signing in, and at its real cost that would take hours. */
    if (setenv("PLAYLOG_PASSWORD_COST", "minimum", 1) != 0) die("out of memory");
    scratch_enter_shared("served", work, create_and_sign_in);
    struct buffer file = {0};
    MUST(file_read(CREDENTIALS, SIZE_MAX, &file, &failure));
    struct players players = players_of(work);
    players.signed_in = (struct credentials *)file.data;
    return players;
}

static void put_page(struct players *players, const struct player_slot *slot, struct buffer *body)
{
    begin_request(players, slot, "leaderboards.read", body);
    put_format(body, BOARD ",\"start\":0,\"size\":%d,\"pivot\":\"%s\"", PAGE_SIZE,
               gamer_name(pick(players, players->work.gamers)).text);
}

static struct name someone_else(struct players *players, const struct player_slot *slot)
{
    uint32_t gamers = players->work.gamers;
    return gamer_name((slot->gamer + 1 + pick(players, gamers - 1)) % gamers);
}

static void put_gameplay_begin(struct players *players, struct player_slot *slot,
                               struct buffer *body)
{
    begin_request(players, slot, "leaderboards.game.begin", body);
    put_format(body, "\"kind\":\"local\",\"participants\":[\"%s\"]",
               players->signed_in[slot->gamer].token);
    memset(slot->gameplay, '0', ID_DIGITS); /* An echo never replaces it. */
}

static void put_gameplay_end(struct players *players, struct player_slot *slot, struct buffer *body)
{
    begin_request(players, slot, "leaderboards.game.commit", body);
    put_format(body,
               "\"gameplay\":\"%s\",\"entries\":[{\"userId\":\"%s\"," BOARD ",\"rating\":%" PRIu32
               ",\"columns\":{}}]",
               slot->gameplay, players->signed_in[slot->gamer].id, pick(players, INT32_MAX));
    slot->gameplay[0] = '\0';
}

/* Of 20 requests, 14 read. Two award, two review, and two rate: a begin and then its commit. */
static void put_next_of_mix(struct players *players, struct player_slot *slot, struct buffer *body)
{
    uint32_t lot = pick(players, 19);
    if (lot < 4) {
        put_page(players, slot, body);
    } else if (lot < 7) {
        begin_request(players, slot, "profile.get", body);
        put_format(body, "\"gamertag\":\"%s\"", someone_else(players, slot).text);
    } else if (lot < 10) {
        begin_request(players, slot, "auth.ping", body);
    } else if (lot < 12) {
        begin_request(players, slot, "friends.list", body);
    } else if (lot < 14) {
        begin_request(players, slot, "achievements.list", body);
    } else if (lot < 16) {
        begin_request(players, slot, "achievements.award", body);
        put_format(body, "\"key\":\"%s\"", subject_name(pick(players, ACHIEVEMENT_COUNT)).text);
    } else if (lot < 18) {
        begin_request(players, slot, "reviews.submit", body);
        put_format(body, "\"gamertag\":\"%s\",\"rating\":\"prefer\"",
                   someone_else(players, slot).text);
    } else {
        put_gameplay_begin(players, slot, body);
    }
}

/* Ends the connection's open game, or else makes a request as a new player. */
static void put_next(struct players *players, uint32_t connection, struct buffer *body,
                     void (*put_new)(struct players *, struct player_slot *, struct buffer *))
{
    struct player_slot *slot = &players->slots[connection];
    if (slot->gameplay[0]) {
        put_gameplay_end(players, slot, body);
    } else {
        slot->gamer = pick(players, players->signed_in_count);
        put_new(players, slot, body);
    }
    end_request(body);
}

static void put_mix(void *context, uint32_t connection, struct buffer *body)
{
    put_next(context, connection, body, put_next_of_mix);
}

static void take_mix(void *context, uint32_t connection, struct span body)
{
    struct players *players = context;
    struct player_slot *slot = &players->slots[connection];
    if (slot->gameplay[0]) copy_digits(slot->gameplay, ID_DIGITS, body, "\"gameplay\":\"");
}

struct load players_mix(struct players *players, uint16_t port)
{
    memset(players->slots, 0, sizeof players->slots);
    return (struct load){.port = port,
                         .count = players->work.count,
                         .put_request = put_mix,
                         .take_response = take_mix,
                         .context = players};
}

static void put_scoring(void *context, uint32_t connection, struct buffer *body)
{
    put_next(context, connection, body, put_gameplay_begin);
}

struct load players_scoring(struct players *players, uint16_t port)
{
    return (struct load){.port = port,
                         .count = 2 * players->work.count,
                         .put_request = put_scoring,
                         .take_response = take_mix,
                         .context = players};
}

static void put_paging(void *context, uint32_t connection, struct buffer *body)
{
    struct players *players = context;
    struct player_slot *slot = &players->slots[connection];
    slot->gamer = pick(players, players->signed_in_count);
    put_page(players, slot, body);
    end_request(body);
}

static void take_paging(void *context, uint32_t connection, struct span body)
{
    (void)connection;
    const struct players *players = context;
    char total[32];
    (void)snprintf(total, sizeof total, "\"total\":%" PRIu32, players->work.gamers);
    if (span_find(body, span_of(total)) == SIZE_MAX) die("a page is %.*s", SPAN_PRINT(body));
}

struct load players_paging(struct players *players, uint16_t port)
{
    return (struct load){.port = port,
                         .count = players->work.count,
                         .put_request = put_paging,
                         .take_response = take_paging,
                         .context = players};
}

struct raw_connection players_open_channel(const struct players *players, uint32_t index,
                                           uint16_t port)
{
    struct buffer hello = {0};
    put_format(&hello, "{\"v\":1,\"id\":\"idle\",\"game\":\"" GAME "\",\"token\":\"%s\"}",
               players->signed_in[index % players->signed_in_count].token);
    struct raw_connection raw = load_connect(port);
    struct frame welcome;
    if (!raw_upgrade(&raw, "/cna/v1/events") ||
        !raw_send_frame(&raw, FRAME_FINAL | FRAME_TEXT, buffer_span(&hello)) ||
        !raw_read_message(&raw, &welcome) || welcome.opcode != FRAME_TEXT)
        die("event channel %" PRIu32 " was refused", index);
    buffer_free(&hello);
    return raw;
}
