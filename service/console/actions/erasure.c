/* The second half of `forget`: the account is gone, and its text leaves the store's files. */
#include "io/system/program/memory.h"
#include "service/console/actions/action.h"
#include "service/console/pages/pages.h"
#include "service/corrections/copies.h"
#include "service/queue/eraser.h"
#include "service/transport/text.h"

static playlog_result wipe(void *context, playlog_error *error)
{
    struct console *console = context;
    struct log *log = console->follower.log;
    struct locations locations = {0};
    bool was_known = false;
    TRY(finish_erasures(log, &(struct erasures){0}, error));
    replace_snapshot(log);
    executor_rebuild_index(log_directory(log));
    memory_release();
    TRY(path_format(&locations.store, error, "%s", log_directory(log)));
    return forget_in_copies(&locations, true, console->erasure.gamertag, &was_known, NULL, error);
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
    console->erasure.gamertag[0] = '\0';
    visit_end(&visit, redirect(&visit, link_plus(&visit, "/players", "title",
                                                 query_text(&visit, "title"))));
}

enum console_status wipe_erased(struct visit *visit, const char *gamertag)
{
    struct console *console = visit->console;
    console->erasure =
        (struct console_erasure){{wipe, end_wiping, .context = console}, .request = visit->request};
    copy_if_it_fits(console->erasure.gamertag, sizeof console->erasure.gamertag, span_of(gamertag));
    job_start(&console->erasure.job, console->loop);
    return STATUS_LATER;
}
