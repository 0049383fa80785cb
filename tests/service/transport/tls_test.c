#include "tests/service/support/certificate.h"
#include "tests/service/transport/probes.h"

#include <signal.h>

SERVICE_SUITE(tls);

static bool connects_with(SSL_CTX *trust)
{
    struct raw_connection connection;
    bool is_open = raw_open(&connection, (struct raw_options){.port = server.port, .trust = trust});
    if (is_open) expect_hello_answered(&connection);
    raw_close(&connection);
    return is_open;
}

static bool connects_with_version(int version)
{
    SSL_CTX *trust = raw_trust(CERTIFICATE);
    SSL_CTX_set_security_level(trust, 0);
    cr_assert(SSL_CTX_set_min_proto_version(trust, version) &&
              SSL_CTX_set_max_proto_version(trust, version));
    bool is_open = connects_with(trust);
    SSL_CTX_free(trust);
    return is_open;
}

Test(tls, it_speaks_1_2_and_later)
{
    start_patient_server(NULL);
    cr_expect_not(connects_with_version(TLS1_VERSION));
    cr_expect_not(connects_with_version(TLS1_1_VERSION));
    cr_expect(connects_with_version(TLS1_2_VERSION));
    cr_expect(connects_with_version(TLS1_3_VERSION));
}

Test(tls, plain_http_gets_no_answer_unless_it_was_asked_for)
{
    struct raw_response response = {0};
    start_patient_server(NULL);
    struct raw_connection connection = connect_plainly(server.port);
    cr_expect_not(raw_post(&connection, span_of(HELLO_BODY), &response));
    raw_close(&connection);

    server_launch(WORDS("--database", DATABASE, "--port", "0", "--insecure-loopback"));
    cr_assert_eq(kill(server.process, SIGHUP), 0);
    connection = connect_plainly(server.port);
    expect_hello_answered(&connection);
    cr_expect(raw_upgrade(&connection, EVENTS_ROUTE));
    raw_close(&connection);
}

Test(tls, a_request_behind_many_key_updates_is_answered)
{
    start_patient_server(NULL);
    struct raw_connection connection = server_connect(NULL);
    for (int i = 0; i < 500; i++)
        cr_assert(SSL_key_update(connection.tls, SSL_KEY_UPDATE_REQUESTED) &&
                  SSL_do_handshake(connection.tls));
    expect_hello_answered(&connection);
    raw_close(&connection);
}

Test(tls, a_hangup_loads_the_new_certificate_and_keeps_open_connections)
{
    start_patient_server(NULL);
    struct raw_connection old = server_connect(NULL);
    cr_assert(certificate_write(CERTIFICATE, PRIVATE_KEY));
    SSL_CTX *renewed = raw_trust(CERTIFICATE);
    cr_expect_not(connects_with(renewed));

    cr_assert_eq(kill(server.process, SIGHUP), 0);
    expect_text(server_line(), "certificate reloaded");
    cr_expect(connects_with(renewed));
    cr_expect_not(connects_with(server.trust));
    expect_hello_answered(&old);
    raw_close(&old);
    SSL_CTX_free(renewed);
}

static void expect_reload_refused(const char *cause)
{
    cr_assert_eq(kill(server.process, SIGHUP), 0);
    for (int i = 0; i < 10000 && !strstr(server_errors(), cause); i++)
        pause_ms(5);
    assert_contains(server_errors(), text("old certificate kept: %s", cause));
    cr_expect(connects_with(server.trust));
}

Test(tls, a_bad_new_certificate_leaves_the_old_in_use)
{
    start_patient_server(NULL);
    cr_assert(certificate_write(CERTIFICATE, "another.pem"));
    expect_reload_refused(PRIVATE_KEY " is not the key of " CERTIFICATE);
    write_text(CERTIFICATE, "half a file");
    expect_reload_refused("cannot load " CERTIFICATE);
}
