/* In a cross build, the reference is a build for the machine that runs the tests. */
#include "tests/compatibility/fixtures.h"

FIXTURE_SUITE(processors);

static const char *output_of(const char *program)
{
    const struct tool_run *run = run_program(program, "", (const char *const[]){NULL});
    cr_assert_eq(run->status, 0, "%s: %s", program, run->err);
    return text("%s", run->out);
}

Test(processors, a_hundred_seeded_sessions_give_the_hashes_of_the_reference)
{
    const char *ours = output_of(SEEDED_SESSIONS);
    const char *theirs = output_of(REFERENCE_BUILD "/tests/processors/seeded-sessions");
    for (int seed = 1; seed <= 100; seed++) {
        const char *line = text("%.*s", (int)strcspn(ours, "\r\n"), ours);
        expect_text(line, text("%.*s", (int)strcspn(theirs, "\n"), theirs));
        const char *hash = strstr(line, " state ");
        cr_assert(hash, "session %d has no hash", seed);
        ours = strchr(ours, '\n') + 1;
        theirs += strcspn(theirs, "\n") + 1;
        cr_assert_null(strstr(ours, text("%.40s", hash)), "another seed ends as %d does", seed);
    }
}
