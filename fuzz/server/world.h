/* One run of the server's simulator. */
#ifndef FUZZ_SERVER_WORLD_H
#define FUZZ_SERVER_WORLD_H

#include "events/util/dice.h"
#include "fuzz/server/box_audit.h"
#include "fuzz/server/model/model.h"
#include "fuzz/simulator/must.h"

#include <inttypes.h>

/* It is in every username, password and private text, and so must be in no commit. */
#define PRIVATE_MARK "hush-hush"
#define PASSWORD PRIVATE_MARK "-password"
#define ASSET_HASH "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"

enum {
    CODES_MAX = 32,
    MOVES_MAX = 64,
    REMEMBERED = 16,
};

enum fault {
    FAULT_NONE,
    FAULT_LOST,  /* The next commit fails. */
    FAULT_UNSURE /* It is made, and is reported to have failed. */
};

struct world {
    uint64_t seed;
    uint32_t step;
    bool is_traced;
    struct dice dice;
    struct dice entropy; /* The server draws from these dice. */
    int64_t now;
    int64_t clock_error; /* The server's clock is so many seconds ahead. */
    int64_t steady_ns;
    enum fault fault;
    bool is_troubled; /* A commit has failed, and the server may still refuse to write. */
    struct server_box box;
    uint32_t serial;
    struct names secrets;
    char ticket[PROTOCOL_HASH_DIGITS + 1]; /* This is the newest ticket. */
    uint32_t ticket_title;
    struct id ticket_match;
    bool is_ticket_spent;
    uint64_t grant;
    struct remembered {
        struct request request;
        struct buffer answer;
    } remembered[REMEMBERED]; /* They are kept by serial, for retries. */
};

extern struct world world;
extern const char *const title_ids[TITLES];

/* A move is one way to call an operation. */
struct move {
    const char *operation;
    uint32_t weight;
    enum {
        READS,
        SETS, /* It may write, but its id is not recorded. */
        RECORDS,
        REFUSED /* It is refused whatever its arguments are. */
    } kind;
    validator *validator;  /* It may be NULL. */
    const char *arguments; /* See put_placeholder. */
};

/* A NULL operation ends them. */
extern const struct move moves[];

/* clang-format off */
#define TROUBLES(IT)                                                                               \
    IT(retries) IT(lost_commits) IT(unsure_commits) IT(crashes) IT(restarts) IT(snapshots)         \
    IT(lapses) IT(redemptions) IT(bans) IT(bounds) IT(revocations) IT(erasures) IT(audits)     \
    IT(wrong_clocks) IT(changed_files)
/* clang-format on */

/* These counts cover all runs. */
struct coverage {
    uint64_t codes[MOVES_MAX][CODES_MAX];
#define DECLARE_TROUBLE(name) uint64_t name;
    TROUBLES(DECLARE_TROUBLE)
};

extern struct coverage coverage;

/* libsodium draws a password's salt itself. Call this before it starts. */
void seed_the_salts(void);

/* Runs one seed, and gives the hash of its log. */
struct digest run_seed(uint64_t seed, uint32_t steps, bool is_traced);

/* These are the steps of a run. */

void provision(void);
void step_operator(void);
void step_batch(uint32_t size);
void step_retry(void);
void forget_requests(void);

struct request choose_request(void);
void write_body(struct request *request);
struct log_head read_head(void);

/* These are the checks. One that fails ends the program. */

_Noreturn void violation(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#define require(condition, ...)                                       \
    do {                                                              \
        if (!(condition)) violation(__FILE__, __LINE__, __VA_ARGS__); \
    } while (0)

/* Returns whether that code is OK. */
bool expect(const struct request *request, enum wire_code code);

/* These return members of a response, which must be there. */
const struct json *field(const struct json *object, const char *name);
int64_t number_field(const struct json *object, const char *name);
bool flag_field(const struct json *object, const char *name);
struct id id_field(const struct json *object, const char *name);
uint32_t account_tagged(const struct json *gamertag);
void keep_secret(char copy[PROTOCOL_HASH_DIGITS + 1], const struct json *secret);

#define FOR_EACH_ITEM(item, array) \
    for (const struct json *item = json_first(array); (item); (item) = json_next(item))

#endif
