#include "io/system/program/sandbox.h"

int sandbox_run(const char *const *words, const struct sandbox *sandbox, struct sandbox_end *end)
{
    (void)words;
    (void)sandbox;
    *end = (struct sandbox_end){.lacking = "Linux's namespaces"};
    return ENOSYS;
}
