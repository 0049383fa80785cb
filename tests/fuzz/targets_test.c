#include "fuzz/targets/targets.h"
#include "tests/support/sandbox.h"

SANDBOXED_SUITE(fuzz);

/* A target aborts on a broken promise, and a sanitizer on a bad access. */

Test(fuzz, each_target_takes_its_seed_and_parts_of_it)
{
    for (const struct fuzz_target *const *target = fuzz_targets; *target; target++) {
        struct buffer seed = {0};
        (*target)->put_seed(&seed);
        cr_assert(seed.size > 0 && !seed.failed, "%s", (*target)->name);
        for (size_t eighths = 0; eighths <= 8; eighths++)
            (*target)->run((struct span){seed.data, seed.size * eighths / 8});
        buffer_free(&seed);
    }
}
