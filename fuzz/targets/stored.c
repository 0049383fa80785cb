/* These targets fuzz a store's or a bundle's content. They mend checksums so mutations get past. */
#include "engine/client/client.h"
#include "engine/replay/excerpt.h"
#include "fuzz/targets/targets.h"
#include "io/compress.h"
#include "io/log/files/bundle.h"
#include "io/log/transaction.h"
#include "projections/image.h"

static playlog_error error;

/* Puts each commit of the sample session, with its names if wanted. Returns the last position. */
static uint64_t put_sample_commits(struct buffer *out, bool with_names)
{
    playlog_client *client = play_sample_session();
    struct scan scan = scan_after(client->reader.log, 0);
    struct buffer body = {0};
    for (const struct commit *commit; scan_next(&scan, &commit, &error) == PLAYLOG_OK && commit;) {
        struct commit copy = *commit;
        if (!with_names) copy.name_hashes.size = 0;
        buffer_rewind(&body, 0);
        commit_put_body(&body, &copy);
        put_span(out, buffer_span(&body));
        if (with_names) put_span(out, commit->names);
    }
    buffer_free(&body);
    scan_free(&scan);
    playlog_close(client);
    return scan.cursor.position;
}

static void run_commits(struct span input)
{
    struct log *log = NULL;
    require(log_open_memory("commits", 0, &log, &error) == PLAYLOG_OK);
    struct reader reader = reader_of(input);
    for (struct commit commit = {0}; commit_get_body(get_span(&reader), &commit);) {
        commit.names = get_span(&reader);
        log_excerpt(log)->session = commit.session;
        log_copy(log, &commit, 1, &error);
    }
    examine_log(log);
    log_close(log);
}

static void put_commits(struct buffer *out)
{
    put_sample_commits(out, true);
}

const struct fuzz_target commits_target = {"commits", run_commits, put_commits};

/* The input is a last position, a flag that says if it is compressed already, and the content. */
static playlog_result store_segment(struct transaction *transaction, void *context)
{
    struct reader input = reader_of(*(const struct span *)context);
    uint64_t last = get_varint(&input);
    bool is_compressed = get_varint(&input) != 0;
    struct span content = get_bytes(&input, input.left);

    struct buffer *frame = &transaction->frame;
    frame_begin(frame, FRAME_SEGMENT, 1, NULL);
    put_bytes(frame, transaction->head.hash.bytes, DIGEST_SIZE);
    if (is_compressed)
        put_bytes(frame, content.data, content.size);
    else
        put_compressed(frame, content);
    frame_end(frame);
    playlog_result result = record_put(transaction, RECORD_COMMITS, last);
    transaction->head.position = last;
    return result;
}

static void run_segment(struct span input)
{
    struct log *log = NULL;
    struct names gamers = {0};
    require(names_add(&gamers, span_of("Ada")) && names_add(&gamers, span_of("Bo")));
    require(log_open_memory("segment", 0, &log, &error) == PLAYLOG_OK);
    require(log_add_gamers(log, &gamers, &error) == PLAYLOG_OK);
    if (log_writing(log, store_segment, &input, &error) == PLAYLOG_OK) examine_log(log);
    log_close(log);
    names_free(&gamers);
}

static void put_segment(struct buffer *out)
{
    struct buffer bodies = {0};
    put_varint(out, put_sample_commits(&bodies, false));
    put_varint(out, 0);
    put_bytes(out, bodies.data, bodies.size);
    buffer_free(&bodies);
}

const struct fuzz_target segment_target = {"segment", run_segment, put_segment};

static void run_snapshot(struct span input)
{
    struct state state = {0};
    if (image_decode(input, &state) == PLAYLOG_OK) examine_state(&state);
    state_free(&state);
}

static void put_snapshot(struct buffer *out)
{
    playlog_client *client = play_sample_session();
    require(image_encode(&client->session.stored, out));
    playlog_close(client);
}

const struct fuzz_target snapshot_target = {"snapshot", run_snapshot, put_snapshot};

/* Gives each frame its right length and digest, and links the commits and the head. */
static void mend_frames(struct span input, struct buffer *content)
{
    enum {
        KIND_OFFSET = 6,
        PREVIOUS_OFFSET = FRAME_HEADER_SIZE - DIGEST_SIZE
    };
    struct buffer frame = {0};
    struct digest link = {0};
    struct reader reader = reader_of(input);
    for (struct span value; (value = get_span(&reader)).size >= FRAME_OVERHEAD;) {
        buffer_rewind(&frame, 0);
        put_bytes(&frame, value.data, value.size - DIGEST_SIZE);
        require(!frame.failed);
        memcpy(frame.data + PREVIOUS_OFFSET, link.bytes, DIGEST_SIZE);
        struct digest digest = frame_end(&frame);
        if (value.data[KIND_OFFSET] == FRAME_COMMIT) link = digest;
        put_span(content, buffer_span(&frame));
    }
    buffer_free(&frame);
}

static void replay_in_a_game(struct span file)
{
    write_scratch_file("./fuzzed.bundle", file);
    playlog_options options = {.size = sizeof options, .replay_file = "fuzzed.bundle"};
    playlog_client *client = NULL;
    if (playlog_open(&options, &client, NULL) != PLAYLOG_OK) return;
    struct buffer calls = {0};
    calls_target.put_seed(&calls);
    make_calls(client, buffer_span(&calls));
    playlog_replayable(client, "data", calls.data, 1);
    buffer_free(&calls);
    playlog_close(client);
}

static void run_bundle(struct span input)
{
    struct buffer content = {0};
    struct buffer file = {0};
    struct log *log = NULL;
    mend_frames(input, &content);
    put_compressed(&file, buffer_span(&content));
    if (bundle_unpack("as it is", input, &log, &error) == PLAYLOG_OK) log_close(log);
    if (bundle_unpack("mended", buffer_span(&file), &log, &error) == PLAYLOG_OK) {
        examine_log(log);
        log_close(log);
        replay_in_a_game(buffer_span(&file));
    }
    buffer_free(&content);
    buffer_free(&file);
}

static void put_bundle(struct buffer *out)
{
    playlog_client *client = play_sample_session();
    struct buffer file = {0};
    require(playlog_save_bundle(client, "seed.bundle", 0) == PLAYLOG_OK);
    require(file_read("seed.bundle", SIZE_MAX, &file, &error) == PLAYLOG_OK);
    require(put_decompressed(out, buffer_span(&file), SIZE_MAX / 4) == PLAYLOG_OK);
    buffer_free(&file);
    playlog_close(client);
}

const struct fuzz_target bundle_target = {"bundle", run_bundle, put_bundle};
