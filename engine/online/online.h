/*
 * The live side of online play: it sends what the session asks for, keeps its lists current,
 * carries the outbox to the server, and turns all that comes back into inputs. A replay has none of
 * it.
 */
#ifndef ENGINE_ONLINE_ONLINE_H
#define ENGINE_ONLINE_ONLINE_H

#include "engine/client/client.h"
#include "engine/online/decode.h"
#include "engine/online/known_rows.h"
#include "engine/session/remote.h"
#include "io/json/writer.h"
#include "io/net/connection.h"
#include "io/system.h"

/* In place of the time at which something is next due. */
#define UNDER_WAY (-1)

struct exchange;

/* Takes the news that ends an exchange. That may hold only a failure, and is then not the line's.
 */
typedef void exchange_taker(playlog_client *client, struct exchange *exchange,
                            const struct response *response);

/* A request that is on its way. Set what its taker needs. */
struct exchange {
    uint64_t tag;
    exchange_taker *take;
    uint32_t seat;
    enum service_call request;
    uint64_t call; /* the sequence number that waits for its answer, or 0 */
    enum service_call
        follows; /* For a list that is read after a change, that change; else itself. */
    int64_t number;
    struct decoded decoded;  /* of its earlier pages */
    playlog_result unsent;   /* It never reached the line, and fails at the next update. */
    uint64_t outbox_changes; /* when a list was asked for */
};

/* Carrying one account's outbox. */
struct courier {
    bool has_lock;
    struct file_lock lock;
    bool is_busy;
    struct session_id session; /* with `sequence`, the post that it is carrying */
    uint64_t sequence;
    uint32_t attempt; /* in the ID of its award, or of its epoch */
    uint32_t commits; /* IDs that are used up */
    bool has_renewed_epoch;
    char epoch[USER_ID_DIGITS + 1];
    uint64_t receipt; /* the sequence number of the last, until that is folded */
    bool has_failed;
    int64_t pause_ns;
    int64_t resumes_ns;
};

/* A player who is an account. All zero for any other. */
struct link {
    uint32_t seat;
    account_handle account;
    char user_id[USER_ID_DIGITS + 1];
    bool is_barred_from_matches;
    bool has_defaults; /* Until it has the server's, each heartbeat asks for them. */
    bool is_reading_defaults;
    struct known_rows known[CALL_COUNT];
    uint64_t answered_tags[CALL_COUNT]; /* of the reads that brought them */
    int64_t polls_ns[CALL_COUNT];       /* when each list is next read */
    uint64_t stale;                     /* lists that changed while they were being read, as bits */
    int32_t presence_mode;              /* as the server has it; -1 if that is not known */
    int32_t presence_value;
    int64_t presence_resumes_ns;
    struct message_texts texts;
    struct courier courier;
};

struct online {
    struct connection *connection;
    struct buffer scope; /* the endpoint and the title, for an account's key */
    bool restores;
    bool is_scripted; /* See online_serve_script. */
    struct link links[PLAYLOG_PLAYERS_MAX];
    struct venue *venue; /* NULL until there is an online match */
    ARRAY(struct exchange) exchanges;
    uint64_t last_tag;
    bool has_unsent;
    int64_t now_ns;
    int64_t next_look_ns;
    int64_t posted_since_ns; /* 0 unless a call waits for a receipt */
    int64_t closes_ns;       /* 0 until the client begins to close */
    uint64_t seen_sequence;  /* of the session, at the last look */
    struct buffer arguments;
    struct json_writer json;
    struct span picture;   /* during the delivery of its answer */
    playlog_error failure; /* the line's latest */
};

/* exchange.c */

playlog_result online_open(playlog_client *client, const struct configuration *configuration,
                           const struct transport *transport, bool restores);
void online_free(struct online *online);

/*
 * For the tool. Its sign-ins are not kept, and so leave the player's alone. Its calls wait for
 * their answers for as long as the server keeps giving some. Accepts a client that is offline.
 */
void online_serve_script(playlog_client *client);

/* Takes in a bounded share of what has come, and sends what is due. It runs no callback. */
void online_update(playlog_client *client);

/* For a wait: returns when something may have come. */
void online_wait(playlog_client *client);

/* At a close: gives the server a moment, and then completes all that still waits for it. */
void online_finish(playlog_client *client);

/* NULL unless the seat is an account that is signed in. */
struct link *link_of(const playlog_client *client, uint32_t seat);

/* Leaves it all zero. */
void link_free(struct link *link);

/* Starts the arguments of the next request, as an open object. */
struct json_writer *online_arguments(playlog_client *client);

/* Makes room for one exchange, so that it cannot fail once its call is recorded. */
playlog_result online_make_room(playlog_client *client);

/* Gives an exchange its tag. NULL if memory ran out. The pointer lasts until the next is added. */
struct exchange *online_add(playlog_client *client, struct exchange exchange);

/* Says whether the line took it. If not, its taker gets a failure soon. */
void online_sent(playlog_client *client, struct exchange *exchange, bool is_sent);

/* It is not to be sent, and its taker gets this failure soon. */
void online_withhold(playlog_client *client, struct exchange *exchange, playlog_result failure);

/* Both, with those arguments. The request's tag, account and arguments are filled in. */
bool online_send(playlog_client *client, struct exchange exchange,
                 struct connection_request request);

/* Submits an input as part of an arrival, which the next delivery ends. */
playlog_result online_submit(playlog_client *client, struct input *input);

/* The same for an event about an account. */
playlog_result online_submit_about(playlog_client *client, uint32_t seat, struct event event);

/* What a piece of news means to a caller. */
playlog_result outcome_of(const struct response *response);

/* requests.c */

/* Sends a call of the session, with the arguments that have been written. */
void online_ask(playlog_client *client, uint32_t seat, enum service_call request, uint64_t call);
void online_fetch(playlog_client *client, uint32_t seat, struct span hash, uint64_t call);

void online_read_board(playlog_client *client, uint32_t seat, enum service_call request,
                       const playlog_query *query, uint64_t call);

/* Reads one of the lists that are kept current. `call` may be 0. */
void online_read_list(playlog_client *client, uint32_t seat, enum service_call list, uint64_t call);

/* Submits the rows, unless the session has them, then the answer, and delivers. `rows` may be NULL.
 */
void online_answer(playlog_client *client, struct answer_event answer, const struct decoded *rows);

/* Decodes a result as the answer to a request that nobody has made. */
void online_volunteer(playlog_client *client, uint32_t seat, enum service_call request,
                      const struct json *result);

/* accounts.c */

void accounts_restore(playlog_client *client);
void accounts_sign_in(playlog_client *client, int32_t player, struct span username,
                      struct span password, uint64_t call);

/* After the session has signed the seat out. */
void accounts_let_go(playlog_client *client, struct link *link, bool forgets);
void accounts_handle_response(playlog_client *client, const struct response *response);
void accounts_send_defaults(playlog_client *client, uint32_t seat);

/* From the result of setting it, as no operation reads it. */
void accounts_keep_status(playlog_client *client, uint32_t seat, const struct json *result);

/* watch.c */

void watch_begin(struct link *link);

/* The server is back, so all that was waiting is due. */
void watch_resume(struct online *online, struct link *link);

/* Has a list read at the next update. */
void watch_hurry(struct online *online, struct link *link, enum service_call list);

/* A read of a list has ended. */
void watch_rest(struct online *online, struct link *link, enum service_call list,
                playlog_result outcome);

void watch_look(playlog_client *client, struct link *link);

/* Asks for another look by then. */
static inline void look_again_at(struct online *online, int64_t ns)
{
    if (ns < online->next_look_ns) online->next_look_ns = ns;
}

/* courier.c */

void courier_look(playlog_client *client, struct link *link);
void courier_stop(struct courier *courier);

/* Whether it may have more to say soon. */
bool courier_is_working(const playlog_client *client, const struct link *link);

/* A row that does not would never be taken, and so would hold up the outbox. */
bool columns_fit_wire(struct span columns);

/* Writes the members of a commit's entry, but for its `userId`. */
void put_entry_members(struct json_writer *json, struct span board, int32_t mode, int64_t rating,
                       struct span columns);

/* mirror.c */

/* Makes the store's awards of an account those that the server has just listed. */
void mirror_awards(playlog_client *client, const struct exchange *listing);

#endif
