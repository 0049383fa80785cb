#include "tests/cluster/support/database.h"
#include "tests/replay/tool.h"

SANDBOXED_SUITE(cluster_checker);

Test(cluster_checker, a_short_round_of_faults_breaks_no_promise)
{
    if (!database_is_installed()) cr_skip_test("PostgreSQL is missing");
    const struct tool_run *run =
        run_program(CHECKER_PATH, "", WORDS("isolate,stop,freeze,failover", "1"));
    cr_assert_eq(run->status, 0, "%s%s", run->out, run->err);
}
