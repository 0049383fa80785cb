#include "engine/replay/bundler.h"

#include "io/background.h"

playlog_result bundler_run(struct bundler *bundler)
{
    struct history history = {.log = bundler->log, .uses_snapshots = true};
    struct session_summary session;
    playlog_error *error = &bundler->outcome;
    data_tape_await(bundler->data_tape);
    error->result = sessions_find_after(history.log, bundler->base,
                                        session_id_hex(&bundler->session).text, &session, error);
    if (error->result == PLAYLOG_OK)
        error->result =
            bundle_save(&history, &session, bundler->request, bundler->path.text, NULL, error);
    return error->result;
}

static void *run(void *argument)
{
    struct bundler *bundler = argument;
    bundler_run(bundler);
    atomic_store(&bundler->is_done, true);
    return NULL;
}

void bundler_start(struct bundler *bundler)
{
    playlog_error ignored;
    bundler->has_thread = background_has_threads() &&
                          thread_start(&bundler->thread, run, bundler, &ignored) == PLAYLOG_OK;
    if (!bundler->has_thread) run(bundler);
}

void bundler_wait(struct bundler *bundler)
{
    if (bundler->has_thread) thread_join(&bundler->thread);
    bundler->has_thread = false;
}
