#include "service/transport/limits.h"
#include "tests/recovery/specimen.h"
#include "tests/service/support/certificate.h"
#include "tests/service/transport/probes.h"

#include <playlog/client.h>
#include <signal.h>
#include <time.h>

#define STORE "--database", DATABASE, "--port", "0"
#define PLAIN STORE, "--insecure-loopback"
#define OTHER_FAILURE "Server configuration or transport failure"

SERVICE_SUITE(daemon);

static void expect_failure(const char *line, const char *const *words)
{
    const struct tool_run *run = run_program(SERVER_PATH, "", words);
    cr_expect_eq(run->status, 1);
    expect_text(run->out, "");
    expect_text(run->err, text("%s\n", line));
}

#define fails(line, ...) expect_failure((line), WORDS(__VA_ARGS__))

Test(daemon, help_lists_every_limit_with_its_default)
{
    const struct tool_run *run = run_program(SERVER_PATH, "", WORDS("--help"));
    cr_expect_eq(run->status, 0);
#define EXPECT_LISTED(member, flag, value, help) \
    cr_expect(strstr(run->out, "--" flag " N") && strstr(run->out, help " (" #value ")"), flag);
    TRANSPORT_LIMITS(EXPECT_LISTED)
    RULE_LIMITS(EXPECT_LISTED)

    run = run_program(SERVER_PATH, "", WORDS("--version"));
    cr_expect_eq(run->status, 0);
    expect_text(run->out, "cna-gamer-services-server " PLAYLOG_VERSION "\n");
}

Test(daemon, the_manual_lists_every_limit_with_its_default)
{
    char *manual = read_text(SOURCE_ROOT "/docs/server.md");
#define EXPECT_DOCUMENTED(member, flag, value, help) \
    cr_expect(strstr(manual, "| `--" flag "` | " #value " |"), flag);
    TRANSPORT_LIMITS(EXPECT_DOCUMENTED)
    RULE_LIMITS(EXPECT_DOCUMENTED)
    free(manual);
}

Test(daemon, a_bad_command_line_is_an_invalid_argument_and_creates_nothing)
{
    fails("INVALID_ARGUMENT", "--insecure-loopback");
    fails("INVALID_ARGUMENT", PLAIN, "--verbose");
    fails("INVALID_ARGUMENT", PLAIN, "--port=0");
    fails("INVALID_ARGUMENT", PLAIN, "--port");
    fails("INVALID_ARGUMENT", PLAIN, "--port", "65536");
    fails("INVALID_ARGUMENT", PLAIN, "--port", "-1");
    fails("INVALID_ARGUMENT", PLAIN, "--port", "");
    fails("INVALID_ARGUMENT", PLAIN, "--log-format", "xml");
    fails("INVALID_ARGUMENT", PLAIN, "--diagnostics-listen", "127.0.0.1");
    fails("INVALID_ARGUMENT", PLAIN, "--connections", "0");
    fails("INVALID_ARGUMENT", PLAIN, "--sign-ins-per-minute", "4294967296");
    fails("INVALID_ARGUMENT", PLAIN, "--trusted-proxies", "localhost");
    fails("INVALID_ARGUMENT", PLAIN, "--trusted-proxies", "127.0.0.1,10.0.0.0/33");
    fails("INVALID_ARGUMENT", PLAIN, "--trusted-proxies", "10.0.0.0/");
    cr_expect_eq(file_status(DATABASE ".lock").kind, FILE_MISSING);
}

Test(daemon, unsafe_or_unusable_settings_are_named)
{
    cr_assert(certificate_write("other.pem", "other-key.pem"));
    fails("INSECURE_BIND_REFUSED", PLAIN, "--listen", "0.0.0.0");
    fails("INSECURE_BIND_REFUSED", PLAIN, "--listen", "::");
    fails("DIAGNOSTICS_BIND_REFUSED", PLAIN, "--diagnostics-port", "0", "--diagnostics-listen",
          "0.0.0.0");
    fails("TLS_REQUIRED", STORE);
    fails("TLS_REQUIRED", STORE, "--cert", CERTIFICATE);
    fails("TLS_REQUIRED", STORE, "--cert", CERTIFICATE, "--key", "other-key.pem");
    fails(OTHER_FAILURE, STORE, "--cert", "missing.pem", "--key", PRIVATE_KEY);
    fails(OTHER_FAILURE, STORE, "--cert", CERTIFICATE, "--key", CERTIFICATE);
    fails(OTHER_FAILURE, PLAIN, "--listen", "localhost");
    cr_expect_eq(file_status(DATABASE).kind, FILE_MISSING);

    write_text("a-file", "not a store");
    fails("DATABASE_LOCK_FAILED", PLAIN, "--database", "a-file/store");
    fails("INTERNAL_ERROR", PLAIN, "--database", "a-file");
}

Test(daemon, a_store_that_has_lost_its_data_file_is_refused)
{
    admin("title", GAME, "Regatta");
    cr_assert_eq(remove(DATABASE "/data.mdb"), 0);
    assert_contains(run_admin("", WORDS("inspect"))->err, "data.mdb is missing; put it");
    playlog_error error;
    struct path store;
    assert_ok(path_resolve(DATABASE, &store, &error));
    fails(text("the store %s is damaged, and was left as it is: data.mdb is missing; put it or a "
               "backup's back, or delete "
               "lock.mdb and the folder \"snapshots\" to start afresh\nINTERNAL_ERROR",
               store.text),
          PLAIN);
    cr_assert_eq(remove(DATABASE "/lock.mdb"), 0);
    admin("title", GAME, "Regatta");
}

Test(daemon, a_store_of_a_newer_format_is_refused)
{
    admin("title", GAME, "Regatta");
    make_format_newer(DATABASE);
    fails("UNSUPPORTED_DATABASE_VERSION", PLAIN);
}

Test(daemon, one_server_owns_a_store_and_a_port_until_it_dies)
{
    start_patient_server(NULL);
    cr_expect(file_is_locked(DATABASE ".lock"));
    fails("DATABASE_IN_USE", PLAIN);
    fails("DATABASE_IN_USE", PLAIN, "--database", text("./%s/", DATABASE));
    fails(OTHER_FAILURE, PLAIN, "--database", "another", "--port", text("%u", server.port));

    server_kill();
    server_restart();
    expect_others_served();
}

Test(daemon, a_second_server_is_refused_even_if_the_lock_file_was_deleted)
{
    start_patient_server(NULL);
    file_remove(DATABASE ".lock");
    fails("DATABASE_IN_USE", PLAIN);
    expect_others_served();
}

Test(daemon, the_first_lines_name_the_ports_and_the_last_of_a_flag_wins)
{
    admin("title", GAME, "Regatta");
    const char *line = server_launch(
        WORDS("--listen", "nowhere", "--listen", "127.0.0.1", PLAIN, "--diagnostics-port", "0"));
    expect_text(line, text("CNA service listening on 127.0.0.1:%u", server.port));
    assert_contains(server_line(), "CNA diagnostics listening on 127.0.0.1:");
    server_stop_by(SIGINT);
}

static const char *next_line_with(const char *part)
{
    const char *line = server_line();
    while (line && !strstr(line, part))
        line = server_line();
    cr_assert(line);
    return line;
}

Test(daemon, statistics_cover_one_period_each)
{
    start_with("--statistics-ms", "20", "--connections", "1");
    struct raw_connection connection = server_connect(NULL);
    expect_hello_answered(&connection);
    expect_text(next_line_with("OK"), "stats OK=1 refused=0 control=1 relays=0 events=0");
    cr_expect(is_refused(NULL));
    expect_text(next_line_with("refused=1"), "stats refused=1 control=1 relays=0 events=0");
    expect_text(server_line(), "stats refused=0 control=1 relays=0 events=0");
    raw_close(&connection);
}

Test(daemon, every_line_can_be_json)
{
    admin("title", GAME, "Regatta");
    const struct json *line = json_of(span_of(server_launch(
        WORDS(PLAIN, "--log-format", "json", "--diagnostics-port", "0", "--statistics-ms", "20"))));
    expect_has(line, "",
               "{'level':'info','event':'service_listening','address':'127.0.0.1','tls':false,"
               "'version':'" PLAYLOG_VERSION "'}");
    cr_expect_leq(llabs(int_at(line, "timestamp") - time(NULL)), TIMEOUT_SECONDS);
    expect_has(json_of(span_of(server_line())), "",
               "{'level':'info','event':'diagnostics_listening','address':'127.0.0.1'}");

    struct raw_connection connection = connect_plainly(server.port);
    expect_hello_answered(&connection);
    expect_has(json_of(span_of(next_line_with("OK"))), "",
               "{'level':'info','event':'statistics','outcomes':{'OK':1},'refusedConnections':0,"
               "'controlConnections':1,'relayConnections':0,'eventConnections':0}");
    raw_close(&connection);

    const struct tool_run *run = run_program(SERVER_PATH, "", WORDS("-x", "--log-format", "json"));
    expect_has(json_of(span_of(run->err)), "",
               "{'level':'error','event':'startup_failed','code':'INVALID_ARGUMENT'}");
    run =
        run_program(SERVER_PATH, "",
                    WORDS(PLAIN, "--database", "another", "--listen", "", "--log-format", "json"));
    expect_has(json_of(span_of(run->err)), "", "{'code':'CONFIGURATION_OR_TRANSPORT_FAILURE'}");
}

Test(daemon, requests_leave_no_trace_in_its_output)
{
    start_patient_server(NULL);
    struct player ada = new_player("Ada");
    refused("AUTHENTICATION_FAILED", &ada, "auth.login", "{'username':'x','password':'hunter22'}");
    struct raw_connection channel = open_events(&ada);
    send_message(&channel, FRAME_TEXT, span_of(ada.token));
    expect_dropped(&channel);
    struct raw_connection plain = connect_plainly(server.port);
    send_text(&plain, ada.token);

    cr_assert_eq(kill(server.process, SIGTERM), 0);
    cr_expect_null(server_line());
    expect_text(server_errors(), "");
    server_stop_by(0);
    raw_close(&plain);
}

Test(daemon, a_stop_answers_every_request_that_it_carried_out)
{
    start_patient_server(NULL);
    struct player ada = new_player("Ada");
    struct player bob = new_player("Bob");
    struct raw_connection idle = server_connect(NULL);
    struct raw_connection channel = open_events(&ada);
    struct raw_connection senders[24];
    for (size_t i = 0; i < COUNT_OF(senders); i++)
        senders[i] = server_connect(NULL);
    for (size_t i = 0; i < COUNT_OF(senders); i++) {
        const char *body = envelope(&ada, "messages.send", "{'gamertags':['Bob'],'text':'bye'}");
        cr_assert(raw_send_post(&senders[i], span_of(body)));
    }
    server_stop();

    int64_t answered = 0;
    for (size_t i = 0; i < COUNT_OF(senders); i++) {
        struct raw_response response;
        if (raw_read_response(&senders[i], &response)) {
            expect_text(reply_of(response.body).code, "OK");
            answered++;
        }
        expect_dropped(&senders[i]);
    }
    expect_dropped(&idle);
    expect_dropped(&channel);
    server_restart();
    cr_expect_eq(int_at(ok(&bob, "messages.list", "{'start':0,'limit':1}"), "total"), answered);
}
