/* The second half of `forget`: the account is gone, and its text leaves the store's files. */
#include "io/system/program/memory.h"
#include "service/console/actions/action.h"
#include "service/console/pages/pages.h"
#include "service/corrections/cluster.h"
#include "service/queue/eraser.h"

static playlog_result wipe(void *context, playlog_error *error)
{
    struct console *console = context;
    struct log *log = console->follower.log;
    playlog_error copy_problem = {0};
    TRY(finish_erasures_anywhere(log, &(struct erasures){0}, &copy_problem, error));
    replace_snapshot(log);
    executor_rebuild_index(log_directory(log));
    memory_release();
    if (copy_problem.result != PLAYLOG_OK) *error = copy_problem;
    return copy_problem.result;
}

static void end_wiping(void *context, const playlog_error *failure)
{
    struct console *console = context;
    struct visit visit;
    visit_begin(&visit, console, console->erasure.request);
    playlog_error notice;
    if (failure) {
        error_format(&notice, failure->result,
                     "The account is gone, but its text may still be in a file. Run playlog forget "
                     "with its gamertag to finish. The cause: %s",
                     failure->message);
        console->options.reporter.report(console->options.reporter.context, &notice);
    } else {
        error_format(&notice, PLAYLOG_OK,
                     "The account is erased, and its text is in no file of the store.");
    }
    struct console_session *session = session_of(&visit);
    if (session) session->notice = notice;
    visit_end(&visit, redirect(&visit, link_plus(&visit, "/players", "title",
                                                 query_text(&visit, "title"))));
}

enum console_status wipe_erased(struct visit *visit)
{
    struct console *console = visit->console;
    console->erasure =
        (struct console_erasure){{wipe, end_wiping, .context = console}, .request = visit->request};
    job_start(&console->erasure.job, console->loop);
    return STATUS_LATER;
}
