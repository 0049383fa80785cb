/* Opening and closing a client. */
#include "engine/client/client.h"
#include "engine/session/decide.h"
#include "io/files/title.h"
#include "io/system.h"

#include <stdlib.h>

enum {
    DEFAULT_TAPE_BUDGET = 64 << 20,
    GAME_VERSION_MAX = 128
};

/* All that is read before the store is touched, so that a bad file leaves it as it was. */
struct opening {
    playlog_options options;
    struct configuration configuration;
    struct title_files title;
};

static playlog_result read_configuration(struct opening *opening, playlog_error *error)
{
    struct configuration *configuration = &opening->configuration;
    playlog_configuration given;
    if (!opening->options.configuration)
        TRY(configuration_read(configuration, error));
    else if (!copy_sized(&given, sizeof given, opening->options.configuration))
        return fail(error, PLAYLOG_INVALID_ARGUMENT,
                    "set the configuration's size to sizeof(playlog_configuration)");
    else
        TRY(configuration_override(given.endpoint, given.game_id, given.ca_bundle,
                                   given.title_version, given.insecure_loopback, configuration,
                                   error));

    if (configuration->endpoint[0] == '\0') return PLAYLOG_OK;
    return fail(error, PLAYLOG_SERVICE_TRANSPORT_UNAVAILABLE,
                "the endpoint %s is configured, but this build of playlog has no online play; "
                "clear the endpoint to play offline",
                configuration->endpoint);
}

static playlog_result read_title(playlog_client *client, struct opening *opening)
{
    playlog_error *error = &client->error;
    if (opening->options.flags & PLAYLOG_RECORDED_TITLE) return PLAYLOG_OK;
    if (opening->options.title_directory)
        TRY(path_resolve(opening->options.title_directory, &client->title_directory, error));
    else
        TRY(executable_directory(&client->title_directory, error));
    return title_read(client->title_directory.text, &opening->title, error);
}

static playlog_result check_text(const char *text, size_t size_max, const char *what,
                                 playlog_error *error)
{
    if (span_of(text).size <= size_max && span_is_utf8(span_of(text))) return PLAYLOG_OK;
    return fail(error, PLAYLOG_INVALID_ARGUMENT, "the %s must be UTF-8 of at most %zu bytes", what,
                size_max);
}

/* CNA's saves are beside it, wherever the store is. */
static void remember_default_store(playlog_client *client, const char *app_name)
{
    struct locations defaults;
    playlog_error unnamed;
    if (locations_find(app_name, NULL, false, &defaults, &unnamed) == PLAYLOG_OK)
        client->default_store = defaults.store;
}

static playlog_result read_surroundings(playlog_client *client, struct opening *opening)
{
    const playlog_options *options = &opening->options;
    playlog_error *error = &client->error;
    TRY(check_text(options->game_version, GAME_VERSION_MAX, "game version", error));
    TRY(check_text(options->language, LANGUAGE_MAX, "language", error));
    TRY(system_start(error));
    if (!options->store_directory && !options->app_name)
        return fail(error, PLAYLOG_INVALID_ARGUMENT,
                    "set the options' app_name, which keeps this game's store apart from others");
    TRY(locations_find(options->app_name, options->store_directory, true, &client->locations,
                       error));
    remember_default_store(client, options->app_name);
    TRY(read_configuration(opening, error));
    if (!(options->flags & PLAYLOG_NO_AUTO_SIGN_IN))
        TRY(auto_sign_in_read(&client->auto_sign_in, error));

    client->locale = host_locale_read();
    if (options->language)
        memcpy(client->locale.language, options->language, strlen(options->language) + 1);
    return read_title(client, opening);
}

static playlog_result open_store(playlog_client *client, const playlog_options *options)
{
    struct session *session = &client->session;
    playlog_error *error = &client->error;
    TRY(log_open(client->locations.store.text, LOG_CREATE, &client->follower.log, error));
    struct history history = {
        .log = client->follower.log,
        .uses_snapshots = !(options->flags & PLAYLOG_NO_SNAPSHOTS),
    };
    TRY(history_load(&history, LOG_END, &session->stored, error));
    if (!boards_keep_ranks(&session->stored.boards)) return fail_no_memory(error);
    upkeep_init(&client->upkeep, history, session->stored.position);

    random_bytes(&session->id, sizeof session->id);
    struct appender appender = {
        .log = history.log,
        .session = session->id,
        .known_gamers = names_count(&session->stored.gamers),
    };
    return feed_open(appender, session->stored.position, client->locations.roster.text,
                     &client->feed, error);
}

static void choose_auto_sign_ins(playlog_client *client)
{
    const struct roster *roster = &client->session.roster;
    struct roster *chosen = &client->auto_sign_in;
    if (chosen->count > 0) return; /* The variable replaces the roster's marks. */
    for (uint32_t i = 0; i < roster->count && chosen->count < PLAYLOG_PLAYERS_MAX; i++) {
        if (roster->profiles[i].auto_sign_in)
            chosen->profiles[chosen->count++] = roster->profiles[i];
    }
}

static playlog_result start_session(playlog_client *client, const struct opening *opening)
{
    const playlog_options *options = &opening->options;
    struct session *session = &client->session;
    playlog_error tape_error;
    playlog_result taped =
        tape_create(&client->tape, client->locations.store.text, &session->id,
                    options->tape_budget ? options->tape_budget : DEFAULT_TAPE_BUDGET, &tape_error);

    const char *version = options->game_version;
    struct input start = {.event.type = EVENT_session_start};
    start.event.session_start = (struct session_start_event){
        .base = session->stored.position,
        .library_version = span_of(PLAYLOG_VERSION),
        .game_version = span_of(version ? version : opening->configuration.title_version),
        .language = span_of(client->locale.language),
        .region = span_of(client->locale.region),
    };
    TRY(client_submit(client, &start).result);
    if (taped != PLAYLOG_OK) client_report_problem(client, &tape_error);
    if (!(options->flags & PLAYLOG_RECORDED_TITLE))
        TRY(client_record_title(client, &opening->title));
    TRY(client_record_roster(client));
    if (!(options->flags & PLAYLOG_NO_AUTO_SIGN_IN)) choose_auto_sign_ins(client);

    client->session_text = session_id_hex(&session->id);
    client->info = (playlog_info){
        .store_directory = client->locations.store.text,
        .roster_file = client->locations.roster.text,
        .title_directory = client->title_directory.text,
        .session = client->session_text.text,
        .has_catalog = session->catalog.present,
    };
    return PLAYLOG_OK;
}

static void destroy(playlog_client *client)
{
    for (uint32_t i = client->first_due; i < client->due.count; i++)
        free(client->due.items[i].explanation);
    free(client->due.items);
    free(client->subscriptions.items);
    operations_free(&client->operations);
    buffer_free(&client->columns);
    batch_free(&client->follower.batch);
    session_free(&client->session);
    log_close(client->follower.log);
    free(client);
}

static playlog_result open_client(playlog_client *client, const playlog_options *options)
{
    struct opening opening = {0};
    if (!copy_sized(&opening.options, sizeof opening.options, options))
        return fail(&client->error, PLAYLOG_INVALID_ARGUMENT,
                    "the options are NULL, or their size is not set; start from PLAYLOG_OPTIONS()");
    client->clock = opening.options.clock;
    client->clock_user = opening.options.clock_user;
    client->session.decide = decide;
    client->session.record = client_record;
    client->session.record_context = client;
    client->follower.source = client_next_batch;
    client->follower.context = client;

    playlog_result result = read_surroundings(client, &opening);
    if (result == PLAYLOG_OK) result = open_store(client, &opening.options);
    if (result == PLAYLOG_OK) result = start_session(client, &opening);
    title_files_free(&opening.title);
    return result;
}

playlog_result playlog_open(const playlog_options *options, playlog_client **client,
                            playlog_error *error)
{
    playlog_error unwanted;
    if (!error) error = &unwanted;
    *error = (playlog_error){0};
    if (!client) return fail(error, PLAYLOG_INVALID_ARGUMENT, "the place for the client is NULL");
    *client = calloc(1, sizeof **client);
    if (!*client) return fail_no_memory(error);

    if (open_client(*client, options) == PLAYLOG_OK) {
        (*client)->error = (playlog_error){0};
        return PLAYLOG_OK;
    }
    *error = (*client)->error;
    playlog_error ignored;
    if ((*client)->feed) feed_close((*client)->feed, &ignored);
    tape_close(&(*client)->tape, false);
    upkeep_finish(&(*client)->upkeep, NULL);
    destroy(*client);
    *client = NULL;
    return error->result;
}

/* Callbacks that keep beginning new work could hold a close up for ever, so rounds are counted. */
static playlog_result drain(playlog_client *client)
{
    enum {
        ROUNDS_MAX = 16
    };
    struct session *session = &client->session;
    playlog_result result = PLAYLOG_OK;
    for (int round = 0; round < ROUNDS_MAX; round++) {
        /* What nobody waits for rides with the session's last event. */
        if (session_in_flight(session) > 0 || session->unwritten_stats.count > 0 ||
            session->unflushed_failure != PLAYLOG_OK) {
            playlog_result settled = client_settle(client);
            if (result == PLAYLOG_OK) result = settled;
        }
        client_deliver(client);
        if (!client_has_due(client)) break;
        client_run_callbacks(client);
    }
    return result;
}

static playlog_result close_client(playlog_client *client)
{
    struct session *session = &client->session;
    client_enter(client);
    playlog_result result = drain(client);
    client_write_stats(client);
    struct input end = {.event = {.type = EVENT_session_end, .session_end = {session->update}}};
    client_submit(client, &end);

    playlog_error error;
    playlog_result written = feed_close(client->feed, &error);
    tape_close(&client->tape, written != PLAYLOG_OK || client->lost_through > 0);
    bool is_sound = written == PLAYLOG_OK && client->read_error.result == PLAYLOG_OK;
    upkeep_finish(&client->upkeep, is_sound ? &session->stored : NULL);
    destroy(client);
    return result != PLAYLOG_OK ? result : written;
}

playlog_result playlog_close(playlog_client *client)
{
    if (!client) return PLAYLOG_OK;
    client->wants_close = true;
    return client->depth == 0 ? close_client(client) : PLAYLOG_OK;
}

playlog_result client_leave(playlog_client *client, playlog_result result)
{
    if (--client->depth == 0 && client->wants_close) close_client(client);
    return result;
}

const playlog_info *playlog_get_info(const playlog_client *client)
{
    return client ? &client->info : NULL;
}

const char *playlog_version(void)
{
    return PLAYLOG_VERSION;
}
