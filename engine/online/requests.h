/* Requests that have been sent and await their responses. */
#ifndef ENGINE_ONLINE_REQUESTS_H
#define ENGINE_ONLINE_REQUESTS_H

#include "engine/online/responses/decode.h"
#include "io/json/writer.h"
#include "io/net/connection.h"

struct online;
struct online_request;

/* Runs once for each request. If no response came, `response` holds only a failure. */
typedef void response_handler(struct online *online, struct online_request *request,
                              const struct response *response);

struct online_request {
    response_handler *handle; /* It is NULL if the response does not matter. */
    uint32_t seat;
    enum service_call kind;
    uint64_t call;       /* The call with this sequence number waits for the answer; or 0. */
    struct decoded rows; /* They add up over the pages of one answer. */
    bool uses_cna;       /* The server lacks the operation that the call prefers. */
    /* The handler says which of these is in use. */
    union {
        struct {
            enum service_call called; /* The call is of this kind: the list's own, or a change. */
            uint64_t first_tag;
            uint64_t award_changes; /* This is the outbox's count when the read began. */
        } list;
        struct {
            bool has_start; /* It is false while the page is still to be found by its pivot. */
            bool is_split;  /* CNA's operation has refused the whole page as too large. */
            uint32_t start; /* of the page; for friends, how many have been asked about */
            playlog_ticks season;
        } board;
        int32_t wanted_player;
        uint32_t page_start;
        uint32_t served_board;
        int64_t deadline_ns;
        struct {
            bool is_probe;
            bool has_head;
        } sync;
        struct {
            uint64_t serial;
            enum match_step step;
        } match;
        struct {
            int64_t stamp;
            struct wire_id user_id;
            char gamertag[PROTOCOL_GAMERTAG_SIZE_MAX + 1];
        } avatar;
        struct {
            void *owner;
            uint32_t index;
        } guide;
    };

    uint64_t tag;          /* request_add sets it. */
    playlog_result unsent; /* It could not be sent, and fails with this at the next update. */
};

struct online_requests {
    ARRAY(struct online_request) all;
    uint64_t last_tag;
    bool has_unsent;
    struct buffer arguments;
    struct json_writer json;
    playlog_error last_failure;
};

/* Returns the operation that a request for its kind of call sends. */
static inline enum operation_id request_operation(const struct online_request *request)
{
    const struct service_call_info *info = &service_calls[request->kind];
    return info->preferred && !request->uses_cna ? *info->preferred : info->operation;
}

/* Returns whether the server lacks the preferred operation. The request then goes on with CNA's. */
static inline bool request_falls_back(struct online_request *request,
                                      const struct response *response)
{
    if (!service_calls[request->kind].preferred || request->uses_cna || request->rows.count > 0)
        return false;
    request->uses_cna = response->failure.result == PLAYLOG_NOT_AVAILABLE;
    return request->uses_cna;
}

/* Starts the arguments of the next request, as an open object. */
struct json_writer *request_arguments(struct online *online);

/* These send a request with those arguments. They return false if its handler will never run. */
bool request_send(struct online *online, struct online_request request,
                  enum operation_id operation);
bool request_send_as(struct online *online, struct online_request request,
                     struct connection_request sent);

/* Sends the request for a call with these arguments instead, of which it keeps no copy. */
void request_send_secrets(struct online *online, struct online_request request,
                          const struct text_argument *arguments);

/* These do the same for the file with this hash, and for the upload with this id. */
bool request_fetch(struct online *online, struct online_request request, struct span hash);
bool request_download(struct online *online, struct online_request request, struct span id);

/* Adds a request without sending it. The pointer lasts until the next, and is NULL without memory.
 */
struct online_request *request_add(struct online *online, struct online_request request);

/* Has a request that was added, or NULL, fail with this result at the next update. */
void request_withhold(struct online *online, struct online_request *request,
                      playlog_result failure);

/* Runs the handler of the request that a response answers. Returns false if there is none. */
bool requests_handle(struct online *online, const struct response *response);

/* These fail the requests that could not be sent, and those that a call still waits for. */
void requests_fail_unsent(struct online *online);
void requests_fail_awaited(struct online *online);

/* Runs the handlers of the unsent requests for which `is_done` holds, as if they had succeeded. */
void requests_finish_each(struct online *online,
                          bool (*is_done)(struct online *, const struct online_request *));

/* These return the result code that a response means to any caller, and to one kind of call. */
playlog_result outcome_of(const struct response *response);
playlog_result outcome_for(enum service_call kind, const struct response *response);

/* Returns what such a result means, as a phrase. */
const char *meaning_of(playlog_result result);

#endif
