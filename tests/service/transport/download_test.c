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

static void ask_for(struct link *link, const char *hash, const char *headers)
{
    cr_assert(link_send_get(link, text("/cna/v1/files/%s", hash), headers));
}

static const char *credentials(const char *token)
{
    return text("Authorization: Bearer %s\r\nX-CNA-Game: " GAME "\r\n", token);
}

static void expect_model(struct link *link, uint32_t size)
{
    struct raw_response response = {0};
    struct buffer model = model_of_size(size);
    cr_assert(link_read_response(link, &response));
    cr_expect_eq(response.status, 200);
    cr_expect(span_equal(response_header(&response, "Content-Type"), span_of("model/gltf-binary")));
    cr_expect(span_equal(response.body, buffer_span(&model)));
    buffer_free(&model);
}

static void expect_refusal(struct link *link, int status, const char *code)
{
    struct raw_response response = {0};
    cr_assert(link_read_response(link, &response));
    cr_expect_eq(response.status, status, "%d, not %d", response.status, status);
    expect_at(json_of(response.body), "", "{'v':1,'id':'','error':'%s','result':{}}", code);
}

/* The response has begun, and cannot end until the link is read. */
static struct link stall_download(const char *hash)
{
    struct link link = connect_narrowly();
    ask_for(&link, hash, credentials(ada.token));
    cr_assert_not(link_is_quiet(&link, 60000));
    return link;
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
    struct link link = server_connect(NULL);
    ask_for(&link, hash, credentials(ada.token));
    expect_model(&link, SMALL_SIZE);
    for (size_t i = 0; i < COUNT_OF(malformed); i++) {
        ask_for(&link, malformed[i][0], malformed[i][1]);
        expect_refusal(&link, 400, "INVALID_ARGUMENT");
    }
    ask_for(&link, hash, credentials(NO_SECRET));
    expect_refusal(&link, 401, "UNAUTHENTICATED");
    ask_for(&link, NO_SECRET, credentials(ada.token));
    expect_refusal(&link, 404, "NOT_FOUND");
    link_close(&link);
}

Test(downloads, many_at_once_take_turns_even_if_some_give_up)
{
    start_patient_server(NULL);
    ada = new_player("Ada");
    const char *hash = import_model(200000);
    struct link links[24];
    for (size_t i = 0; i < COUNT_OF(links); i++)
        links[i] = server_connect(NULL);
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        ask_for(&links[i], hash, credentials(ada.token));
        if (i % 3 == 0) link_close(&links[i]);
    }
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        if (links[i].is_open) expect_model(&links[i], 200000);
        link_close(&links[i]);
    }
}

Test(downloads, large_files_share_a_budget_and_small_ones_do_not)
{
    start_with("--download-buffer-mib", "4");
    ada = new_player("Ada");
    const char *large = import_model(LARGE_SIZE);
    const char *small = import_model(SMALL_SIZE);
    struct link slow = stall_download(large);

    struct link other = server_connect(NULL);
    ask_for(&other, large, credentials(ada.token));
    expect_refusal(&other, 429, "RATE_LIMITED");
    ask_for(&other, small, credentials(ada.token));
    expect_model(&other, SMALL_SIZE);

    link_close(&slow);
    await_metric("cna_connections{surface='control'}", 2);
    ask_for(&other, large, credentials(ada.token));
    expect_model(&other, LARGE_SIZE);
    expect_hello_answered(&other);
    link_close(&other);
}

Test(downloads, a_stalled_one_is_dropped_at_its_deadline)
{
    start_patient_server(NULL);
    ada = new_player("Ada");
    const char *large = import_model(LARGE_SIZE);
    start_with("--response-timeout-ms", "3000"); /* It bounds the requests for metrics too. */
    struct link slow = connect_narrowly();
    ask_for(&slow, large, credentials(ada.token));
    await_metric("cna_connections{surface='control'}", 0);
    struct raw_response response;
    cr_expect_not(link_read_response(&slow, &response));
    link_close(&slow);
}

Test(downloads, a_stop_lets_one_finish_and_a_second_signal_does_not)
{
    start_patient_server(NULL);
    ada = new_player("Ada");
    const char *large = import_model(LARGE_SIZE);
    struct link finishing = stall_download(large);
    struct link stalled = stall_download(large);
    struct link idle = server_connect(NULL);

    cr_assert_eq(kill(server.process, SIGTERM), 0);
    expect_dropped(&idle);
    expect_model(&finishing, LARGE_SIZE);
    expect_dropped(&finishing);
    server_stop();
    struct raw_response response;
    cr_expect_not(link_read_response(&stalled, &response));
    link_close(&stalled);
}
