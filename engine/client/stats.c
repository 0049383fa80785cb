/* The calls that report and read stats. */
#include "engine/session/stats.h"
#include "engine/client/client.h"

/* A refusal is recorded under this name, whichever of the calls it came from. */
static const char reporting[] = "playlog_report_stat";

playlog_result client_report_stat(playlog_client *client, playlog_gamer gamer, const char *name,
                                  playlog_stat_kind kind, struct weighted value)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    struct input call = {.event.type = EVENT_stat_report};
    struct stat_report_event *report = &call.event.stat_report;
    *report =
        (struct stat_report_event){gamer, .kind = kind, .value = tally_make(kind, value).value};
    TRY(client_take_key(client, reporting, "stat's name", name, &report->name));
    if (report->kind >= stat_kind_words.count)
        return refuse(client, reporting, PLAYLOG_OUT_OF_RANGE, "%d is not a playlog_stat_kind",
                      (int)kind);

    struct session *session = &client->session;
    client->driver->read_clock(client);
    if (session->unwritten_stats.count == 0) client->stats_since = session->now;
    playlog_result result = session_report_stat(session, &call);
    if (result != PLAYLOG_OK) explain_refusal(client, &call, result);
    return result;
}

playlog_result playlog_report_stat(playlog_client *client, playlog_gamer gamer, const char *name,
                                   playlog_stat_kind kind, int64_t value)
{
    return client_report_stat(client, gamer, name, kind,
                              (struct weighted){decimal_of(value), decimal_of(1)});
}

static playlog_result take_real(playlog_client *client, const char *what, double real,
                                struct decimal *number)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    if (decimal_of_double(real, number)) return PLAYLOG_OK;
    return refuse(client, reporting, PLAYLOG_OUT_OF_RANGE,
                  "a stat's %s must be finite, and its whole part must fit in 64 bits; it is %g",
                  what, real);
}

playlog_result playlog_report_real_stat(playlog_client *client, playlog_gamer gamer,
                                        const char *name, playlog_stat_kind kind, double value)
{
    struct weighted exact = {.weight = decimal_of(1)};
    TRY(take_real(client, "value", value, &exact.number));
    return client_report_stat(client, gamer, name, kind, exact);
}

playlog_result playlog_report_average(playlog_client *client, playlog_gamer gamer, const char *name,
                                      double value, double weight)
{
    struct weighted exact = {0};
    TRY(take_real(client, "value", value, &exact.number));
    TRY(take_real(client, "weight", weight, &exact.weight));
    if (exact.weight.whole < 0)
        return refuse(client, reporting, PLAYLOG_OUT_OF_RANGE,
                      "a stat's weight cannot be negative; it is %g", weight);
    return client_report_stat(client, gamer, name, PLAYLOG_STAT_AVERAGE, exact);
}

playlog_result client_get_stat(playlog_client *client, playlog_gamer gamer, const char *name,
                               struct decimal *value)
{
    struct span gamertag;
    TRY(client_find_gamer(client, gamer, &gamertag));
    if (!name) return fail(&client->error, PLAYLOG_INVALID_ARGUMENT, "the stat's name is NULL");
    const struct session *session = &client->session;
    *value = tally_number(session_stat(session, session_seat(session, gamer), span_of(name)));
    return PLAYLOG_OK;
}

playlog_result playlog_get_stat(playlog_client *client, playlog_gamer gamer, const char *name,
                                int64_t *value)
{
    TRY(client_check_place(client, value));
    struct decimal exact = {0};
    playlog_result result = client_get_stat(client, gamer, name, &exact);
    *value = exact.whole;
    return result;
}

playlog_result playlog_get_real_stat(playlog_client *client, playlog_gamer gamer, const char *name,
                                     double *value)
{
    TRY(client_check_place(client, value));
    struct decimal exact = {0};
    playlog_result result = client_get_stat(client, gamer, name, &exact);
    *value = decimal_to_double(exact);
    return result;
}
