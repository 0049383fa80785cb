/* Times playlog-admin as a script would: each command is a process of its own. */
#include "service/executor/passwords.h"
#include "tests/bench/harness/process.h"
#include "tests/bench/harness/scratch.h"
#include "tests/bench/server/load.h"
#include "tests/bench/server/population.h"
#include "tests/bench/server/servers.h"
#include "tests/bench/server/subjects.h"
#include "tests/service/support/certificate.h"

#define ACCOUNTS_FILE "accounts.jsonl"

enum {
    FEW_ACCOUNTS = 10
};

static void run(const char *const *words)
{
    if (!process_wait(process_start(words, "output")).succeeded) die("%s failed", words[2]);
}

#define ADMIN(...) run((const char *const[]){ADMIN_PATH, DATABASE, __VA_ARGS__, NULL})

static void write_accounts(const char *path, const char *prefix, uint32_t first, uint32_t count)
{
    static struct password_verifier verifier;
    if (!verifier.text[0] && !verifier_make(span_of(PASSWORD), &verifier)) die("out of memory");
    FILE *file = text_create(path);
    for (uint32_t i = first; i < first + count; i++)
        text_print(file, "{\"username\":\"user-%s%s\",\"gamertag\":\"%s%s\",\"verifier\":\"%s\"}\n",
                   prefix, gamer_name(i).text, prefix, gamer_name(i).text, verifier.text);
    text_close(file);
}

static void create_store(uint32_t accounts)
{
    FILE *catalog = text_create("title/GamerServices/Achievements.json");
    text_print(catalog, "[{\"key\":\"first\",\"score\":10}]");
    text_close(catalog);
    ADMIN("provision", GAME, "title");
    write_accounts(ACCOUNTS_FILE, "", 0, accounts);
    ADMIN("import", ACCOUNTS_FILE);
}

/* An import of one account stands in for `user`, whose time is that of hashing a password. */
static double time_commands(const struct work *work, uint32_t first)
{
    enum {
        COMMANDS_A_ROUND = 6
    };
    uint32_t rounds = work->count / COMMANDS_A_ROUND + 1;
    int64_t start = clock_steady_ns();
    for (uint32_t i = first * rounds; i < (first + 1) * rounds; i++) {
        struct name known = gamer_name(work_pick(work, i, work->gamers));
        char newcomer[1 + sizeof known.text];
        (void)snprintf(newcomer, sizeof newcomer, "n%s", gamer_name(i).text);
        write_accounts(ACCOUNTS_FILE, "n", i, 1);
        ADMIN("import", ACCOUNTS_FILE);
        ADMIN("grant", GAME, newcomer, "first", "--reason", "lost");
        ADMIN("privilege", known.text, "trade", "blocked");
        ADMIN("ban", known.text, "--reason", "cheating", "--until", "7d");
        ADMIN("account", known.text);
        ADMIN("inspect");
    }
    return ns_since(start) / (rounds * COMMANDS_A_ROUND);
}

static void sample_commands(const struct work *work, double *samples, uint32_t count)
{
    scratch_enter_empty();
    create_store(work->gamers);
    if (!certificate_write(CERTIFICATE, PRIVATE_KEY)) die("cannot make a certificate");
    struct running server = {0};
    if (work->variant == COMMANDS_BESIDE_SERVER) server = playlogd_start();
    for (uint32_t i = 0; i < count; i++)
        samples[i] = time_commands(work, i);
    if (server.process) playlogd_stop(server);
}

void measure_admin_command(struct trial *trial)
{
    struct work small = trial->work;
    small.gamers = FEW_ACCOUNTS;
    double on_large[SAMPLES_MAX];
    double on_small[SAMPLES_MAX];
    uint32_t count = trial->samples_wanted;
    sample_commands(&trial->work, on_large, count);
    sample_commands(&small, on_small, count);
    for (uint32_t i = 0; i < count; i++)
        trial_record(trial, on_large[i], on_small[i]);
}

void measure_admin_import(struct trial *trial)
{
    while (trial_wants_sample(trial)) {
        scratch_enter_empty();
        write_accounts(ACCOUNTS_FILE, "", 0, trial->work.gamers);
        int64_t start = clock_steady_ns();
        ADMIN("import", ACCOUNTS_FILE);
        trial_record(trial, ns_since(start), 0);
    }
}
