/* Measures the making, the keeping and the deleting of accounts, on a server that has many. */
#include "io/log/read.h"
#include "service/transport/text.h"
#include "tests/bench/harness/process.h"
#include "tests/bench/harness/scratch.h"
#include "tests/bench/server/players.h"
#include "tests/bench/server/population.h"
#include "tests/bench/server/servers.h"
#include "tests/bench/server/subjects.h"
#include "tests/service/support/certificate.h"

#include <inttypes.h>

enum {
    FEW_ACCOUNTS = 10
};

static void enter_open_store(const struct work *work, void (*populate)(const struct work *work))
{
    scratch_enter_empty();
    if (!certificate_write(CERTIFICATE, PRIVATE_KEY)) die("cannot make a certificate");
    populate(work);
    const char *const command[] = {ADMIN_PATH, DATABASE, "sign-up", GAME, "open", NULL};
    if (!process_wait(process_start(command, "output")).succeeded) die("sign-up stays closed");
}

static void put_sign_up(void *count, uint32_t connection, struct buffer *body)
{
    (void)connection;
    uint32_t number = ++*(uint32_t *)count;
    put_format(body,
               "{\"v\":1,\"id\":\"a\",\"game\":\"" GAME "\",\"op\":\"playlog.signUp\",\"args\":{"
               "\"machineKey\":\"%064" PRIx32 "\",\"gamertag\":\"new-%" PRIu32 "\"}}",
               number, number);
}

static void sample_sign_ups(const struct work *work, double *samples, uint32_t count)
{
    enter_open_store(work, population_create);
    struct running server = playlogd_start();
    uint32_t made = 0;
    struct load load = {server.port, .count = work->count, put_sign_up, .context = &made};
    for (uint32_t i = 0; i < count; i++)
        samples[i] = load_run(&load);
    playlogd_stop(server);
}

void measure_sign_up(struct trial *trial)
{
    struct work small = trial->work;
    small.gamers = FEW_ACCOUNTS;
    double on_large[SAMPLES_MAX];
    double on_small[SAMPLES_MAX];
    uint32_t count = trial->samples_wanted;
    sample_sign_ups(&trial->work, on_large, count);
    sample_sign_ups(&small, on_small, count);
    for (uint32_t i = 0; i < count; i++)
        trial_record(trial, on_large[i], on_small[i]);
}

void measure_player_memory(struct trial *trial)
{
    enter_open_store(&trial->work, population_create_unranked);
    struct running server = playlogd_start();
    uint32_t made = 0;
    struct load load = {server.port, .count = trial->work.count, put_sign_up, .context = &made};
    while (trial_wants_sample(trial)) {
        double before = (double)resident_bytes(server.process);
        load_run(&load);
        trial_record(trial, ((double)resident_bytes(server.process) - before) / load.count, 0);
    }
    playlogd_stop(server);
}

/* Sends the body, empties it, and returns the response, which must say OK. */
static struct span ask(struct raw_connection *connection, struct buffer *body)
{
    struct raw_response response;
    if (!raw_post(connection, buffer_span(body), &response) ||
        span_find(response.body, span_of("\"OK\"")) == SIZE_MAX)
        die("%.*s has failed", SPAN_PRINT(buffer_span(body)));
    buffer_free(body);
    return response.body;
}

/* The first sign-in has the server read every username. */
static void sign_in_once(struct running server)
{
    struct raw_connection connection = load_connect(server.port);
    struct buffer body = {0};
    put_format(&body,
               "{\"v\":1,\"id\":\"a\",\"game\":\"" GAME "\",\"op\":\"auth.login\",\"args\":{"
               "\"username\":\"%s\",\"password\":\"" PASSWORD "\"}}",
               gamer_name(0).text);
    ask(&connection, &body);
    raw_close(&connection);
}

void measure_account_memory(struct trial *trial)
{
    enter_open_store(&trial->work, population_create_unranked);
    while (trial_wants_sample(trial)) {
        struct running server = playlogd_start();
        sign_in_once(server);
        trial_record(trial, (double)resident_bytes(server.process) / trial->work.gamers, 0);
        playlogd_stop(server);
    }
}

static struct credentials sign_up(struct raw_connection *connection, uint32_t *made)
{
    struct buffer body = {0};
    struct credentials credentials = {0};
    put_sign_up(made, 0, &body);
    copy_digits(credentials.token, TOKEN_DIGITS, ask(connection, &body), "\"token\":\"");
    return credentials;
}

static double time_request(struct raw_connection *connection, const struct credentials *caller,
                           const char *operation)
{
    struct buffer body = {0};
    put_format(&body,
               "{\"v\":1,\"id\":\"a\",\"game\":\"" GAME
               "\",\"op\":\"%s\",\"token\":\"%s\",\"args\":{}}",
               operation, caller->token);
    int64_t start = clock_steady_ns();
    ask(connection, &body);
    return ns_since(start);
}

static bool is_last_name_erased(void)
{
    struct log *log = NULL;
    struct names gamers = {0};
    MUST(log_open(DATABASE, LOG_EXISTING, &log, &failure));
    MUST(log_read_gamers(log, 0, &gamers, &failure));
    bool is_erased = names_get(&gamers, names_count(&gamers)).size == 0;
    names_free(&gamers);
    log_close(log);
    return is_erased;
}

/* The scrub of the data file follows the name, so the reads go on for one more second. */
static double time_longest_wait(struct running server, uint32_t *made)
{
    struct raw_connection connection = load_connect(server.port);
    struct credentials reader = sign_up(&connection, made);
    struct credentials leaver = sign_up(&connection, made);
    double longest = time_request(&connection, &leaver, "playlog.deleteAccount");
    for (bool is_erased = false, is_over = false; !is_over; is_erased = is_last_name_erased()) {
        for (int64_t start = clock_steady_ns(); ns_since(start) < 1e9;) {
            double wait = time_request(&connection, &reader, "auth.ping");
            if (wait > longest) longest = wait;
        }
        is_over = is_erased;
    }
    raw_close(&connection);
    return longest;
}

void measure_deletion_wait(struct trial *trial)
{
    enter_open_store(&trial->work, population_create);
    for (uint32_t made = 0; trial_wants_sample(trial);) {
        struct running server = playlogd_start();
        trial_record(trial, time_longest_wait(server, &made), 0);
        playlogd_stop(server);
    }
}
