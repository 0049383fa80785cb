/* Turns a request's JSON into its arguments, by the parameters that its operation declares. */
#ifndef SERVICE_WIRE_ARGUMENT_READER_H
#define SERVICE_WIRE_ARGUMENT_READER_H

#include "service/rules/context.h"
#include "service/wire/codes.h"
#include "service/wire/envelope.h"

/* A request brings its arguments in these forms. Any of them may be absent. */
struct raw_arguments {
    const struct json *object;
    struct span parts;         /* A parameter of KIND_PARTS takes these. */
    struct span bytes;         /* A parameter of KIND_BYTES takes these. */
    struct span operator_name; /* If it is not empty, the request enters the operators' log. */
    struct span reason;
    bool prefers_username; /* An account's name that is a username is not ambiguous. */
};

/* Set the first four members. The rest is memory that one request after another uses. */
struct argument_reader {
    gamer_id (*find_username)(void *owner, struct span username);
    gamer_id (*find_subject)(void *owner, struct span subject);
    void *owner;
    struct pepper pepper;

    struct request_context *context;
    bool prefers_username;
    struct span private_texts[ARG_COUNT]; /* Each is the given argument's text as it arrived. */
    struct buffer kept;                   /* The arguments point into it, so it must not move. */
    struct buffer scratch;
};

void argument_reader_free(struct argument_reader *reader);

/*
 * Fills in the arguments of a prepared context, which borrow from `raw`. What is wrong with an
 * argument becomes its fault, so that the rules can refuse in their own order.
 */
void read_arguments(struct argument_reader *reader, struct request_context *context,
                    const struct raw_arguments *raw);

/* Adds who gives an operator's request, and why, to its arguments. The reason may be empty. */
void read_attribution(struct argument_reader *reader, struct request_context *context,
                      struct span operator_name, struct span reason);

enum {
    AMBIGUOUS_ACCOUNT = -2
};

/*
 * Finds the account that an operator means: by a username or a gamertag, or by one of those or an
 * id after "username:", "gamertag:" or "id:". Returns the gamer, 0, or AMBIGUOUS_ACCOUNT.
 */
int64_t find_named_account(const struct argument_reader *reader, const struct state *state,
                           struct span name);

/* Returns the hash that is stored in place of a token or a ticket. */
struct id hash_of_secret(struct span secret);

/* Copies a text to memory that lasts as long as the arguments. */

struct span keep_text(struct argument_reader *reader, struct span text);

/* Returns the value as compact JSON with sorted keys. The text lasts until the next call. */
struct span canonical_json(struct argument_reader *reader, const struct json *value);

/* These read an entry from one of a commit's `rows`, from an operator's row, and from types. */
struct event entry_of_commit(struct argument_reader *reader, const struct json *rows,
                             const struct json *row);
struct event entry_of_seed(struct argument_reader *reader, const struct json *row);
struct event entry_of_column_types(struct argument_reader *reader, const struct json *types);

/* Does as entry_of_commit for a synced report, whose keys and columns are any that a game has. */
struct event entry_of_report(struct argument_reader *reader, const struct json *rows,
                             const struct json *row);

/* Reads the columns of a synced rating, which may have none, into an entry that has its board. */
enum wire_code read_synced_columns(struct argument_reader *reader, const struct json *row,
                                   struct entry_event *entry);

/* Adds the argument `runs` of a sync, and its parts. */
void read_fact_runs(struct argument_reader *reader, const struct json *runs);

#endif
