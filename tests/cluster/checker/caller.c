#include "tests/cluster/checker/caller.h"

#include "tests/cluster/checker/machines.h"
#include "tests/service/support/sockets.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    RETRY_MS = 100
};

static tls_trust *trust;
static uint16_t balancer_port;

void callers_prepare(void)
{
    trust = raw_trust(CERTIFICATE);
    if (!trust) violation("cannot load " CERTIFICATE);
    balancer_port = machines_add_balancer();
}

void caller_close(struct caller *caller)
{
    for (int target = 0; target <= BALANCER; target++)
        raw_close(&caller->connections[target]);
    json_document_free(&caller->response);
}

struct request caller_request(struct caller *caller, const char *operation, const char *format, ...)
{
    char arguments[512];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(arguments, sizeof arguments, format, values);
    va_end(values);

    struct request request = {.operation = operation};
    struct short_text token = {""};
    if (caller->token.text[0]) token = text_of("\"token\":\"%s\",", caller->token.text);
    (void)snprintf(
        request.body, sizeof request.body,
        "{\"v\":1,\"id\":\"%s-%" PRIu64 "\",\"game\":\"" TITLE "\",\"op\":\"%s\",%s\"args\":{%s}}",
        account_name(caller->account), ++caller->requests, operation, token.text, arguments);
    return request;
}

bool caller_connect(struct caller *caller, int target)
{
    struct raw_connection *connection = &caller->connections[target];
    if (connection->is_open && raw_is_quiet(connection, 0))
        return socket_set_patience(connection->socket, caller->patience_ms);
    raw_close(connection);
    uint16_t port = target == BALANCER ? balancer_port : machines[target].client_port;
    return raw_open(
        connection,
        (struct raw_options){.port = port, .trust = trust, .patience_ms = caller->patience_ms});
}

bool caller_try(struct caller *caller, int target, const struct request *request)
{
    if (!caller_connect(caller, target)) return false;
    struct raw_response response;
    if (!raw_post(&caller->connections[target], span_of(request->body), &response)) {
        raw_close(&caller->connections[target]);
        caller->has_lost_answer = true;
        return false;
    }
    struct span code;
    playlog_error error;
    json_document_free(&caller->response);
    if (json_parse(response.body, "", (struct json_options){0}, &caller->response, &error) !=
            PLAYLOG_OK ||
        !json_get_string(json_member(caller->response.root, "error"), &code))
        violation("%s gets no envelope: %.*s", request->operation, SPAN_PRINT(response.head));
    caller->code = text_of("%.*s", SPAN_PRINT(code));
    return !caller_got(caller, "INTERNAL_ERROR");
}

/* Each try waits a little longer, so that a busy machine gets its chance. */
void caller_resolve(struct caller *caller, int target, const struct request *request)
{
    uint32_t usual_ms = caller->patience_ms;
    caller->has_lost_answer = false;
    int64_t deadline_ns = clock_steady_ns() + PATIENCE_NS;
    for (; !caller_try(caller, target, request); target = any_target(caller)) {
        if (clock_steady_ns() > deadline_ns)
            violation("%s of %s is never served", request->operation,
                      account_name(caller->account));
        caller->patience_ms += RETRY_MS;
        pause_ms(RETRY_MS);
    }
    caller->patience_ms = usual_ms;
}

bool caller_got(const struct caller *caller, const char *code)
{
    return strcmp(caller->code.text, code) == 0;
}

void caller_expect(const struct caller *caller, const struct request *request, const char *code)
{
    if (!caller_got(caller, code))
        violation("%s of %s gets %s, not %s: %s", request->operation, account_name(caller->account),
                  caller->code.text, code, request->body);
}

const struct json *caller_result(const struct caller *caller, const char *name)
{
    const struct json *value = json_member(json_member(caller->response.root, "result"), name);
    if (!value) violation("an answer to %s lacks %s", account_name(caller->account), name);
    return value;
}

void caller_take_tokens(struct caller *caller)
{
    const struct json *id = json_member(caller_result(caller, "identity"), "userId");
    caller->user_id = text_of("%s", json_text(id).data);
    caller->token = text_of("%s", json_text(caller_result(caller, "token")).data);
    caller->refresh_token = text_of("%s", json_text(caller_result(caller, "refreshToken")).data);
    caller->renewed_ns = clock_steady_ns();
}

/* A server gives tokens only once, so after a lost answer the request needs a new ID. */
static void obtain_tokens(struct caller *caller, int target, const char *operation,
                          const char *arguments)
{
    struct request request;
    do {
        request = caller_request(caller, operation, "%s", arguments);
        caller_resolve(caller, target, &request);
    } while (caller->has_lost_answer && caller_got(caller, "DUPLICATE_REQUEST"));
    caller_expect(caller, &request, "OK");
    caller_take_tokens(caller);
}

void caller_sign_in(struct caller *caller, int target)
{
    struct short_text arguments =
        text_of("\"username\":\"%s\",\"password\":\"" PASSWORD "\"", account_name(caller->account));
    obtain_tokens(caller, target, "auth.login", arguments.text);
}

void caller_renew(struct caller *caller, int target, int64_t age_ns)
{
    if (clock_steady_ns() - caller->renewed_ns < age_ns) return;
    struct short_text arguments = text_of("\"refreshToken\":\"%s\",\"attempt\":\"%064" PRIx64 "\"",
                                          caller->refresh_token.text, roll(&caller->dice));
    obtain_tokens(caller, target, "playlog.refresh", arguments.text);
}
