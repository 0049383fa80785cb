/*
 * libFuzzer's entry points. FUZZ_TARGET names the target; without it, the names are listed. A seed
 * is written into the directory `corpus`. `./dev fuzz` runs each in a scratch directory.
 */
#include "fuzz/targets/targets.h"
#include "io/system.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const struct fuzz_target *target;

int LLVMFuzzerInitialize(const int *count, char ***arguments)
{
    (void)count;
    (void)arguments;
    const char *name = environment_get("FUZZ_TARGET");
    for (const struct fuzz_target *const *each = fuzz_targets; *each; each++) {
        if (!name) puts((*each)->name);
        if (name && strcmp(name, (*each)->name) == 0) target = *each;
    }
    if (!target) exit(name != NULL);

    playlog_error error;
    struct buffer seed = {0};
    require(system_start(&error) == PLAYLOG_OK);
    target->put_seed(&seed);
    write_scratch_file("corpus/seed", buffer_span(&seed));
    buffer_free(&seed);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    target->run((struct span){(const char *)data, size});
    return 0;
}
