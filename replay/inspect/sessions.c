/* The command sessions. */
#include "engine/history/sessions.h"
#include "io/log/files/tape.h"
#include "io/log/serving.h"
#include "replay/commands.h"
#include "replay/output/progress.h"
#include "replay/output/table.h"
#include "replay/store/reading.h"

#include <inttypes.h>

struct status {
    const char *word;
    enum style style;
};

static struct status status_of(const struct log *log, const struct session_summary *session)
{
    if (session->has_ended) return (struct status){"ended", PLAIN};
    if (tape_is_running(log_directory(log), &session->id) || session_is_serving(log, &session->id))
        return (struct status){"running", GOOD};
    /* It may have been running on the other copy when that was merged. */
    if (session->is_merged) return (struct status){"unfinished", NOTABLE};
    return (struct status){"crashed", BAD};
}

static void put_sessions(const struct log *log, const struct session_list *list)
{
    struct json_writer *json = begin_document();
    json_begin_array(json);
    for (uint32_t i = 0; i < list->all.count; i++) {
        const struct session_summary *session = &list->all.items[i];
        json_begin_object(json);
        json_put_text(json_key(json, "id"), session_id_hex(&session->id).text);
        json_put_int(json_key(json, "startedTicks"), session->started);
        json_put_uint(json_key(json, "firstPosition"), session->first_position);
        json_put_uint(json_key(json, "lastPosition"), session->last_position);
        json_put_uint(json_key(json, "events"), session->events);
        json_put_string(json_key(json, "gameVersion"),
                        names_get(&list->versions, session->game_version));
        json_put_text(json_key(json, "status"), status_of(log, session).word);
        json_put_bool(json_key(json, "merged"), session->is_merged);
        json_end_object(json);
    }
    json_end_array(json);
    end_document();
}

static void print_sessions(const struct log *log, const struct session_list *list)
{
    static const struct table_column columns[] = {
        {"SESSION", ALIGN_LEFT},   {"STARTED", ALIGN_LEFT}, {"EVENTS", ALIGN_RIGHT},
        {"POSITIONS", ALIGN_LEFT}, {"VERSION", ALIGN_LEFT}, {"STATUS", ALIGN_LEFT},
    };
    struct table table = TABLE_OF(columns);
    for (uint32_t i = 0; i < list->all.count; i++) {
        const struct session_summary *session = &list->all.items[i];
        struct status status = status_of(log, session);
        table_add(&table, NOTABLE, "%s", short_session_id(&session->id).text);
        table_add(&table, PLAIN, "%s", time_text(session->started).text);
        table_add(&table, PLAIN, "%" PRIu64, session->events);
        if (session->events > 0)
            table_add(&table, PLAIN, "%" PRIu64 "-%" PRIu64, session->first_position,
                      session->last_position);
        else
            table_add(&table, FAINT, "on its tape");
        table_add(&table, PLAIN, "%s", names_get(&list->versions, session->game_version).data);
        table_add(&table, status.style, "%s%s", status.word, session->is_merged ? ", merged" : "");
    }
    table_print(&table);
    if (list->all.count == 0) print_line(PLAIN, "No sessions");
}

static playlog_result show_sessions(const struct invocation *call, struct store *store,
                                    playlog_error *error)
{
    struct log *log = store->history.log;
    struct session_list list;
    progress_start("Reading", 0);
    playlog_result result = sessions_list(log, &list, error);
    progress_stop();
    if (result == PLAYLOG_OK && call->options.json) put_sessions(log, &list);
    if (result == PLAYLOG_OK && !call->options.json) print_sessions(log, &list);
    session_list_free(&list);
    return result;
}

playlog_result command_sessions(const struct invocation *call, playlog_error *error)
{
    return read_store(call, show_sessions, error);
}
