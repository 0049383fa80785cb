/* The server's simulator: its options, and its summary. */
#include "fuzz/server/world.h"
#include "io/json/number.h"
#include "io/system.h"

#include <stdio.h>

struct options {
    uint64_t seed;
    uint64_t seeds;
    uint64_t steps;
    bool is_traced;
};

static struct options read_options(char **words)
{
    struct options options = {.seed = 1, .seeds = 20, .steps = 500};
    for (; *words; words++) {
        uint64_t *number = NULL;
        if (strcmp(*words, "--trace") == 0) {
            options.is_traced = true;
            continue;
        }
        if (strcmp(*words, "--seed") == 0) number = &options.seed;
        if (strcmp(*words, "--seeds") == 0) number = &options.seeds;
        if (strcmp(*words, "--steps") == 0) number = &options.steps;
        if (!number || !words[1] || !number_to_uint(span_of(*++words), number) ||
            options.steps > INT32_MAX)
            give_up("the options are --seed FIRST, --seeds COUNT, --steps COUNT and --trace");
    }
    return options;
}

/* Returns how many requests there were. */
static uint64_t print_coverage(void)
{
    uint64_t total = 0;
    for (const struct move *move = moves; move->operation; move++) {
        const uint64_t *codes = coverage.codes[move - moves];
        printf("%-25s", move->operation);
        if (codes[CODE_OK] == 0 && move->kind != REFUSED) printf(" never OK;");
        for (uint32_t code = 0; code < CODES_MAX; code++) {
            if (codes[code]) printf(" %s %" PRIu64, code_name((enum wire_code)code), codes[code]);
            total += codes[code];
        }
        putchar('\n');
    }
#define PRINT_TROUBLE(name) \
    printf("%-25s %" PRIu64 "%s\n", #name, coverage.name, coverage.name ? "" : " never");
    TROUBLES(PRINT_TROUBLE)
    return total;
}

int main(int count, char **words)
{
    (void)count;
    struct options options = read_options(words + 1);
    playlog_error error;
    seed_the_salts();
    if (system_start(&error) != PLAYLOG_OK) give_up(error.message);

    struct digest head = {0};
    for (uint64_t i = 0; i < options.seeds; i++)
        head = run_seed(options.seed + i, (uint32_t)options.steps, options.is_traced);
    uint64_t requests = print_coverage();
    printf("head %016" PRIx64 "\n", load_eight(head.bytes));
    printf("%" PRIu64 " requests, %" PRIu64 " seeds passed\n", requests, options.seeds);
    return 0;
}
