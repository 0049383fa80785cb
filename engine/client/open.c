/* Opening a client. */
#include "engine/client/client.h"
#include "engine/client/drivers/fuzzed.h"
#include "engine/client/drivers/playback.h"
#include "engine/client/matches/matches.h"
#include "engine/client/proofs/proving.h"
#include "engine/client/reports.h"
#include "engine/corrections/repair.h"
#include "engine/session/decide.h"
#include "engine/session/overlay.h"
#include "io/files/language_tags.h"
#include "io/files/title.h"
#include "io/log/memory.h"
#include "io/simulation/link.h"
#include "io/system.h"
#include "io/system/browser.h"

#include <stdlib.h>

/* This is read before the store is touched, so that a bad file leaves the store as it was. */
struct opening {
    playlog_options options;
    const struct transport *transport;
    struct configuration configuration;
    struct title_files title;
    playlog_error store_failure; /* It is set if the game plays on unsaved. */
};

/* Reads one of the variables that take the game out of real play, unless it pays them no heed. */
static const char *variable_get(const playlog_options *options, const char *name)
{
    return options->flags & PLAYLOG_NO_REPLAY_VARIABLE ? NULL : environment_get(name);
}

static bool uses_profiles(const playlog_client *client, const playlog_options *options)
{
    return !client->online || (options->flags & PLAYLOG_LOCAL_PROFILES);
}

static struct span game_version_of(const struct opening *opening)
{
    const char *version = opening->options.game_version;
    return span_of(version ? version : opening->configuration.title_version);
}

static playlog_result load_configuration(playlog_client *client, struct opening *opening)
{
    playlog_error *error = &client->error;
    struct configuration *configuration = &opening->configuration;
    playlog_configuration given;
    if (!opening->options.configuration)
        TRY(configuration_read(client->title_directory.text, configuration, error));
    else if (!copy_sized(&given, sizeof given, opening->options.configuration))
        return fail(error, PLAYLOG_INVALID_ARGUMENT,
                    "set the configuration's size to sizeof(playlog_configuration)");
    else
        TRY(configuration_override(given.endpoint, given.game_id, given.ca_bundle,
                                   given.title_version, given.insecure_loopback, configuration,
                                   error));
    return PLAYLOG_OK;
}

static playlog_result read_configuration(playlog_client *client, struct opening *opening)
{
    playlog_error *error = &client->error;
    struct configuration *configuration = &opening->configuration;
    TRY(load_configuration(client, opening));
    const char *fuzzer = SYSTEM_IS_BROWSER ? NULL : variable_get(&opening->options, FUZZ_VARIABLE);
    if (fuzzer) TRY(fuzzed_open(client, fuzzer, configuration, &opening->transport));
    if (configuration->endpoint[0] == '\0') return PLAYLOG_OK;
    if (SYSTEM_IS_BROWSER)
        return fail(error, PLAYLOG_BROWSER_SERVICE_TRANSPORT_UNAVAILABLE,
                    "an endpoint is configured, but a browser has only local profiles; clear the "
                    "endpoint to play offline");
    struct span version = span_of(opening->options.game_version);
    if (!configuration->title_version[0] &&
        title_version_parse(version, &(struct title_version){0}))
        memcpy(configuration->title_version, version.data, version.size + 1);
    struct online_setup setup = live_online_setup(client);
    setup.transport = opening->transport;
    setup.reads_system_clock = !opening->options.clock && !fuzzer;
    setup.restores_sign_ins = !(opening->options.flags & PLAYLOG_NO_AUTO_SIGN_IN);
    return online_open(setup, configuration, &client->online, error);
}

static playlog_result find_title(playlog_client *client, const playlog_options *options)
{
    if (options->flags & PLAYLOG_RECORDED_TITLE) return PLAYLOG_OK;
    if (!options->title_directory)
        return executable_directory(&client->title_directory, &client->error);
    return path_resolve(options->title_directory, &client->title_directory, &client->error);
}

static playlog_result check_text(const char *text, size_t size_max, const char *what,
                                 playlog_error *error)
{
    if (span_of(text).size <= size_max && span_is_utf8(span_of(text))) return PLAYLOG_OK;
    return fail(error, PLAYLOG_INVALID_ARGUMENT, "the %s must be UTF-8 of at most %zu bytes", what,
                size_max);
}

/* CNA's saves are beside the default store, wherever the store in use is. */
static void remember_default_store(playlog_client *client, const char *app_name)
{
    struct locations defaults;
    playlog_error unnamed;
    if (locations_find(app_name, NULL, false, &defaults, &unnamed) == PLAYLOG_OK)
        client->default_store = defaults.store;
}

static playlog_result read_environment(playlog_client *client, struct opening *opening)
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
    TRY(find_title(client, options));
    TRY(read_configuration(client, opening));
    client->live.title_on_lan = lan_title_of(
        span_of(options->app_name ? options->app_name : opening->configuration.game_id));
    if (uses_profiles(client, options) && !(options->flags & PLAYLOG_NO_AUTO_SIGN_IN))
        TRY(auto_sign_in_read(&client->live.auto_sign_in, error));

    client->locale = host_locale_read();
    if (options->language) host_locale_set_language(&client->locale, options->language);
    if (options->flags & PLAYLOG_RECORDED_TITLE) return PLAYLOG_OK;
    if (options->flags & PLAYLOG_XNA_PORT)
        return title_read_xna_port(client->title_directory.text, &opening->title, error);
    return title_read(client->title_directory.text, &opening->title, error);
}

static playlog_result load_store(playlog_client *client, struct opening *opening,
                                 struct history *history)
{
    struct log **log = &client->reader.log;
    struct state *stored = &client->session.stored;
    playlog_result result = log_open(client->locations.store.text, LOG_CREATE, log, &client->error);
    history->log = *log;
    history->uses_snapshots = !(opening->options.flags & PLAYLOG_NO_SNAPSHOTS);
    const char *roster = client->locations.roster.text;
    if (!roster[0] || !uses_profiles(client, &opening->options)) roster = NULL;
    if (result == PLAYLOG_OK) joiner_start(&client->live.joiner, *history, roster);
    if (result == PLAYLOG_OK) result = history_load(history, LOG_END, stored, &client->error);
    if (stored->service)
        return fail_served(
            *log, &client->error,
            "a game reaches it through playlogd, and an operator through playlog-admin");
    if (result == PLAYLOG_OK)
        result = repair_store(*history, client->locations.roster.text, stored, &client->error);
    client->info.is_saving = result == PLAYLOG_OK;
    if (result == PLAYLOG_OK || result == PLAYLOG_NO_MEMORY ||
        !(opening->options.flags & PLAYLOG_PLAY_ON_UNSAVED))
        return result;

    error_format(&opening->store_failure, result, "progress is not being saved: %s",
                 client->error.message);
    client->live.joiner = (struct joiner){0};
    log_close(*log);
    state_free(stored);
    TRY(log_open_memory("the unsaved session", 0, log, &client->error));
    *history = (struct history){.log = *log};
    return PLAYLOG_OK;
}

static playlog_result open_store(playlog_client *client, struct opening *opening)
{
    struct session *session = &client->session;
    struct history history = {0};
    TRY(load_store(client, opening, &history));
    random_bytes(&session->id, sizeof session->id);
    return live_start(client, history);
}

static void choose_auto_sign_ins(playlog_client *client)
{
    const struct roster *roster = &client->session.roster;
    struct roster *chosen = &client->live.auto_sign_in;
    if (chosen->count > 0) return; /* The variable replaces the roster's marks. */
    for (uint32_t i = 0; i < roster->count && chosen->count < PLAYLOG_PLAYERS_MAX; i++) {
        if (roster->profiles[i].auto_sign_in)
            chosen->profiles[chosen->count++] = roster->profiles[i];
    }
}

static playlog_result begin_auto_sign_in(playlog_client *client)
{
    if (session_has_profiles(&client->session)) choose_auto_sign_ins(client);
    bool may_have_gamers = client->online || client->live.auto_sign_in.count > 0;
    if (client->live.auto_sign_in.count > 0) online_leave_auto_sign_in_open(client->online);
    return may_have_gamers ? client_note_auto_sign_in(client, true) : PLAYLOG_OK;
}

static void review_language_option(playlog_client *client)
{
    struct span language = span_of(client->locale.language);
    playlog_error advice;
    if (language.size == 0 || language_tag_check(language, &advice) == PLAYLOG_OK) return;
    playlog_error problem;
    error_format(&problem, advice.result, "the options' language: %s", advice.message);
    client_report_problem(client, &problem);
}

static playlog_result start_session(playlog_client *client, const struct opening *opening)
{
    const playlog_options *options = &opening->options;
    struct session *session = &client->session;
    playlog_error problem = opening->store_failure;
    uint64_t budget = options->tape_budget ? options->tape_budget : TAPE_BUDGET_DEFAULT;
    playlog_result result = problem.result;
    if (client->info.is_saving)
        result = tape_create(&client->live.tape, client->locations.store.text, &session->id, budget,
                             &problem);

    if (client->info.is_saving)
        data_tape_open(&client->live.data_tape, &client->locations.store, &session->id, budget);

    struct input start = {.event.type = EVENT_session_start};
    start.event.session_start = (struct session_start_event){
        .base = session->stored.position,
        .library_version = span_of(PLAYLOG_VERSION),
        .game_version = game_version_of(opening),
        .language = span_of(client->locale.language),
        .region = span_of(client->locale.region),
    };
    TRY(client_submit(client, &start).result);
    struct event online = {.type = EVENT_going_online,
                           .going_online = {span_of(opening->configuration.game_id)}};
    if (client->online) TRY(client_submit_event(client, online));
    struct event profiles = {.type = EVENT_local_profiles, .local_profiles = {true}};
    if (client->online && uses_profiles(client, options))
        TRY(client_submit_event(client, profiles));
    if (result != PLAYLOG_OK) client_report_problem(client, &problem);
    if (options->language) review_language_option(client);
    if (!(options->flags & PLAYLOG_RECORDED_TITLE)) {
        TRY(client_record_title(client, &opening->title));
        TRY(overlay_record_title(client));
    }
    if (session_has_profiles(session)) TRY(client_record_roster(client));
    if (client->info.is_saving && !(options->flags & PLAYLOG_NO_CRASH_NOTICE))
        TRY(client_record_crashes(client));
    TRY(client_release_abandoned(client));
    return options->flags & PLAYLOG_NO_AUTO_SIGN_IN ? PLAYLOG_OK : begin_auto_sign_in(client);
}

static void fill_info(playlog_client *client)
{
    client->session_text = session_id_hex(&client->session.id);
    client->info.store_directory = client->locations.store.text;
    client->info.roster_file = client->locations.roster.text;
    client->info.title_directory = client->title_directory.text;
    client->info.session = client->session_text.text;
    client->info.has_catalog = client->session.catalog.present;
}

static playlog_result open_replay(playlog_client *client, struct opening *opening,
                                  const char *bundle)
{
    const playlog_options *options = &opening->options;
    find_title(client, options); /* It is needed for pictures, and perhaps the game's version. */
    if (!options->replay_file && proving_is_asked()) {
        if (!options->game_version) TRY(load_configuration(client, opening));
        TRY(proving_begin(client, game_version_of(opening)));
    }
    playlog_result result = playback_open(client, bundle, !options->replay_file);
    if (result != PLAYLOG_OK) proving_note_stop(client, &client->error);
    return result;
}

static playlog_result open_client(playlog_client *client, const playlog_options *options,
                                  const struct transport *transport)
{
    struct opening opening = {.transport = transport};
    if (!copy_sized(&opening.options, sizeof opening.options, options))
        return fail(&client->error, PLAYLOG_INVALID_ARGUMENT,
                    "the options are NULL, or their size is not set; start from PLAYLOG_OPTIONS()");
    client->session = (struct session){.decide = decide,
                                       .record = client_record,
                                       .record_context = client,
                                       .notify = client_queue_notice};

    const playlog_options *given = &opening.options;
    const char *bundle =
        given->replay_file ? given->replay_file : variable_get(given, "PLAYLOG_REPLAY");
    if (bundle) return open_replay(client, &opening, bundle);

    client->driver = &live_driver;
    client->live.match.setup = live_match_setup(client);
    client->live.clock = given->clock;
    client->live.clock_user = given->clock_user;
    playlog_result result = read_environment(client, &opening);
    if (result == PLAYLOG_OK) result = open_store(client, &opening);
    if (result == PLAYLOG_OK) result = start_session(client, &opening);
    title_files_free(&opening.title);
    return result;
}

playlog_result client_open(const playlog_options *options, const struct transport *transport,
                           playlog_client **client, playlog_error *error)
{
    playlog_error unwanted;
    if (!error) error = &unwanted;
    *error = (playlog_error){0};
    if (!client) return fail(error, PLAYLOG_INVALID_ARGUMENT, "the place for the client is NULL");
    *client = calloc(1, sizeof **client);
    if (!*client) return fail_no_memory(error);
    voice_link_init(&(*client)->voice_link);

    if (open_client(*client, options, transport) == PLAYLOG_OK) {
        fill_info(*client);
        (*client)->error = (playlog_error){0};
        return PLAYLOG_OK;
    }
    *error = (*client)->error;
    client_discard(*client);
    *client = NULL;
    return error->result;
}

playlog_result playlog_open(const playlog_options *options, playlog_client **client,
                            playlog_error *error)
{
    return client_open(options, NULL, client, error);
}

const playlog_info *playlog_get_info(const playlog_client *client)
{
    return client ? &client->info : NULL;
}

const char *playlog_version(void)
{
    return PLAYLOG_VERSION;
}
