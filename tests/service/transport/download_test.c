#include "tests/service/transport/probes.h"

#include <signal.h>
#include <stdlib.h>

enum {
    LARGE_SIZE = 8 << 20, /* The kernel holds less for a peer that does not read. */
    SMALL_SIZE = 1000,
};

SERVICE_SUITE(downloads);

static struct player ada;

/* Returns a glTF header, and then bytes that would show a piece out of place. Free it. */
static struct buffer model_of_size(uint32_t size)
{
    struct buffer model = {0};
    put_bytes(&model, "glTF", 4);
    put_fixed(&model, 2, 4);
    put_fixed(&model, size, 4);
    while (model.size < size && !model.failed)
        put_fixed(&model, model.size, 4);
    return model;
}

static const char *import_model(uint32_t size)
{
    struct buffer model = model_of_size(size);
    write_file("model.glb", buffer_span(&model));
    buffer_free(&model);
    return admin("asset", GAME, "model/gltf-binary", "model.glb");
}

static void ask_for(struct raw_connection *connection, const char *hash, const char *headers)
{
    cr_assert(raw_send_get(connection, text("/cna/v1/files/%s", hash), headers));
}

static const char *credentials(const char *token)
{
    return text("Authorization: Bearer %s\r\nX-CNA-Game: " GAME "\r\n", token);
}

static void expect_model(struct raw_connection *connection, uint32_t size)
{
    struct raw_response response = {0};
    struct buffer model = model_of_size(size);
    cr_assert(raw_read_response(connection, &response));
    cr_expect_eq(response.status, 200);
    cr_expect(span_equal(response_header(&response, "Content-Type"), span_of("model/gltf-binary")));
    cr_expect(span_equal(response.body, buffer_span(&model)));
    buffer_free(&model);
}

static void expect_refusal(struct raw_connection *connection, int status, const char *code)
{
    struct raw_response response = {0};
    cr_assert(raw_read_response(connection, &response));
    cr_expect_eq(response.status, status, "%d, not %d", response.status, status);
    expect_at(json_of(response.body), "", "{'v':1,'id':'','error':'%s','result':{}}", code);
}

/* The response has begun, and cannot end until the connection is read. */
static struct raw_connection stall_download(const char *hash)
{
    struct raw_connection connection = connect_narrowly();
    ask_for(&connection, hash, credentials(ada.token));
    cr_assert_not(raw_is_quiet(&connection, 60000));
    return connection;
}

Test(downloads, each_refusal_has_its_status_and_leaves_the_connection_open)
{
    start_patient_server(NULL);
    ada = new_player("Ada");
    const char *hash = import_model(SMALL_SIZE);
    const char *const malformed[][2] = {
        {"abc", credentials(ada.token)},
        {text("%s?a=b", hash), credentials(ada.token)},
        {filler(500), credentials(ada.token)},
        {hash, credentials(text("%s0", ada.token))},
        {hash, text("Authorization: Basic %s\r\nX-CNA-Game: " GAME "\r\n", ada.token)},
        {hash, text("Authorization: Bearer %s\r\n", ada.token)},
    };
    struct raw_connection connection = server_connect(NULL);
    ask_for(&connection, hash, credentials(ada.token));
    expect_model(&connection, SMALL_SIZE);
    for (size_t i = 0; i < COUNT_OF(malformed); i++) {
        ask_for(&connection, malformed[i][0], malformed[i][1]);
        expect_refusal(&connection, 400, "INVALID_ARGUMENT");
    }
    ask_for(&connection, hash, credentials(NO_SECRET));
    expect_refusal(&connection, 401, "UNAUTHENTICATED");
    ask_for(&connection, NO_SECRET, credentials(ada.token));
    expect_refusal(&connection, 404, "NOT_FOUND");
    raw_close(&connection);
}

Test(downloads, many_at_once_take_turns_even_if_some_give_up)
{
    start_patient_server(NULL);
    ada = new_player("Ada");
    const char *hash = import_model(200000);
    struct raw_connection connections[24];
    for (size_t i = 0; i < COUNT_OF(connections); i++)
        connections[i] = server_connect(NULL);
    for (size_t i = 0; i < COUNT_OF(connections); i++) {
        ask_for(&connections[i], hash, credentials(ada.token));
        if (i % 3 == 0) raw_close(&connections[i]);
    }
    for (size_t i = 0; i < COUNT_OF(connections); i++) {
        if (connections[i].is_open) expect_model(&connections[i], 200000);
        raw_close(&connections[i]);
    }
}

Test(downloads, large_files_share_a_budget_and_small_ones_do_not)
{
    start_with("--download-buffer-mib", "4");
    ada = new_player("Ada");
    const char *large = import_model(LARGE_SIZE);
    const char *small = import_model(SMALL_SIZE);
    struct raw_connection slow = stall_download(large);

    struct player bo = new_player("Bo");
    struct raw_connection other = server_connect(NULL);
    ask_for(&other, large, credentials(bo.token));
    expect_refusal(&other, 429, "RATE_LIMITED");
    ask_for(&other, small, credentials(ada.token));
    expect_model(&other, SMALL_SIZE);

    raw_close(&slow);
    await_metric("cna_connections{surface='control'}", 2);
    ask_for(&other, large, credentials(ada.token));
    expect_model(&other, LARGE_SIZE);
    expect_hello_answered(&other);
    raw_close(&other);
}

Test(downloads, one_account_cannot_take_the_whole_budget)
{
    start_with("--download-buffer-mib", "16");
    ada = new_player("Ada");
    struct player bo = new_player("Bo");
    const char *large = import_model(LARGE_SIZE);
    struct raw_connection slow = stall_download(large);
    struct raw_connection other = server_connect(NULL);
    ask_for(&other, large, credentials(ada.token));
    expect_refusal(&other, 429, "RATE_LIMITED");
    ask_for(&other, large, credentials(bo.token));
    expect_model(&other, LARGE_SIZE);
    raw_close(&slow);
    raw_close(&other);
}

Test(downloads, a_stalled_one_is_dropped_at_its_deadline)
{
    start_patient_server(NULL);
    ada = new_player("Ada");
    const char *large = import_model(LARGE_SIZE);
    start_with("--response-timeout-ms", "3000"); /* It bounds the requests for metrics too. */
    struct raw_connection slow = connect_narrowly();
    ask_for(&slow, large, credentials(ada.token));
    await_metric("cna_connections{surface='control'}", 0);
    struct raw_response response;
    cr_expect_not(raw_read_response(&slow, &response));
    raw_close(&slow);
}

Test(downloads, a_stop_lets_one_finish_and_a_second_signal_does_not)
{
    start_patient_server(NULL);
    ada = new_player("Ada");
    const char *large = import_model(LARGE_SIZE);
    struct raw_connection finishing = stall_download(large);
    struct raw_connection stalled = stall_download(large);
    struct raw_connection idle = server_connect(NULL);

    cr_assert_eq(kill(server.process, SIGTERM), 0);
    expect_dropped(&idle);
    expect_model(&finishing, LARGE_SIZE);
    expect_dropped(&finishing);
    server_stop();
    struct raw_response response;
    cr_expect_not(raw_read_response(&stalled, &response));
    raw_close(&stalled);
}
