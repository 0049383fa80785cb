/* One fuzz target for each parser. Any input must end in a result or an error, never a crash. */
#ifndef FUZZ_TARGETS_TARGETS_H
#define FUZZ_TARGETS_TARGETS_H

#include "io/log/log.h"
#include "projections/state.h"

#include <playlog/playlog.h>

struct fuzz_target {
    const char *name;
    void (*run)(struct span input); /* may write into the working directory */
    void (*put_seed)(struct buffer *out);
};

extern const struct fuzz_target commits_target;
extern const struct fuzz_target segment_target;
extern const struct fuzz_target snapshot_target;
extern const struct fuzz_target bundle_target;
extern const struct fuzz_target json_target;
extern const struct fuzz_target files_target;
extern const struct fuzz_target import_target;
extern const struct fuzz_target steam_target;
extern const struct fuzz_target steam_list_target;
extern const struct fuzz_target avatar_target;
extern const struct fuzz_target manifest_target;
extern const struct fuzz_target calls_target;
extern const struct fuzz_target http_target;
extern const struct fuzz_target hello_target;
extern const struct fuzz_target frame_target;
extern const struct fuzz_target requests_target;
extern const struct fuzz_target served_target;
extern const struct fuzz_target reply_target;
extern const struct fuzz_target machines_target;
extern const struct fuzz_target discovery_target;
extern const struct fuzz_target lan_target;
extern const struct fuzz_target envelope_target;
extern const struct fuzz_target id_token_target;
extern const struct fuzz_target voice_target;

/* Ends in NULL. */
extern const struct fuzz_target *const fuzz_targets[];

/* Aborts unless the condition holds. */
#define require(condition) require_that((condition), #condition)
void require_that(bool holds, const char *condition);

/* Appends text that is given with ' for ". A NUL follows, beyond the buffer's size. */
void put_quoted(struct buffer *out, const char *text);

void write_scratch_file(const char *path, struct span content);

/* A client on a log in memory, with a small title and a clock that only the calls move. */
playlog_client *open_unsaved_client(void);

/* Makes the calls that the bytes spell. Any bytes spell some. */
void make_calls(playlog_client *client, struct span calls);

/* A client that has played a session with most kinds of event in it. */
playlog_client *play_sample_session(void);

/* Whether the client's session so far replays as identical. */
bool replays_identically(playlog_client *client);

/* Puts a log that may hold anything through all that reads one. */
void examine_log(struct log *log);
void examine_state(struct state *state);

#endif
