/* The command sessions. */
#include "engine/history/sessions.h"
#include "io/log/memory.h"
#include "io/log/read.h"
#include "io/log/serving.h"
#include "replay/commands.h"
#include "replay/output/table.h"

#include <inttypes.h>

struct session_status {
    const char *word;
    enum output_style style;
};

static struct session_status status_of(const struct log *log, const struct session_summary *session,
                                       bool may_run_on_another_node)
{
    if (session->has_ended) return (struct session_status){"ended", PLAIN};
    const struct excerpt *bundle = log_excerpt(log);
    if (bundle && !session_id_equal(&bundle->session, &session->id))
        return (struct session_status){"unfinished", NOTABLE};
    if (bundle && bundle->is_running) return (struct session_status){"running", GOOD};
    if (tape_is_running(log_directory(log), &session->id) || session_is_serving(log, &session->id))
        return (struct session_status){"running", GOOD};
    /* It may have been running on the other copy when that was merged. */
    if (session->is_merged || may_run_on_another_node)
        return (struct session_status){"unfinished", NOTABLE};
    return (struct session_status){"crashed", BAD};
}

static void show_session(struct output_table *table, const struct session_summary *session,
                         struct span version, struct session_status status)
{
    table_add(table, NOTABLE, "%s", short_session_id(&session->id).text);
    table_add(table, PLAIN, "%s", time_text(session->started).text);
    table_add(table, PLAIN, "%" PRIu64, session->events);
    if (session->events > 0)
        table_add(table, PLAIN, "%" PRIu64 "-%" PRIu64, session->first_position,
                  session->last_position);
    else
        table_add(table, FAINT, "on its tape");
    table_add(table, PLAIN, "%s", version.data);
    table_add(table, status.style, "%s%s", status.word, session->is_merged ? ", merged" : "");

    begin_object(NULL);
    emit(text, "id", session_id_hex(&session->id).text);
    emit(int, "startedTicks", session->started);
    emit(uint, "firstPosition", session->first_position);
    emit(uint, "lastPosition", session->last_position);
    emit(uint, "events", session->events);
    emit(string, "gameVersion", version);
    emit(text, "status", status.word);
    emit(bool, "merged", session->is_merged);
    end_object();
}

/* A cluster has one writer at a time, so only its newest session can be running. */
static void show_sessions(const struct log *log, const struct session_list *list, bool is_replica)
{
    static const struct table_column columns[] = {
        {"SESSION", ALIGN_LEFT},   {"STARTED", ALIGN_LEFT}, {"EVENTS", ALIGN_RIGHT},
        {"POSITIONS", ALIGN_LEFT}, {"VERSION", ALIGN_LEFT}, {"STATUS", ALIGN_LEFT},
    };
    struct output_table table = TABLE_OF(columns);
    begin_array(NULL);
    for (uint32_t i = 0; i < list->all.count; i++) {
        const struct session_summary *session = &list->all.items[i];
        show_session(&table, session, names_get(&list->versions, session->game_version),
                     status_of(log, session, is_replica && i + 1 == list->all.count));
    }
    end_array();
    table_print(&table);
    if (list->all.count == 0) print_line(PLAIN, "No sessions");
}

playlog_result command_sessions(const struct invocation *call, struct store *store,
                                playlog_error *error)
{
    (void)call;
    struct log_head head;
    TRY(log_read_head(store->history.log, &head, error));
    struct session_list list;
    playlog_result result =
        WITH_PROGRESS("Reading", sessions_list(store->history.log, &list, error));
    if (result == PLAYLOG_OK) show_sessions(store->history.log, &list, head.replica.cluster != 0);
    session_list_free(&list);
    return result;
}
